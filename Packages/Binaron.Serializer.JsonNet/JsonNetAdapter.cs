using System.ComponentModel;
using System.Dynamic;
using System.Reflection;
using System.Text.Json;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;
using JsonProperty = Newtonsoft.Json.Serialization.JsonProperty;
using Stj = System.Text.Json.Serialization;

namespace Binaron.Serializer.JsonNet;

/// <summary>Decides which values go through Json.NET, by that library's own contracts. All others keep the serializer's codecs, and their speed.</summary>
internal sealed class JsonNetAdapter(Settings settings) : SerializerAdapter
{
    public Settings Settings => settings;

    public JsonNamingPolicy? KeyPolicy { get; } = settings.Resolver.NamingStrategy is { ProcessDictionaryKeys: true } strategy ? new KeyNaming(strategy) : null;

    public override Stj.JsonConverter? FindConverter(ValueSite site)
    {
        if (site.Member is not null)
        {
            return ConverterOfMember(site) is { } own && !IsBuiltIn(own, site.Type) ? Create(site, own) : null;
        }

        Type type = site.Type;
        if (type.IsAssignableTo(typeof(Type)) || type.IsPointer || type.IsByRefLike || type == typeof(TokenNode))
        {
            return null;
        }

        if (Nullable.GetUnderlyingType(type) is { } underlying)
        {
            return ConverterOfNullable(site, underlying);
        }

        JsonContract? contract = settings.Resolver.TryResolve(type);
        if (contract?.Converter is { } named and not NoTypeNames)
        {
            return IsBuiltIn(named, type) ? null : Create(site, named);
        }

        if (settings.ConverterFor(type) is { } converter)
        {
            return Create(site, converter);
        }

        return HasFormOfItsOwn(site, contract) ? Create(site, null) : null;
    }

    /// <summary>In binary, nodes keep their dates, bytes and other scalars as they are.</summary>
    public override Surrogate? FindSurrogate(ValueSite site) => site is { Member: null, IsJson: false } ? TokenNode.SurrogateFor(site.Type, site.IsReading) : null;

    public override MemberConvention Describe(Type owner, MemberInfo member) => new()
    {
        Name = settings.Resolver.NamingStrategy is { } strategy ? PropertyOf(owner, member)?.PropertyName ?? strategy.GetPropertyName(member.Name, false) : null,
        OmitsDefault = settings.Model.DefaultValueHandling.HasFlag(DefaultValueHandling.Ignore),
        PopulatesDefault = settings.Model.DefaultValueHandling.HasFlag(DefaultValueHandling.Populate),
        IgnoresNull = settings.Model.NullValueHandling == NullValueHandling.Ignore,
    };

    /// <summary>Whether the serializer does what an attribute's converter would, and faster.</summary>
    private static bool IsBuiltIn(JsonConverter converter, Type type) => converter.GetType() == typeof(StringEnumConverter) && (Nullable.GetUnderlyingType(type) ?? type).IsEnum;

    private static bool IsFramework(Type type) => type.Namespace is "System" || type.Namespace?.StartsWith("System.", StringComparison.Ordinal) == true;

    /// <summary>Null if it travels as its underlying type does. Json.NET gives a nullable scalar only to a converter that is for nullables.</summary>
    private Stj.JsonConverter? ConverterOfNullable(ValueSite site, Type underlying)
    {
        JsonContract? contract = settings.Resolver.TryResolve(underlying);
        if (contract?.Converter is not null)
        {
            return null;
        }

        if (settings.ConverterFor(site.Type) is { } converter)
        {
            return IsBuiltIn(converter, site.Type) ? null : Create(site, converter);
        }

        return contract is JsonPrimitiveContract && settings.ConverterFor(underlying) is not null ? Create(site, null) : null;
    }

    private bool HasFormOfItsOwn(ValueSite site, JsonContract? contract)
    {
        Type type = site.Type;
        if (type == typeof(object) || type == typeof(ExpandoObject))
        {
            return site is { IsJson: true, IsReading: true };
        }

        if (type.IsAssignableTo(typeof(JToken)))
        {
            return site.IsJson || TokenNode.SurrogateFor(type, site.IsReading) is null;
        }

        if (type == typeof(DateTime) || type == typeof(DateTimeOffset))
        {
            return settings.FormatsDates || (type == typeof(DateTime) && settings.Model.DateTimeZoneHandling != DateTimeZoneHandling.RoundtripKind);
        }

        return contract switch
        {
            { InternalConverter: XmlNodeConverter or DataSetConverter or DataTableConverter or RegexConverter } => true,
            JsonStringContract => (!IsFramework(type) || type.Namespace == "System.Drawing")
                && type.IsDefined(typeof(TypeConverterAttribute), inherit: true) && TypeDescriptor.GetConverter(type).CanConvertFrom(typeof(string)),
            JsonISerializableContract => !IsFramework(type) && !type.IsAssignableTo(typeof(Exception)),
            JsonObjectContract { MemberSerialization: MemberSerialization.Fields } => true,
            JsonArrayContract { ItemConverter: not null } or JsonDictionaryContract { ItemConverter: not null } => true,
            JsonDictionaryContract => type.GetCustomAttribute<JsonDictionaryAttribute>()?.NamingStrategyType is not null,
            _ => false,
        };
    }

    private JsonConverter? ConverterOfMember(ValueSite site)
    {
        if (settings.Resolver.TryResolve(site.Owner!) is not JsonObjectContract owner || PropertyOf(site.Owner!, site.Member!) is not { } property)
        {
            return null;
        }

        // A converter on a constructor's parameter only reads.
        JsonProperty? parameter = site.IsReading
            ? owner.CreatorParameters.FirstOrDefault(own => property.UnderlyingName!.Equals(own.UnderlyingName, StringComparison.OrdinalIgnoreCase))
            : null;
        return site.IsItem ? parameter?.ItemConverter ?? property.ItemConverter : parameter?.Converter ?? property.Converter ?? owner.ItemConverter;
    }

    private JsonProperty? PropertyOf(Type owner, MemberInfo member)
    {
        JsonProperty[] namesakes = [.. (settings.Resolver.TryResolve(owner) as JsonObjectContract)?.Properties.Where(property => property.UnderlyingName == member.Name) ?? []];
        return Array.Find(namesakes, property => property.DeclaringType == member.DeclaringType) ?? namesakes.FirstOrDefault();
    }

    /// <summary>Without a converter, Json.NET's contract for the type does the work.</summary>
    private Stj.JsonConverter Create(ValueSite site, JsonConverter? converter)
    {
        bool isKey = site.Type.IsEnum || (site.Member is null && settings.Resolver.TryResolve(site.Type) is JsonPrimitiveContract or JsonStringContract);
        Type relay = isKey && Nullable.GetUnderlyingType(site.Type) is null ? typeof(KeyRelay<>) : typeof(Relay<>);
        return (Stj.JsonConverter)Activator.CreateInstance(relay.MakeGenericType(site.Type), settings, site, converter)!;
    }

    private sealed class KeyNaming(NamingStrategy strategy) : JsonNamingPolicy
    {
        public override string ConvertName(string name) => strategy.GetDictionaryKey(name);
    }
}
