using System.Globalization;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Serialization;

namespace Binaron.Serializer.JsonNet;

/// <summary>Json.NET's settings as they were at one moment, all of which can be kept.</summary>
internal sealed class Settings
{
    private static readonly JsonSerializerSettings Untouched = new();

    private readonly JsonConverter[] _converters;

    private Settings(JsonSerializer model)
    {
        Model = model;
        DateFormatString = model.DateFormatString == Untouched.DateFormatString ? null : model.DateFormatString;
        _converters = [.. model.Converters];
        Resolver = new(((DefaultContractResolver)model.ContractResolver).NamingStrategy);
    }

    /// <summary>Holds the values. It is never used, and never handed out.</summary>
    public JsonSerializer Model { get; }

    public GuardedResolver Resolver { get; }

    /// <summary>The depth limit, if it is another than Json.NET's default.</summary>
    public int? MaxDepth => Model.MaxDepth == Untouched.MaxDepth ? null : Model.MaxDepth;

    /// <summary>Null if dates have their usual form.</summary>
    public string? DateFormatString { get; }

    public bool FormatsDates => Model.DateFormatHandling != Untouched.DateFormatHandling || DateFormatString is not null;

    public static Settings Take(JsonSerializerSettings? settings)
    {
        Check(JsonConvert.DefaultSettings?.Invoke());
        Check(settings);
        return new(JsonSerializer.CreateDefault(settings));
    }

    public JsonConverter? ConverterFor(Type type) => Array.Find(_converters, converter => converter.CanConvert(type));

    /// <summary>The serializer that a converter is given. Each value gets its own, as each of Json.NET's calls does, since converters may change it.</summary>
    public JsonSerializer CreateSerializer(GuardedResolver? resolver = null)
    {
        var serializer = new JsonSerializer
        {
            ContractResolver = resolver ?? Resolver,
            SerializationBinder = NoTypeNames.Instance,
            NullValueHandling = Model.NullValueHandling,
            DefaultValueHandling = Model.DefaultValueHandling,
            MissingMemberHandling = Model.MissingMemberHandling,
            ConstructorHandling = Model.ConstructorHandling,
            ObjectCreationHandling = Model.ObjectCreationHandling,
            MetadataPropertyHandling = Model.MetadataPropertyHandling,
            DateParseHandling = Model.DateParseHandling,
            DateFormatHandling = Model.DateFormatHandling,
            DateTimeZoneHandling = Model.DateTimeZoneHandling,
            FloatParseHandling = Model.FloatParseHandling,
        };
        if (DateFormatString is { } format)
        {
            serializer.DateFormatString = format;
        }

        foreach (JsonConverter converter in _converters)
        {
            serializer.Converters.Add(converter);
        }

        return serializer;
    }

    /// <summary>Whatever is not known to be kept has to be at its default, so a setting that a later version adds is refused too.</summary>
    private static void Check(JsonSerializerSettings? settings)
    {
        foreach (PropertyInfo property in settings is null ? [] : typeof(JsonSerializerSettings).GetProperties())
        {
            if (!IsKept(property.Name, settings!) && !Equals(property.GetValue(settings), property.GetValue(Untouched)))
            {
                throw Refusal($"its {property.Name}", WayOut(property.Name));
            }
        }

        if (settings?.ContractResolver is DefaultContractResolver resolver)
        {
            Check(resolver);
        }
    }

    private static void Check(DefaultContractResolver resolver)
    {
        var untouched = new DefaultContractResolver();
        foreach (PropertyInfo property in typeof(DefaultContractResolver).GetProperties())
        {
            if (property.Name != nameof(resolver.NamingStrategy) && !Equals(property.GetValue(resolver), property.GetValue(untouched)))
            {
                throw Refusal($"the {property.Name} of its ContractResolver", "Leave it at its default.");
            }
        }

        if (resolver.NamingStrategy is { ProcessExtensionDataNames: true })
        {
            throw Refusal("the ProcessExtensionDataNames of its naming strategy", "Extension data keeps its names.");
        }
    }

    private static bool IsKept(string name, JsonSerializerSettings settings) => name switch
    {
        "Converters" or "NullValueHandling" or "DefaultValueHandling" or "MissingMemberHandling" or "Formatting" or "StringEscapeHandling" or "MaxDepth" => true,
        "DateFormatHandling" or "DateFormatString" or "DateTimeZoneHandling" or "DateParseHandling" or "FloatParseHandling" => true,

        // These allow what is allowed anyway, or matter only beside a setting that is refused.
        "ConstructorHandling" or "MetadataPropertyHandling" or "CheckAdditionalContent" or "TraceWriter" => true,
        "TypeNameAssemblyFormat" or "TypeNameAssemblyFormatHandling" or "Binder" or "SerializationBinder" or "ReferenceResolver" => true,
        "ObjectCreationHandling" => settings.ObjectCreationHandling == ObjectCreationHandling.Replace,
        "PreserveReferencesHandling" => settings.PreserveReferencesHandling.HasFlag(PreserveReferencesHandling.Objects),
        "ReferenceLoopHandling" => settings.ReferenceLoopHandling == ReferenceLoopHandling.Serialize,
        "Culture" => settings.Culture.Equals(CultureInfo.InvariantCulture),
        "ContractResolver" => settings.ContractResolver?.GetType() is { } type
            && (type == typeof(DefaultContractResolver) || type == typeof(CamelCasePropertyNamesContractResolver)),
        _ => false,
    };

    private static string WayOut(string setting) => setting switch
    {
        "TypeNameHandling" => "No type is ever loaded by a name in a message. List the types with [JsonDerivedType] or a TypeMap, whose identifiers can be the stored $type strings.",
        "ReferenceLoopHandling" => "A cycle is never cut silently. Keep it with PreserveReferencesHandling.Objects, or put [JsonIgnore] on the member that leads back.",
        "ContractResolver" => "Use a DefaultContractResolver with a NamingStrategy, and attributes or a modifier in JsonOptions for the rest.",
        "Error" => "To carry on after a value that does not fit, set SkipMismatchedValues.",
        _ => "Leave it at its default.",
    };

    private static BinaronException Refusal(string what, string wayOut) =>
        new($"The JsonSerializerSettings cannot be taken over, because {what} cannot be kept. {wayOut}") { Kind = BinaronErrorKind.Unsupported };
}
