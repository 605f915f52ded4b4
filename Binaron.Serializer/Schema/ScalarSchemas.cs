using System.Globalization;
using System.Text;
using System.Text.Json.Nodes;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Schema;

/// <summary>The JSON Schema of scalars and enums.</summary>
internal static class ScalarSchemas
{
    private const string Clock = "[0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]{1,7})?";

    public static JsonObject Of(ScalarOutline scalar, Type type)
    {
        // The formats date-time and time demand an offset, which these types may lack.
        JsonObject schema = scalar.Kind switch
        {
            _ when scalar.IsQuoted => new() { ["type"] = "string" },
            ScalarKind.Boolean => new() { ["type"] = "boolean" },
            ScalarKind.String => new() { ["type"] = "string" },
            ScalarKind.Char => new() { ["type"] = "string", ["minLength"] = 1, ["maxLength"] = 1 },
            ScalarKind.Guid => new() { ["type"] = "string", ["format"] = "uuid" },
            ScalarKind.DateTimeOffset => new() { ["type"] = "string", ["format"] = "date-time" },
            ScalarKind.DateOnly => new() { ["type"] = "string", ["format"] = "date" },
            ScalarKind.DateTime => new() { ["type"] = "string", ["pattern"] = $"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}T{Clock}(Z|.[0-9]{{2}}:[0-9]{{2}})?$" },
            ScalarKind.TimeOnly => new() { ["type"] = "string", ["pattern"] = $"^{Clock}$" },
            ScalarKind.TimeSpan => new() { ["type"] = "string", ["pattern"] = $"^-?([0-9]{{1,8}}[.])?{Clock}$" },
            ScalarKind.Decimal => new() { ["type"] = "number" },
            ScalarKind.Half or ScalarKind.Single or ScalarKind.Double => new() { ["type"] = new JsonArray("number", "string"), ["pattern"] = "^(NaN|-?Infinity)$" },
            _ => Integer(scalar.Kind),
        };
        schema[Keywords.Scalar] = scalar.Kind.ToString();
        if (scalar.Kind == ScalarKind.String && IsParsed(type))
        {
            schema[Keywords.Parsed] = type.Name;
        }

        return schema;
    }

    /// <summary>A value that is not declared travels too, as its number.</summary>
    public static JsonObject Of(Type type, EnumOutline outline)
    {
        (ScalarKind kind, bool isFlags) = (ScalarKinds.Of(type), type.IsDefined(typeof(FlagsAttribute), false));
        JsonObject values = [], names = [];
        List<string> written = [];
        IEnumerable<(string Name, object Number)> declared = Enum.GetNames(type).Zip(Enum.GetValuesAsUnderlyingType(type).Cast<object>());
        foreach ((string name, object number) in declared.OrderBy(static value => ToDecimal(value.Number)).ThenBy(static value => value.Name, StringComparer.Ordinal))
        {
            string text = outline.NameOf?.Invoke(number) ?? EnumNames.GivenName(type, name) ?? name;
            values[name] = ToDecimal(number);
            written.Add(text);
            if (text != name)
            {
                names[name] = text;
            }
        }

        JsonObject schema = Integer(kind);
        if (outline.NameOf is not null)
        {
            JsonObject text = isFlags ? new() { ["type"] = "string" } : new() { ["enum"] = SchemaWriter.Texts(written.Distinct()) };
            schema = outline.ReadsNumbers ? new() { ["anyOf"] = new JsonArray(text, schema) } : text;
        }

        schema[Keywords.Scalar] = kind.ToString();
        schema[Keywords.Values] = values;
        if (names.Count > 0)
        {
            schema[Keywords.Names] = names;
        }

        return schema.Mark(Keywords.Flags, isFlags).Mark(Keywords.AsNames, outline.NameOf is not null).Mark(Keywords.RefusesNumbers, !outline.ReadsNumbers);
    }

    /// <summary>Whether only some strings are read. What a user's own surrogate accepts is the user's to know.</summary>
    private static bool IsParsed(Type type) =>
        type.Namespace is "System" or "System.Net" or "System.Globalization" or "System.Text" && type != typeof(string) && type != typeof(StringBuilder) && !type.IsGenericType;

    private static decimal ToDecimal(object number) => Convert.ToDecimal(number, CultureInfo.InvariantCulture);

    /// <summary>Few validators have numbers for the bounds of wider types.</summary>
    private static JsonObject Integer(ScalarKind kind) => kind <= ScalarKind.UInt64 && ScalarChanges.RangeOf(kind) is var (least, most)
        ? new() { ["type"] = "integer", ["minimum"] = (decimal)least, ["maximum"] = (decimal)most }
        : new() { ["type"] = "integer" };
}
