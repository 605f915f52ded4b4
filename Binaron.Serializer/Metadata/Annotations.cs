using System.Reflection;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// What the attributes on a member, a parameter, a constructor or a type say. They are recognised by name, so that
/// none is instantiated and no other serializer is referenced. What was read first wins.
/// </summary>
internal sealed class Annotations
{
    private const string Stj = "System.Text.Json.Serialization.";
    private const string DataContract = "System.Runtime.Serialization.";
    private const string JsonNet = "Newtonsoft.Json.";
    private const string Compiler = "System.Runtime.CompilerServices.";
    private const string JsonNetConverter = JsonNet + "JsonConverterAttribute";
    private const string TypeConverter = "System.ComponentModel.TypeConverterAttribute";

    private const int JsonNetOptIn = 1;
    private const int JsonNetFields = 2;
    private const int JsonNetIgnoreNull = 1;
    private const int JsonNetAllowNull = 1;
    private const int JsonNetAlways = 2;
    private const int JsonNetDisallowNull = 3;

    private bool _isVersion4;
    private string? _jsonNetName;
    private string? _dataMemberName;

    public string? JsonName { get; private set; }

    public string? Name => JsonName ?? _jsonNetName ?? _dataMemberName;

    public List<string> FormerNames { get; } = [];

    public JsonIgnoreCondition? Condition { get; private set; }

    public int? Order { get; private set; }

    public bool IsIncluded { get; private set; }

    public bool IsRequired { get; private set; }

    /// <summary>Whether it has C#'s <c>required</c>, which a constructor can waive.</summary>
    public bool HasRequiredModifier { get; private set; }

    public bool RefusesNull { get; private set; }

    public bool IsExtensionData { get; private set; }

    public JsonNumberHandling? NumberHandling { get; private set; }

    public bool IsOptIn { get; private set; }

    public bool? RefusesUnknownMembers { get; private set; }

    public bool HasDerivedTypes { get; private set; }

    /// <summary>Whether it is a struct that repeats its only field.</summary>
    public bool IsInlineBuffer { get; private set; }

    public bool IsMarkedConstructor { get; private set; }

    public bool SetsRequiredMembers { get; private set; }

    /// <summary>Whether it is an F# record, or a field of one.</summary>
    public bool IsFSharp { get; private set; }

    /// <summary>Whether there is an attribute that may name a converter.</summary>
    public bool MayHaveConverter { get; private set; }

    /// <summary>Whether an attribute gives it a form that only another library can write.</summary>
    public bool HasForeignForm { get; private set; }

    public static Annotations Of(MemberInfo target, bool isVersion4 = false) => new Annotations { _isVersion4 = isVersion4 }.Read(target.GetCustomAttributesData());

    public static Annotations Of(ParameterInfo target) => new Annotations().Read(target.GetCustomAttributesData());

    public static Annotations Of(MemberModel member, bool isVersion4 = false)
    {
        var annotations = new Annotations { _isVersion4 = isVersion4 };
        foreach (MemberInfo declaration in member.Declarations)
        {
            annotations.Read(declaration.GetCustomAttributesData());
            FieldInfo? field = declaration as FieldInfo ?? BackingFields.Generated(declaration.DeclaringType!, declaration.Name);
#pragma warning disable SYSLIB0050 // The flag is how [NonSerialized] is stored.
            if (field is { IsNotSerialized: true })
#pragma warning restore SYSLIB0050
            {
                annotations.Condition = JsonIgnoreCondition.Always;
            }
        }

        return annotations;
    }

    /// <summary>Of the attributes of other serializers, 4.1 knew only one. Declared derived types change no member, and the rules decide about converters.</summary>
    private static bool CountsInVersion4(Type attribute) =>
        attribute.FullName is DataContract + "IgnoreDataMemberAttribute" or Stj + "JsonDerivedTypeAttribute" or JsonNetConverter or TypeConverter
        || attribute.Namespace is "Binaron.Serializer" or "System.Runtime.CompilerServices" or "Microsoft.FSharp.Core"
        || typeof(JsonConverterAttribute).IsAssignableFrom(attribute);

    private static object? Argument(CustomAttributeData attribute) => attribute.ConstructorArguments is [var first, ..] ? first.Value : null;

    private static object? Argument(CustomAttributeData attribute, string name)
    {
        foreach (CustomAttributeNamedArgument argument in attribute.NamedArguments)
        {
            if (argument.MemberName == name)
            {
                return argument.TypedValue.Value;
            }
        }

        return null;
    }

    private Annotations Read(IList<CustomAttributeData> attributes)
    {
        JsonIgnoreCondition? overriding = Condition;
        for (int i = 0; i < attributes.Count; i++)
        {
            if (attributes[i].AttributeType.Name is not ("NullableAttribute" or "NullableContextAttribute" or "CompilerGeneratedAttribute")
                && (!_isVersion4 || CountsInVersion4(attributes[i].AttributeType)))
            {
                Read(attributes[i]);
            }
        }

        // Only an override that says Never brings back a member that its base ignores.
        if (overriding == JsonIgnoreCondition.Never)
        {
            Condition = overriding;
        }

        return this;
    }

    private void Read(CustomAttributeData attribute)
    {
        switch (attribute.AttributeType.FullName)
        {
            case Stj + "JsonIgnoreAttribute":
                var condition = (JsonIgnoreCondition)(Argument(attribute, "Condition") as int? ?? (int)JsonIgnoreCondition.Always);
                Condition = condition == JsonIgnoreCondition.Always ? condition : Condition ?? condition;
                break;
            case DataContract + "IgnoreDataMemberAttribute" or JsonNet + "JsonIgnoreAttribute":
                Condition = JsonIgnoreCondition.Always;
                break;
            case Stj + "JsonPropertyNameAttribute":
                JsonName ??= (string?)Argument(attribute);
                break;
            case Stj + "JsonPropertyOrderAttribute":
                Order ??= (int?)Argument(attribute);
                break;
            case Stj + "JsonIncludeAttribute":
                IsIncluded = true;
                break;
            case Stj + "JsonRequiredAttribute":
                IsRequired = true;
                break;
            case JsonNet + "JsonRequiredAttribute":
                IsIncluded = IsRequired = RefusesNull = true;
                break;
            case Compiler + "RequiredMemberAttribute":
                HasRequiredModifier = true;
                break;
            case Stj + "JsonExtensionDataAttribute" or JsonNet + "JsonExtensionDataAttribute":
                IsIncluded = IsExtensionData = true;
                break;
            case Stj + "JsonNumberHandlingAttribute":
                NumberHandling ??= (JsonNumberHandling)(int)Argument(attribute)!;
                break;
            case DataContract + "DataMemberAttribute":
                ReadDataMember(attribute);
                break;
            case JsonNet + "JsonPropertyAttribute":
                ReadJsonProperty(attribute);
                break;
            case "Binaron.Serializer.FormerNameAttribute" when Argument(attribute) is string former:
                FormerNames.Add(former);
                break;
            case DataContract + "DataContractAttribute":
                IsOptIn = true;
                break;
            case JsonNet + "JsonObjectAttribute":
                object? members = Argument(attribute, "MemberSerialization") ?? Argument(attribute);
                IsOptIn |= members is JsonNetOptIn;
                HasForeignForm |= members is JsonNetFields;
                break;
            case JsonNetConverter or TypeConverter:
                HasForeignForm = true;
                break;
            case Stj + "JsonUnmappedMemberHandlingAttribute":
                RefusesUnknownMembers = Argument(attribute) is (int)JsonUnmappedMemberHandling.Disallow;
                break;
            case Stj + "JsonDerivedTypeAttribute":
                HasDerivedTypes = true;
                break;
            case Compiler + "InlineArrayAttribute" or Compiler + "UnsafeValueTypeAttribute":
                IsInlineBuffer = true;
                break;
            case Stj + "JsonConstructorAttribute" or JsonNet + "JsonConstructorAttribute":
                IsMarkedConstructor = true;
                break;
            case "System.Diagnostics.CodeAnalysis.SetsRequiredMembersAttribute":
                SetsRequiredMembers = true;
                break;
            case "Microsoft.FSharp.Core.CompilationMappingAttribute":
                IsFSharp = FSharpShapes.IsRecordOrField(Argument(attribute));
                break;
            default:
                MayHaveConverter |= typeof(JsonConverterAttribute).IsAssignableFrom(attribute.AttributeType);
                break;
        }
    }

    private void ReadDataMember(CustomAttributeData attribute)
    {
        IsIncluded = true;
        _dataMemberName ??= (string?)Argument(attribute, "Name");
        Order ??= (int?)Argument(attribute, "Order");
        IsRequired |= Argument(attribute, "IsRequired") is true;

        // DataContractSerializer runs no initializers. We do, so a zero that was left out could come back as something else.
        if (Argument(attribute, "EmitDefaultValue") is false)
        {
            Condition ??= JsonIgnoreCondition.WhenWritingNull;
        }
    }

    private void ReadJsonProperty(CustomAttributeData attribute)
    {
        IsIncluded = true;
        _jsonNetName ??= (string?)(Argument(attribute, "PropertyName") ?? Argument(attribute));
        Order ??= (int?)Argument(attribute, "Order");
        object? required = Argument(attribute, "Required");
        IsRequired |= required is JsonNetAllowNull or JsonNetAlways;
        RefusesNull |= required is JsonNetAlways or JsonNetDisallowNull;
        if (Argument(attribute, "NullValueHandling") is JsonNetIgnoreNull)
        {
            Condition ??= JsonIgnoreCondition.WhenWritingNull;
        }
    }
}
