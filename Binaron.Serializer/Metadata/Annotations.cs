using System.ComponentModel;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// What the attributes on a member, a parameter, a constructor or a type say. They are recognised by name, so that
/// no other serializer is referenced, and a later System.Text.Json is understood too. What was read first wins.
/// </summary>
internal sealed partial class Annotations
{
    private const string Stj = "System.Text.Json.Serialization.";
    private const string DataContract = "System.Runtime.Serialization.";
    private const string Compiler = "System.Runtime.CompilerServices.";
    private const string TypeConverter = "System.ComponentModel.TypeConverterAttribute";

    private bool _isVersion4;
    private string? _dataMemberName;
    private CustomAttributeData? _defaultValue;

    /// <summary>Whether a declaration says that the member is to travel, which an overridden one cannot take back.</summary>
    private bool _isMarked;

    /// <summary>Whether it says so in a way that beats an interface and a metadata class too.</summary>
    private bool _insists;

    private bool _isHiddenFromPeers;

    public string? JsonName { get; set; }

    public string? Name => JsonName ?? JsonNetName ?? _dataMemberName;

    /// <summary>System.Text.Json's policy for this member, or for all of this type's.</summary>
    public JsonNamingPolicy? NamingPolicy { get; private set; }

    public List<string> FormerNames { get; } = [];

    public JsonIgnoreCondition? Condition { get; set; }

    public int? Order { get; set; }

    public bool IsIncluded { get; private set; }

    public bool IsRequired { get; set; }

    /// <summary>Whether it has C#'s <c>required</c>, which a constructor can waive.</summary>
    public bool HasRequiredModifier { get; set; }

    public bool RefusesNull { get; private set; }

    public bool EmitsNoDefault { get; private set; }

    public bool IsExtensionData { get; private set; }

    public JsonNumberHandling? NumberHandling { get; set; }

    /// <summary>Whether an object that is there already is to be read into.</summary>
    public bool? Reuses { get; set; }

    public bool IsOptIn { get; private set; }

    public bool? RefusesUnknownMembers { get; set; }

    public bool HasDerivedTypes { get; private set; }

    /// <summary>For one of C#'s <c>closed</c> types, those that derive from it directly.</summary>
    public Type[]? ClosedTo { get; private set; }

    public bool IsUnion { get; private set; }

    /// <summary>Whether code of the user's tells System.Text.Json which case or derived type a value is.</summary>
    public bool HasClassifier { get; private set; }

    /// <summary>Whether it is a struct that repeats its only field.</summary>
    public bool IsInlineBuffer { get; private set; }

    public bool IsMarkedConstructor { get; private set; }

    public bool SetsRequiredMembers { get; private set; }

    /// <summary>Whether it is an F# record, or a field of one.</summary>
    public bool IsFSharp { get; private set; }

    /// <summary>System.Text.Json's attribute that names a converter is on this.</summary>
    public MemberInfo? ConverterSite { get; private set; }

    /// <summary>Whether an attribute gives it a form that only another library can write.</summary>
    public bool HasForeignForm { get; private set; }

    /// <summary>An attribute of System.Text.Json, or a setting of one, whose meaning is not known here.</summary>
    public string? UnknownToUs { get; private set; }

    /// <summary>The value that <see cref="DefaultValueAttribute"/> gives, or null.</summary>
    public object? DefaultValue => _defaultValue is null ? null : ((DefaultValueAttribute)AttributeArguments.Instantiate(_defaultValue)).Value;

    public bool HasDefaultValue => _defaultValue is not null;

    /// <summary>Of the attributes of other serializers, 4.1 knew only one. Declared derived types change no member, and the rules decide about converters.</summary>
    private static bool CountsInVersion4(Type attribute) =>
        attribute.FullName is DataContract + "IgnoreDataMemberAttribute" or Stj + "JsonDerivedTypeAttribute" or JsonNetConverter or TypeConverter
        || attribute.Namespace is "Binaron.Serializer" or "System.Runtime.CompilerServices" or "Microsoft.FSharp.Core"
        || typeof(JsonConverterAttribute).IsAssignableFrom(attribute);

    /// <summary>The name of the attribute's class, or of the one from a library that it derives from.</summary>
    private static string NameOf(CustomAttributeData attribute)
    {
        for (Type? level = attribute.AttributeType; level is not null && level != typeof(Attribute); level = level.BaseType)
        {
            if (level.Namespace is "System.Text.Json.Serialization" or "Newtonsoft.Json" || level == typeof(DefaultValueAttribute))
            {
                return level.FullName!;
            }
        }

        return attribute.AttributeType.FullName ?? "";
    }

    private Annotations Read(MemberInfo target, Func<string, bool>? counts = null) => Read(target.GetCustomAttributesData(), target, counts);

    private Annotations Read(IList<CustomAttributeData> attributes, MemberInfo? target, Func<string, bool>? counts)
    {
        for (int i = 0; i < attributes.Count; i++)
        {
            CustomAttributeData attribute = attributes[i];
            if (attribute.AttributeType.Name is not ("NullableAttribute" or "NullableContextAttribute" or "CompilerGeneratedAttribute")
                && (!_isVersion4 || CountsInVersion4(attribute.AttributeType))
                && NameOf(attribute) is var name && counts?.Invoke(name) != false)
            {
                Read(name, attribute, target);
            }
        }

        return this;
    }

    private void Read(string name, CustomAttributeData attribute, MemberInfo? target)
    {
        switch (name)
        {
            case DataContract + "IgnoreDataMemberAttribute":
                Condition = JsonIgnoreCondition.Always;
                break;
            case "MessagePack.IgnoreMemberAttribute" or "MemoryPack.MemoryPackIgnoreAttribute":
                _isHiddenFromPeers = true;
                break;
            case DataContract + "DataMemberAttribute":
                ReadDataMember(attribute);
                break;
            case DataContract + "DataContractAttribute":
                IsOptIn = IsMarkedObject = true;
                Form = attribute.Named("IsReference") is true ? (Form ?? new()).Over(new() { IsReference = true }) : Form;
                break;
            case "System.ComponentModel.DefaultValueAttribute":
                _defaultValue ??= attribute;
                break;
            case "System.ComponentModel.DataAnnotations.MetadataTypeAttribute" when attribute.First() is Type notes:
                _metadataClasses = [.. _metadataClasses, notes];
                break;
            case TypeConverter:
                HasForeignForm = true;
                break;
            case "Binaron.Serializer.FormerNameAttribute" when attribute.First() is string former:
                FormerNames.Add(former);
                break;
            case Compiler + "RequiredMemberAttribute":
                HasRequiredModifier = true;
                break;
            case Compiler + "InlineArrayAttribute" or Compiler + "UnsafeValueTypeAttribute":
                IsInlineBuffer = true;
                break;
            case Compiler + "IsClosedTypeAttribute":
                ClosedTo = [.. (attribute.Named("DerivedTypes") as object?[] ?? []).OfType<Type>()];
                break;
            case Compiler + "UnionAttribute":
                IsUnion = true;
                break;
            case "System.Diagnostics.CodeAnalysis.SetsRequiredMembersAttribute":
                SetsRequiredMembers = true;
                break;
            case "Microsoft.FSharp.Core.CompilationMappingAttribute":
                IsFSharp = FSharpShapes.IsRecordOrField(attribute.First());
                break;
            case var _ when name.StartsWith(Stj, StringComparison.Ordinal):
                ReadSystemTextJson(name, attribute, target);
                break;
            case var _ when name.StartsWith(JsonNet, StringComparison.Ordinal):
                ReadJsonNet(name, attribute);
                break;
        }
    }

    private void ReadDataMember(CustomAttributeData attribute)
    {
        IsIncluded = _isMarked = true;
        _dataMemberName ??= (string?)attribute.Named("Name");
        Order ??= (int?)attribute.Named("Order");
        IsRequired |= attribute.Named("IsRequired") is true;

        if (attribute.Named("EmitDefaultValue") is false)
        {
            EmitsNoDefault = true;
            Condition ??= JsonIgnoreCondition.WhenWritingNull;
        }
    }
}
