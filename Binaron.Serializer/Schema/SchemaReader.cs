using System.Buffers;
using System.Text;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Schema;

/// <summary>Reads a schema file. A definition is never itself a reference, so nothing here follows a cycle.</summary>
internal sealed class SchemaReader
{
    private const int Deepest = 128;
    private const string WayOut = "Restore the file, or write it again with BinaronSchema.ToJson() from the types that wrote the data.";

    private static readonly Node Byte = new() { Kind = NodeKind.Scalar, Scalar = ScalarKind.Byte };

    private readonly Dictionary<string, Node> _definitions = [];

    public static SchemaFile Read(string json)
    {
        try
        {
            using var document = JsonDocument.Parse(json.AsMemory().TrimStart('\uFEFF'), new() { MaxDepth = Deepest, AllowDuplicateProperties = false });
            return new SchemaReader().ReadFile(document.RootElement);
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException or ArgumentException)
        {
            // The last two are for text that is not Unicode.
            throw new BinaronException($"The schema cannot be read as JSON: {error.Message} {WayOut}", error) { Kind = BinaronErrorKind.Malformed };
        }
    }

    private static BinaronException Damaged(string path, string reason) =>
        new($"The schema is damaged at {Faults.Quote(path.AsSpan(Math.Max(0, path.Length - 60)))}: {reason}. {WayOut}") { Kind = BinaronErrorKind.Malformed };

    private static string Format(JsonElement root)
    {
        var text = new ArrayBufferWriter<byte>();
        using (var writer = new Utf8JsonWriter(text, new() { Indented = true, NewLine = "\n" }))
        {
            root.WriteTo(writer);
        }

        return Encoding.UTF8.GetString(text.WrittenSpan) + "\n";
    }

    private static void ReadValues(Place place, Node node)
    {
        var names = (place.Find(Keywords.Names)?.Members ?? []).ToDictionary(static name => name.Name, static name => name.Place.Text);
        foreach ((string name, Place value) in place.Get(Keywords.Values).Members)
        {
            node.Values.Add(new(name, value.Integer, names.GetValueOrDefault(name, name)));
        }

        (node.IsFlags, node.IsText, node.RefusesNumbers) = (place.Has(Keywords.Flags), place.Has(Keywords.AsNames), place.Has(Keywords.RefusesNumbers));
    }

    private static bool HasType(Place place, string name) =>
        place.Find("type") is { } type && (type.Json.ValueKind == JsonValueKind.Array ? type.Items.Any(one => one.Text == name) : type.Text == name);

    private static TEnum Choose<TEnum>(Place place, Func<TEnum, string> spell)
        where TEnum : struct, Enum
    {
        string text = place.Text;
        return Array.FindAll(Enum.GetValues<TEnum>(), value => spell(value) == text) is [TEnum found] ? found : throw Damaged(place.Path, $"{Faults.Quote(text)} is unknown");
    }

    private SchemaFile ReadFile(JsonElement json)
    {
        var root = new Place(json, "#");
        if (json.ValueKind != JsonValueKind.Object || root.Find(Keywords.Version) is not { } version)
        {
            throw new BinaronException($"The text is no schema of this library's, as it lacks the keyword {Keywords.Version}. Only what BinaronSchema.ToJson() wrote can be parsed.")
            {
                Kind = BinaronErrorKind.Malformed,
            };
        }

        if (version.Integer != Keywords.CurrentVersion)
        {
            throw new BinaronException($"The schema has format {version.Integer}, and this release reads format {Keywords.CurrentVersion}. Use the release that wrote it, or a later one.")
            {
                Kind = BinaronErrorKind.Unsupported,
            };
        }

        (string Name, Place Place)[] definitions = [.. root.Find("$defs")?.Members ?? []];
        foreach ((string name, _) in definitions)
        {
            _definitions[Keywords.Definitions + name] = new Node();
        }

        foreach ((string name, Place place) in definitions)
        {
            Fill(place, _definitions[Keywords.Definitions + name]);
        }

        bool isStrict = Choose<RuleSet>(root.Get(Keywords.Rules), static rules => rules.ToString()) == RuleSet.SystemTextJson;
        return new(Format(json), ReadUse(root), isStrict, root.Has(Keywords.References), root.Has(Keywords.Checksum));
    }

    private Use ReadUse(Place place)
    {
        if (place.Find("$ref") is { } reference)
        {
            return new(_definitions.GetValueOrDefault(reference.Text) ?? throw Damaged(place.Path, $"there is no definition {Faults.Quote(reference.Text)}"), false);
        }

        if (place.Find(Keywords.Kind) is null && place.Find("anyOf")?.Items.ToArray() is [Place value, Place other] && HasType(other, "null"))
        {
            return ReadUse(value) with { MayBeNull = true };
        }

        var node = new Node();
        Fill(place, node);
        return new(node, node.Kind == NodeKind.Any || HasType(place, "null"));
    }

    private void Fill(Place place, Node node)
    {
        node.Kind = Choose<NodeKind>(place.Get(Keywords.Kind), Keywords.Of);
        node.IsUnreadable = place.Has(Keywords.Unreadable);
        if (node.Kind is NodeKind.Scalar or NodeKind.Enum)
        {
            node.Scalar = Choose<ScalarKind>(place.Get(Keywords.Scalar), static kind => kind.ToString());
        }

        switch (node.Kind)
        {
            case NodeKind.Converted:
                node.Name = place.Get(Keywords.Converter).Text;
                break;
            case NodeKind.Scalar:
                node.IsText = HasType(place, "string") && !HasType(place, "number");
                node.Name = place.Find(Keywords.Parsed)?.Text ?? "";
                break;
            case NodeKind.Enum:
                ReadValues(place, node);
                break;
            case NodeKind.Bytes:
                node.Item = new(Byte, false);
                break;
            case NodeKind.Sequence:
                (node.Item, node.IsRectangular) = (ReadUse(place.Get("items")), place.Has(Keywords.Rectangular));
                break;
            case NodeKind.Map:
                (node.Key, node.Item) = (ReadUse(place.Get(Keywords.Key)) with { MayBeNull = false }, ReadUse(place.Get("additionalProperties")));
                break;
            case NodeKind.Object:
                ReadProperties(place, node);
                break;
            case NodeKind.Cases:
                ReadAlternatives(place, node);
                break;
        }
    }

    private void ReadProperties(Place place, Node node)
    {
        HashSet<string> required = [.. place.Texts("required")];
        foreach ((string name, Place member) in place.Get("properties").Members)
        {
            Use use = ReadUse(member);
            node.Properties.Add(new(
                name,
                use,
                member.Texts(Keywords.FormerNames),
                IsWritten: !member.Has("writeOnly"),
                IsRead: !member.Has("readOnly"),
                IsRequired: required.Contains(name) || member.Has(Keywords.Required),
                MayBeOmitted: member.Has(Keywords.Omitted),
                ReadsNull: member.Find(Keywords.ReadsNull) is null ? use.MayBeNull : member.Has(Keywords.ReadsNull)));
        }

        (node.RefusesUnknown, node.MatchesCase) = (place.Has(Keywords.RefusesUnknown), place.Has(Keywords.MatchesCase));
        node.IsPair = place.Has(Keywords.Pair) && node.Properties.Count == 2;
    }

    private void ReadAlternatives(Place place, Node node)
    {
        node.Name = place.Get(Keywords.IdentifierName).Text;
        foreach (Place item in place.Get("anyOf").Items)
        {
            Place? given = item.Find(Keywords.Identifier);
            string? identifier = given?.Json.ValueKind == JsonValueKind.String ? $"\"{given.Value.Text}\"" : given?.Json.GetRawText();
            if (ReadUse(item).Node is { Kind: not NodeKind.Reference } inner)
            {
                node.Alternatives.Add(new(identifier, item.Find(Keywords.TypeName)?.Text ?? identifier?.Trim('"') ?? "", inner, !item.Has("writeOnly"), !item.Has("readOnly")));
            }
        }
    }

    /// <summary>A value in the file, which says where it is if it is not what is asked for.</summary>
    private readonly record struct Place(JsonElement Json, string Path)
    {
        public string Text => As(JsonValueKind.String, "a string").GetString()!;

        public Int128 Integer =>
            As(JsonValueKind.Number, "an integer").TryGetDecimal(out decimal number) && decimal.IsInteger(number) ? (Int128)number : throw Damaged(Path, "an integer is expected");

        public IEnumerable<Place> Items
        {
            get
            {
                foreach ((int index, JsonElement item) in As(JsonValueKind.Array, "an array").EnumerateArray().Index())
                {
                    yield return new(item, $"{Path}/{index}");
                }
            }
        }

        public IEnumerable<(string Name, Place Place)> Members
        {
            get
            {
                foreach (JsonProperty member in As(JsonValueKind.Object, "an object").EnumerateObject())
                {
                    yield return (member.Name, new(member.Value, $"{Path}/{member.Name}"));
                }
            }
        }

        public Place? Find(string keyword) => As(JsonValueKind.Object, "an object").TryGetProperty(keyword, out JsonElement value) ? new(value, $"{Path}/{keyword}") : null;

        public Place Get(string keyword) => Find(keyword) ?? throw Damaged(Path, $"{keyword} is missing");

        public bool Has(string keyword) => Find(keyword) is { Json.ValueKind: not JsonValueKind.False } mark && mark.As(JsonValueKind.True, "true or false").GetBoolean();

        public string[] Texts(string keyword) => [.. Find(keyword)?.Items.Select(static item => item.Text) ?? []];

        private JsonElement As(JsonValueKind kind, string expected) => Json.ValueKind == kind ? Json : throw Damaged(Path, $"{expected} is expected");
    }
}
