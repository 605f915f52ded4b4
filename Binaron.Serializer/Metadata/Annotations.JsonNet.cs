using System.Reflection;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// Json.NET's attributes. Its enums come as their numbers.
internal sealed partial class Annotations
{
    private const string JsonNet = "Newtonsoft.Json.";
    private const string JsonNetConverter = JsonNet + "JsonConverterAttribute";
    private const string JsonNetProperty = JsonNet + "JsonPropertyAttribute";
    private const string JsonNetIgnore = JsonNet + "JsonIgnoreAttribute";

    private const int OptOut = 0;
    private const int OptIn = 1;
    private const int Fields = 2;
    private const int Ignore = 1;
    private const int AllowNull = 1;
    private const int Always = 2;
    private const int DisallowNull = 3;
    private const int Reuse = 1;
    private const int Error = 1;

    /// <summary>Only the nearest <c>[JsonObject]</c>, <c>[JsonArray]</c> or <c>[JsonDictionary]</c> counts.</summary>
    private bool _hasContainer;
    private bool _optsOut;
    private bool _hasProperty;
    private int? _requirement;
    private int? _nullHandling;

    public string? JsonNetName { get; private set; }

    /// <summary>The strategy for this member's name, or for all of this type's.</summary>
    public JsonNetPart? NamingStrategy { get; private set; }

    public DefaultHandling? DefaultHandling { get; private set; }

    /// <summary>Whether <c>NullValueHandling</c> is <c>Ignore</c>, if it is given.</summary>
    public bool? IgnoresNull => _nullHandling is { } handling ? handling == Ignore : null;

    /// <summary>How the value itself is to travel, if not as usual.</summary>
    public JsonNetForm? Form { get; private set; }

    /// <summary>How its items are to travel, or an object's members.</summary>
    public JsonNetForm? ItemForm { get; private set; }

    /// <summary>Whether an attribute says that it travels as its members, whatever interfaces it has.</summary>
    public bool IsMarkedObject { get; private set; }

    public bool TravelsAsFields { get; private set; }

    public bool WritesExtensionData { get; private set; } = true;

    public bool ReadsExtensionData { get; private set; } = true;

    /// <summary>Whether Json.NET takes a member that it would not take unmarked.</summary>
    public bool IsIncludedByJsonNet(bool isOptIn) => _hasProperty || (isOptIn && IsIncluded && !_insists);

    /// <summary>Gives a member the item settings of its type's <c>[JsonObject]</c>, where it has none of its own.</summary>
    public void TakeItemSettings(Annotations type)
    {
        if (_requirement is null)
        {
            Require(type._requirement);
        }

        Condition ??= NullCondition(_nullHandling ??= type._nullHandling);
        if (type.ItemForm is { } items)
        {
            Form = Form?.Over(items) ?? items;
        }
    }

    /// <summary>Gives a member what the constructor's parameter that takes its value asks for.</summary>
    public void TakeFrom(Annotations parameter)
    {
        IsRequired |= parameter.IsRequired;
        RefusesNull |= parameter.RefusesNull;
        _defaultValue ??= parameter._defaultValue;
        DefaultHandling ??= parameter.DefaultHandling & Metadata.DefaultHandling.Populate;

        // A parameter's converter only reads, and an enum's names are read without one.
        Form = parameter.Form is { Converter: not { IsStringEnumConverter: true } } form ? Form?.Over(form) ?? form : Form;
        ItemForm ??= parameter.ItemForm;
    }

    private static JsonIgnoreCondition? NullCondition(int? handling) => handling switch
    {
        null => null,
        Ignore => JsonIgnoreCondition.WhenWritingNull,
        _ => JsonIgnoreCondition.Never,
    };

    private static JsonNetPart? PartOf(object? type, object? arguments) => type is Type named ? new(named, arguments as object?[] ?? []) : null;

    /// <summary>The settings whose names begin with a prefix: none for the value, and "Item" for its items.</summary>
    private static JsonNetForm? FormOf(CustomAttributeData attribute, string prefix, JsonNetForm? earlier)
    {
        var form = new JsonNetForm
        {
            Converter = PartOf(attribute.Named(prefix + "ConverterType"), attribute.Named(prefix + "ConverterParameters")),
            IsReference = (bool?)attribute.Named(prefix + "IsReference"),
            TypeNames = (TypeNames?)(int?)attribute.Named(prefix + "TypeNameHandling"),
        };
        return form is { Converter: null, IsReference: null, TypeNames: null } ? earlier : earlier?.Over(form) ?? form;
    }

    private void ReadJsonNet(string name, CustomAttributeData attribute)
    {
        string[] settings = [];
        switch (name)
        {
            case JsonNetIgnore:
                Condition = JsonIgnoreCondition.Always;
                break;
            case JsonNet + "JsonRequiredAttribute":
                IsIncluded = IsRequired = RefusesNull = _isMarked = true;
                break;
            case JsonNet + "JsonConstructorAttribute":
                IsMarkedConstructor = true;
                break;
            case JsonNet + "JsonExtensionDataAttribute":
                settings = ["WriteData", "ReadData"];
                IsIncluded = IsExtensionData = true;
                WritesExtensionData &= attribute.Named("WriteData") is not false;
                ReadsExtensionData &= attribute.Named("ReadData") is not false;
                break;
            case JsonNetConverter:
                HasForeignForm = true;
                Form = (Form ?? new()).Over(new() { Converter = PartOf(attribute.First(), attribute.At(1)) });
                break;
            case JsonNetProperty:
                settings =
                [
                    "PropertyName", "Order", "Required", "NullValueHandling", "DefaultValueHandling", "ObjectCreationHandling", "NamingStrategyType",
                    "NamingStrategyParameters", "IsReference", "TypeNameHandling", "ReferenceLoopHandling", "ItemConverterType", "ItemConverterParameters",
                    "ItemIsReference", "ItemTypeNameHandling", "ItemReferenceLoopHandling",
                ];
                ReadProperty(attribute);
                break;
            case JsonNet + "JsonObjectAttribute" or JsonNet + "JsonArrayAttribute" or JsonNet + "JsonDictionaryAttribute" or JsonNet + "JsonContainerAttribute":
                settings =
                [
                    "Id", "Title", "Description", "AllowNullItems", "MemberSerialization", "MissingMemberHandling", "NamingStrategyType",
                    "NamingStrategyParameters", "IsReference", "ItemConverterType", "ItemConverterParameters", "ItemIsReference", "ItemTypeNameHandling",
                    "ItemReferenceLoopHandling", "ItemRequired", "ItemNullValueHandling",
                ];
                ReadContainer(attribute, isObject: name == JsonNet + "JsonObjectAttribute");
                break;
            case JsonNet + "Serialization.OnErrorAttribute":
                break;
            default:
                // Json.NET Schema and others share the namespace, and say nothing about how a value travels.
                UnknownToUs ??= attribute.AttributeType.Assembly.GetName().Name == "Newtonsoft.Json" ? Spell(attribute) : null;
                return;
        }

        if (attribute.AttributeType.FullName == name)
        {
            UnknownToUs ??= UnknownSetting(attribute, settings);
        }
    }

    private void ReadProperty(CustomAttributeData attribute)
    {
        IsIncluded = _isMarked = _hasProperty = true;
        JsonNetName ??= (string?)(attribute.Named("PropertyName") ?? attribute.First());
        Order ??= (int?)attribute.Named("Order");
        _nullHandling ??= (int?)attribute.Named("NullValueHandling");
        DefaultHandling ??= (DefaultHandling?)(int?)attribute.Named("DefaultValueHandling");
        Reuses ??= attribute.Named("ObjectCreationHandling") is int creation ? creation == Reuse : null;
        Require((int?)attribute.Named("Required"));
        ReadShared(attribute);
        if (_nullHandling == Ignore)
        {
            Condition ??= JsonIgnoreCondition.WhenWritingNull;
        }
    }

    private void ReadContainer(CustomAttributeData attribute, bool isObject)
    {
        if (_hasContainer)
        {
            return;
        }

        _hasContainer = true;
        ReadShared(attribute);
        if (isObject)
        {
            object? members = attribute.Named("MemberSerialization") ?? attribute.First();
            IsMarkedObject = true;
            IsOptIn |= members is OptIn;
            _optsOut = members is OptOut;
            TravelsAsFields = members is Fields;
            HasForeignForm |= TravelsAsFields;
            _requirement = (int?)attribute.Named("ItemRequired");
            _nullHandling = (int?)attribute.Named("ItemNullValueHandling");
            RefusesUnknownMembers ??= attribute.Named("MissingMemberHandling") is int missing ? missing == Error : null;
        }
    }

    private void ReadShared(CustomAttributeData attribute)
    {
        NamingStrategy ??= PartOf(attribute.Named("NamingStrategyType"), attribute.Named("NamingStrategyParameters"));
        Form = FormOf(attribute, "", Form);
        ItemForm = FormOf(attribute, "Item", ItemForm);
    }

    private void Require(int? requirement)
    {
        _requirement ??= requirement;
        IsRequired |= requirement is AllowNull or Always;
        RefusesNull |= requirement is Always or DisallowNull;
    }
}
