using System.Text.Json.Nodes;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Schema;

/// <summary>Turns outlines into JSON Schema. Models and enums become definitions, which wait in a queue, so no model is too deep.</summary>
internal sealed class SchemaWriter(BinaronSerializer options)
{
    private const int MostNestedCollections = 8;

    private readonly Dictionary<object, string> _names = [];
    private readonly SortedDictionary<string, JsonObject?> _definitions = new(StringComparer.Ordinal);
    private readonly HashSet<string> _shared = [];
    private readonly Queue<(string Name, Func<JsonObject> Describe)> _pending = [];

    /// <summary>The collections that are being described in place.</summary>
    private readonly HashSet<object> _open = [];

    private bool HasReferences => options.PreserveReferences;

    public static JsonArray Texts(IEnumerable<string> texts) => new([.. texts.Select(static text => (JsonNode)text)]);

    public string Write(Type type)
    {
        Resolution found = options.Rules.WrittenSite(type).Resolve(options);
        JsonObject root = Describe(found, new Lineage());
        while (_pending.TryDequeue(out (string Name, Func<JsonObject> Describe) next))
        {
            _definitions[next.Name] = next.Describe();
        }

        // People and tools look for the root's members at the top.
        if (((string?)root["$ref"])?[Keywords.Definitions.Length..] is { } name)
        {
            root = _definitions[name]!.DeepClone().AsObject();
            if (!_shared.Contains(name))
            {
                _definitions.Remove(name);
            }
        }

        var file = new JsonObject { ["$schema"] = "https://json-schema.org/draft/2020-12/schema", [Keywords.Version] = Keywords.CurrentVersion, [Keywords.Rules] = options.RuleSet.ToString() };
        file.Mark(Keywords.References, HasReferences).Mark(Keywords.Checksum, options.Checksum);
        foreach ((string keyword, JsonNode? value) in OrNull(root, found.MayBeNull))
        {
            file[keyword] = value!.DeepClone();
        }

        if (_definitions.Count > 0)
        {
            file["$defs"] = new JsonObject(_definitions.Select(static definition => KeyValuePair.Create(definition.Key, (JsonNode?)definition.Value)));
        }

        return file.ToJsonString();
    }

    private static JsonObject As(NodeKind kind, JsonObject schema)
    {
        schema.Insert(0, Keywords.Kind, Keywords.Of(kind));
        return schema;
    }

    private static JsonObject OrNull(JsonObject schema, bool mayBeNull)
    {
        if (!mayBeNull || (string?)schema[Keywords.Kind] == Keywords.Of(NodeKind.Any))
        {
            return schema;
        }

        if (schema["type"] is not { } type)
        {
            return new() { ["anyOf"] = new JsonArray(schema, new JsonObject { ["type"] = "null" }) };
        }

        schema["type"] = Texts([.. type is JsonArray several ? several.Select(static one => (string)one!) : [(string)type!], "null"]);
        return schema;
    }

    private static JsonNode ToJson(object identifier)
    {
        var scalar = Scalar.FromObject(identifier);
        string text = scalar.Kind == ScalarKind.None ? $"{identifier}" : ScalarText.ToText(scalar);
        return scalar.Kind switch
        {
            ScalarKind.Boolean => (bool)identifier,
            >= ScalarKind.SByte and <= ScalarKind.UInt128 => JsonNode.Parse(text)!,
            _ => text,
        };
    }

    /// <summary>A name that needs no escaping in a reference.</summary>
    private static string NameOf(Type type) =>
        string.Concat(Faults.Name(type).Replace("[]", "Array", StringComparison.Ordinal).Replace("<", "Of", StringComparison.Ordinal).Where(char.IsAsciiLetterOrDigit)) is [_, ..] name ? name : "Type";

    private JsonObject Describe(Site site, Lineage lineage)
    {
        Resolution found = site.Resolve(options);
        return OrNull(Describe(found, lineage), found.MayBeNull);
    }

    /// <summary>Describes the values that are not null. A case is of exactly its type.</summary>
    private JsonObject Describe(Resolution found, Lineage outer, bool isCase = false)
    {
        Type type = found.Site.Type;
        if (outer.Enter(type) is not { } lineage)
        {
            return As(NodeKind.Endless, []);
        }

        switch (found.Outline)
        {
            case ScalarOutline scalar:
                return As(NodeKind.Scalar, ScalarSchemas.Of(scalar, found.StandsFor ?? type));
            case EnumOutline outline:
                JsonObject values = As(NodeKind.Enum, ScalarSchemas.Of(type, outline));
                return Define((type, values.ToJsonString()), NameOf(type), () => values);
            case OpaqueOutline opaque:
                return As(NodeKind.Converted, new() { [Keywords.Converter] = opaque.Converter.Name.Split('`')[0] });
            case RefusedOutline:
                return As(NodeKind.Refused, new() { ["not"] = new JsonObject() });
            case ObjectOutline { Contract: { } contract } when !isCase && ModelOutlines.CasesOf(found.Site, contract, options) is { } derived:
                return Define((found.Identity, NodeKind.Cases), NameOf(type) + "OrDerived", () => DescribeCases(derived, lineage));
            case ObjectOutline model:
                return Define(found.Identity, NameOf(type), () => DescribeModel(found, model, lineage));
            case CasesOutline cases:
                return Define(found.Identity, NameOf(type), () => DescribeCases(cases, lineage));
            case SequenceOutline or MapOutline when _open.Count < MostNestedCollections && _open.Add(found.Identity):
                JsonObject collection = DescribeCollection(found, lineage);
                _open.Remove(found.Identity);
                return collection;
            case SequenceOutline or MapOutline:
                return Define(found.Identity, NameOf(type), () => DescribeCollection(found, lineage));
            default:
                return As(NodeKind.Any, []);
        }
    }

    private JsonObject Define(object identity, string wanted, Func<JsonObject> describe)
    {
        if (_names.TryGetValue(identity, out string? name))
        {
            _shared.Add(name);
        }
        else
        {
            name = wanted;
            for (int number = 2; !_definitions.TryAdd(name, null); number++)
            {
                name = $"{wanted}_{number}";
            }

            _names.Add(identity, name);
            _pending.Enqueue((name, describe));
        }

        return new() { ["$ref"] = Keywords.Definitions + name };
    }

    private JsonObject DescribeCollection(Resolution found, Lineage lineage)
    {
        JsonObject schema = found.Outline switch
        {
            SequenceOutline { IsBytes: true } => As(NodeKind.Bytes, new() { ["type"] = "string", ["contentEncoding"] = "base64" }),
            SequenceOutline sequence => DescribeSequence(sequence.Item, sequence.Rank, lineage),
            _ => DescribeMap((MapOutline)found.Outline, lineage),
        };
        return schema.Mark(Keywords.Unreadable, found.Unreadable is not null);
    }

    /// <summary>With references, an array may be an object that has <c>$values</c> or <c>$ref</c>.</summary>
    private JsonObject DescribeSequence(Site item, int rank, Lineage lineage)
    {
        JsonObject schema = Describe(item, lineage);
        for (int level = 1; level <= rank; level++)
        {
            schema = As(NodeKind.Sequence, new() { ["type"] = HasReferences ? Texts(["array", "object"]) : "array", ["items"] = schema }).Mark(Keywords.Rectangular, level > 1);
        }

        return schema;
    }

    private JsonObject DescribeMap(MapOutline map, Lineage lineage)
    {
        Resolution key = map.Key.Resolve(options);
        bool hasPairs = !map.Key.Rules.FollowsJsonContract;
        if (hasPairs && key.Outline is ObjectOutline or SequenceOutline or MapOutline or CasesOutline)
        {
            return DescribeSequence(map.Pair, 1, lineage);
        }

        // Whether other keys have names depends on their values, or on a converter.
        bool isDirect = key.Site.Type == map.Key.Type
            || (key.Site.Binding is ScalarBinding or StringBinding && map.Key.Rules.BindingOf(map.Key.Type) is SurrogateBinding surrogate && surrogate.SurrogateType == key.Site.Type);
        bool hasNames = !hasPairs || (isDirect && key.Outline is ScalarOutline or EnumOutline);
        var schema = new JsonObject { ["type"] = hasNames ? "object" : Texts(["object", "array"]), [Keywords.Key] = Describe(key, lineage) };
        if (HasReferences)
        {
            schema["patternProperties"] = new JsonObject { ["^[$](id|ref)$"] = new JsonObject { ["type"] = "string" } };
        }

        schema["additionalProperties"] = Describe(map.Value, lineage);
        return As(NodeKind.Map, schema);
    }

    private JsonObject DescribeModel(Resolution found, ObjectOutline model, Lineage lineage)
    {
        // The types behind an abstract one decide what is read and what is left out, and need not even be objects.
        bool isAbstract = found.Site.Type.IsAbstract;
        JsonObject schema = DescribeObject(isAbstract ? model.Members.Select(static member => member with { IsRead = true, MayBeOmitted = true }) : model.Members, lineage);
        if (isAbstract)
        {
            schema.Remove("type");
        }

        bool ignoresCase = model.Contract?.IgnoresCase ?? (!found.Site.Rules.FollowsJsonContract || found.Site.Rules.JsonOptions!.PropertyNameCaseInsensitive);
        return schema
            .Mark(Keywords.Pair, found.IsPair)
            .Mark(Keywords.Unreadable, found.Unreadable is not null)
            .Mark(Keywords.RefusesUnknown, model.Contract is { RefusesUnknownMembers: true, ExtensionData: null })
            .Mark(Keywords.MatchesCase, !ignoresCase);
    }

    private JsonObject DescribeObject(IEnumerable<MemberOutline> members, Lineage lineage)
    {
        JsonObject properties = [];
        List<string> required = [];
        foreach (MemberOutline member in members.DistinctBy(static member => member.Name))
        {
            Resolution found = member.Site.Resolve(options);
            bool writesNull = found.MayBeNull && !member.RefusesNullOnWrite;
            bool readsNull = member.ReadAs.Resolve(options).MayBeNull && !member.RefusesNullOnRead;
            JsonObject schema = OrNull(Describe(found, lineage), writesNull);
            if (member.FormerNames.Count > 0)
            {
                schema[Keywords.FormerNames] = Texts(member.FormerNames);
            }

            if (readsNull != writesNull)
            {
                schema[Keywords.ReadsNull] = readsNull;
            }

            bool isAlwaysThere = member is { IsWritten: true, MayBeOmitted: false } && !HasReferences;
            if (member.IsRequired && isAlwaysThere)
            {
                required.Add(member.Name);
            }

            properties[member.Name] = schema.Mark("readOnly", !member.IsRead || member.IsOnlyChecked).Mark("writeOnly", !member.IsWritten)
                .Mark(Keywords.Required, member.IsRequired && !isAlwaysThere).Mark(Keywords.Omitted, member.MayBeOmitted);
        }

        JsonObject result = As(NodeKind.Object, new() { ["type"] = "object", ["properties"] = properties });
        if (required.Count > 0)
        {
            result["required"] = Texts(required);
        }

        return result;
    }

    private JsonObject DescribeCases(CasesOutline outline, Lineage lineage)
    {
        // Reflection promises no order for attributes and for an assembly's types.
        List<JsonNode> cases =
        [
            .. outline.Cases
                .OrderBy(static item => item.Identifier is null ? "" : ToJson(item.Identifier).ToJsonString(), StringComparer.Ordinal)
                .ThenBy(static item => item.Site?.Type.Name, StringComparer.Ordinal)
                .Select(item => DescribeCase(item, outline.IdentifierName, lineage)),
        ];
        if (HasReferences)
        {
            cases.Add(As(NodeKind.Reference, new() { ["type"] = "object", ["required"] = Texts(["$ref"]) }));
        }

        return As(NodeKind.Cases, new() { [Keywords.IdentifierName] = outline.IdentifierName, ["anyOf"] = new JsonArray([.. cases]) });
    }

    private JsonObject DescribeCase(CaseOutline item, string identifierName, Lineage lineage)
    {
        JsonObject schema = item switch
        {
            { Site: { } site } => Describe(site.Resolve(options), lineage, isCase: true),
            { Members: { } members } => DescribeObject(members, lineage),
            _ => As(NodeKind.Object, new() { ["const"] = ToJson(item.Identifier!), ["properties"] = new JsonObject() }),
        };
        if (item.Site is { Type: var type })
        {
            schema[Keywords.TypeName] = NameOf(type);
        }

        var identified = new JsonObject { ["required"] = Texts([identifierName]) };
        if (item.Identifier is { } identifier)
        {
            schema[Keywords.Identifier] = ToJson(identifier);
            identified["properties"] = new JsonObject { [identifierName] = new JsonObject { ["const"] = ToJson(identifier) } };
            schema["allOf"] = new JsonArray(identified);
        }
        else if (options.CustomObjectIdentifierProviders.All(static provider => provider is CustomObject.ITypeMap))
        {
            schema["allOf"] = new JsonArray(new JsonObject { ["not"] = identified });
        }

        return schema.Mark("readOnly", !item.IsRead).Mark("writeOnly", !item.IsWritten);
    }
}
