using System.Globalization;
using System.Numerics;
using System.Text;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using static Binaron.Serializer.Tests.Specification.ReferenceFrames;

namespace Binaron.Serializer.Tests.Specification;

/// <summary>
/// A version 5 reader that follows BinaryObjectNotation.md and shares nothing with the product, so that the two check each
/// other and the text. It gives values in the notation of the golden file, and refuses with <see cref="InvalidDataException"/>.
/// </summary>
internal sealed partial class ReferenceReader(byte[] message)
{
    private const long LastTick = 3_155_378_975_999_999_999;

    private static readonly string[] Kinds =
    [
        "", "Boolean", "Char", "SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Int128", "UInt128",
        "Half", "Single", "Double", "Decimal", "DateTime", "TimeSpan", "DateOnly", "TimeOnly", "Guid",
    ];

    private static readonly int[] KindsOfTagsFromD0 = [3, 4, 5, 6, 11, 12, 13, 14, 15, 2, 17, 18, 19, 20, 21];

    private readonly ReferenceFrames _input = new(message);
    private readonly List<List<string>> _shapes = [];
    private readonly List<string> _strings = [];
    private int _containers;

    /// <summary>The tags that have been read.</summary>
    public HashSet<byte> Tags { get; } = [];

    public int FrameCount => _input.FrameCount;

    public JsonNode Read()
    {
        JsonNode value = Value(NextTag());
        Require(_input.IsAtEnd, "bytes after the value");
        return value;
    }

    public static JsonArray StringOf(string text) =>
        Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text)) == text
            ? Scalar("String", text)
            : Scalar("CodeUnits", string.Join(' ', text.Select(unit => Hex(unit, 2))));

    private static JsonArray Scalar(string type, object text) => new(type, Convert.ToString(text, CultureInfo.InvariantCulture));

    private static string Hex(UInt128 value, int size) => value.ToString("X" + (2 * size), CultureInfo.InvariantCulture);

    private static bool IsStringToken(byte tag) => tag is (>= 0x40 and <= 0x7F) or (>= 0xE1 and <= 0xE5);

    private static bool IsObject(byte tag) => tag is (>= 0x80 and <= 0x9F) or 0xEA or 0xEB;

    private static string Within(Int128 value, long least, long most)
    {
        Require(value >= least && value <= most, "out of range");
        return value.ToString(CultureInfo.InvariantCulture);
    }

    private static string DecimalText(bool isNegative, int scale, UInt128 magnitude)
    {
        Require(scale <= 28, "a scale above 28");
        string digits = magnitude.ToString(CultureInfo.InvariantCulture).PadLeft(scale + 1, '0');
        return (isNegative ? "-" : "") + (scale == 0 ? digits : digits.Insert(digits.Length - scale, "."));
    }

    private static JsonArray ObjectOf(OrderedDictionary<string, JsonNode> members) =>
        new("Object", new JsonArray([.. members.Select(member => new JsonArray(StringOf(member.Key), member.Value))]));

    [GeneratedRegex(@"\A-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?\z")]
    private static partial Regex JsonNumber();

    private byte NextTag()
    {
        _input.BeginToken();
        return TagInFrame();
    }

    private byte TagInFrame()
    {
        byte tag = _input.Byte();
        Tags.Add(tag);
        return tag;
    }

    private JsonArray Value(byte tag) => tag switch
    {
        <= 0x2F => Scalar("Int32", tag),
        <= 0x3F => Scalar("Int64", tag - 0x30),
        <= 0x7F or (>= 0xE1 and <= 0xE7) => StringOf(StringValue(tag)),
        <= 0x8F => Shaped(tag - 0x80),
        <= 0x9F => Shaped(((tag - 0x90) * 256) + _input.Byte()),
        <= 0xAF => Sequence(tag - 0xA0),
        <= 0xB3 => Scalar("Int32", _input.Signed(tag - 0xAF)),
        <= 0xB7 => Scalar("UInt32", _input.Unsigned(tag - 0xB3)),
        <= 0xBF => Scalar("Int64", _input.Signed(tag - 0xB7)),
        <= 0xC7 => Scalar("UInt64", _input.Unsigned(tag - 0xBF)),
        0xC8 => new JsonArray("Null"),
        0xCA or 0xCB => Scalar("Boolean", tag == 0xCB ? "true" : "false"),
        >= 0xCC and <= 0xCE => TaggedDecimal(4 * (tag - 0xCC)),
        0xCF => LocalTime(),
        >= 0xD0 and <= 0xDE => Scalar(Kinds[KindsOfTagsFromD0[tag - 0xD0]], Raw(KindsOfTagsFromD0[tag - 0xD0])),
        0xDF => Moment(_input.Signed(8), 0),
        0xE0 => Moment(_input.Signed(8), _input.Signed(2)),
        0xE8 => BigIntegerOf(Parts(isIdentifier: false)),
        0xE9 => Number(),
        0xEA => Shaped(DefineShape()),
        0xEB => Named(),
        0xEC => Sequence(_input.Count()),
        0xED => OpenSequence(),
        0xEE => RawArray(),
        0xEF => Map(_input.Count()),
        0xF1 => Identified(),
        0xF2 => Shared(),
        0xF3 => Scalar("Reference", Within(_input.Count(), 1, _containers)),
        0xF4 => Rows(),
        0xF5 => Compared(),
        _ => throw new InvalidDataException($"the tag {tag:X2} in place of a value"),
    };

    private JsonArray TaggedDecimal(int whole)
    {
        byte head = _input.Byte();
        return Scalar("Decimal", DecimalText(head >= 0x80, head & 0x1F, _input.Unsigned(whole + ((head >> 5) & 3) + 1)));
    }

    private static JsonArray Moment(Int128 ticks, Int128 minutes)
    {
        Within(ticks + (minutes * 600_000_000), 0, LastTick);
        return Scalar("DateTimeOffset", $"{Within(ticks, 0, LastTick)} {Within(minutes, -840, 840)}");
    }

    private string Raw(int kind) => kind switch
    {
        1 => Within(_input.Byte(), 0, 1) == "1" ? "true" : "false",
        2 or 13 => Hex(_input.Unsigned(2), 2),
        3 or 5 or 7 or 9 or 11 => _input.Signed(1 << ((kind - 3) / 2)).ToString(CultureInfo.InvariantCulture),
        4 or 6 or 8 or 10 or 12 => _input.Unsigned(1 << ((kind - 4) / 2)).ToString(CultureInfo.InvariantCulture),
        14 => Hex(_input.Unsigned(4), 4),
        15 => Hex(_input.Unsigned(8), 8),
        16 => RawDecimal(),
        17 => RawDateTime((ulong)_input.Unsigned(8)),
        18 => Within(_input.Signed(8), long.MinValue, long.MaxValue),
        19 => Within(_input.Signed(4), 0, 3_652_058),
        20 => Within(_input.Signed(8), 0, 863_999_999_999),
        _ => string.Join('-', Hex(_input.Unsigned(4), 4), Hex(_input.Unsigned(2), 2), Hex(_input.Unsigned(2), 2),
            Convert.ToHexString(_input.Take(2).Span), Convert.ToHexString(_input.Take(6).Span)).ToLowerInvariant(),
    };

    private static string RawDateTime(ulong bits) => $"{Within(bits & ((1UL << 62) - 1), 0, LastTick)} {bits >> 62}";

    private string RawDecimal()
    {
        Require(_input.Unsigned(2) == 0, "a decimal's unused bits");
        (byte scale, byte sign) = (_input.Byte(), _input.Byte());
        Require(sign is 0 or 0x80, "a decimal's sign");
        return DecimalText(sign != 0, scale, (_input.Unsigned(4) << 64) | _input.Unsigned(8));
    }

    private JsonArray RawArray()
    {
        byte head = _input.Byte();
        int kind = head & 31;
        Require(kind is >= 1 and <= 21, "an unknown kind");
        JsonArray elements = [];
        for (long left = head >> 5 == 7 ? _input.Count() : head >> 5; left > 0; left--)
        {
            _input.BeginToken();
            elements.Add((JsonNode)Raw(kind));
        }

        return new("RawArray", Kinds[kind], elements);
    }

    private string StringToken(byte tag)
    {
        Require(IsStringToken(tag), "not a string token");
        int length = tag <= 0x7F ? tag - 0x40 : (int)_input.Unsigned(tag is 0xE1 or 0xE3 ? 1 : 2);
        if (tag == 0xE5)
        {
            ReadOnlySpan<byte> bytes = _input.Take(length).Span;
            Require(System.Text.Unicode.Utf8.IsValid(bytes), "ill-formed UTF-8");
            return Encoding.UTF8.GetString(bytes);
        }

        char[] units = new char[length];
        for (int i = 0; i < length; i++)
        {
            units[i] = (char)_input.Unsigned(tag is 0xE3 or 0xE4 ? 2 : 1);
        }

        return new string(units);
    }

    private string StringValue(byte tag)
    {
        if (tag == 0xE6)
        {
            long number = _input.Count();
            Require(number < _strings.Count, "a string that has no number yet");
            return _strings[(int)number];
        }

        if (tag == 0xE7)
        {
            return Parts(isIdentifier: false);
        }

        string text = StringToken(tag);
        if ((_input.Flags & 2) != 0 && text.Length is >= 3 and <= 256 && _strings.Count < 65_536)
        {
            _strings.Add(text);
        }

        return text;
    }

    private string Parts(bool isIdentifier)
    {
        long length = _input.Count();
        Require(length > 0, "a value in parts of no length");
        var text = new StringBuilder(StringToken(isIdentifier ? TagInFrame() : NextTag()));
        while (text.Length < length && !isIdentifier)
        {
            text.Append(StringToken(NextTag()));
        }

        Require(text.Length == length, "parts of another length");
        return text.ToString();
    }

    private static JsonArray BigIntegerOf(string bytes)
    {
        Require(bytes.All(unit => unit <= 0xFF), "a code unit above FF");
        return Scalar("BigInteger", new BigInteger(Encoding.Latin1.GetBytes(bytes)));
    }

    private JsonArray Number()
    {
        string text = Parts(isIdentifier: false);
        Require(JsonNumber().IsMatch(text), "not a JSON number");
        return Scalar("Number", text);
    }

    private int DefineShape()
    {
        long size = _input.Count();
        long end = _input.LeftInFrame - size;
        List<string> names = [];
        while (_input.LeftInFrame > end)
        {
            names.Add(StringToken(TagInFrame()));
        }

        Require(_input.LeftInFrame == end, "a name that overruns its shape");
        _shapes.Add(names);
        return _shapes.Count - 1;
    }

    private JsonArray Shaped(int number)
    {
        Require(number < _shapes.Count, "a shape that is not defined");
        OrderedDictionary<string, JsonNode> members = [];
        foreach (string name in _shapes[number])
        {
            if (NextTag() is not 0xC9 and byte tag)
            {
                members[name] = Value(tag);
            }
        }

        return ObjectOf(members);
    }

    private JsonArray Named()
    {
        OrderedDictionary<string, JsonNode> members = [];
        while (NextTag() is not 0xF0 and byte tag)
        {
            members[StringValue(tag)] = Value(NextTag());
        }

        return ObjectOf(members);
    }

    private JsonArray Sequence(long count)
    {
        JsonArray elements = [];
        while (elements.Count < count)
        {
            elements.Add(Value(NextTag()));
        }

        return new("Sequence", elements);
    }

    private JsonArray OpenSequence()
    {
        JsonArray elements = [];
        while (NextTag() is not 0xF0 and byte tag)
        {
            elements.Add(Value(tag));
        }

        return new("Sequence", elements);
    }

    private JsonArray Map(long count)
    {
        JsonArray entries = [];
        while (entries.Count < count)
        {
            entries.Add(new JsonArray(Value(NextTag()), Value(NextTag())));
        }

        // The framework's equality of boxed scalars is the one that the text describes.
        object?[] keys = [.. entries.Select(entry => entry![0]!).Where(key => key.AsArray()[^1] is JsonValue && (string)key[0]! != "Reference").Select(Notation.Build)];
        Require(!keys.Contains(null) && keys.Distinct().Count() == keys.Length, "a null key, or two equal ones");
        return new("Map", entries);
    }

    private JsonArray Identified()
    {
        byte tag = TagInFrame();
        Require(tag is <= 0x7F or (>= 0xB0 and <= 0xC7) or (>= 0xCA and <= 0xE5) or 0xE8, "not an identifier");
        JsonArray identifier = IsStringToken(tag) ? StringOf(StringToken(tag)) : tag == 0xE8 ? BigIntegerOf(Parts(isIdentifier: true)) : Value(tag);
        tag = TagInFrame();
        Require(IsObject(tag), "an identifier without an object");
        return new("Identified", identifier, Value(tag));
    }

    private JsonArray Shared()
    {
        Require((_input.Flags & 1) != 0, "a shared container without the flag");
        _containers++;
        byte tag = TagInFrame();
        Require(IsContainer(tag) || tag is 0xF1 or 0xF5, "a prefix without a container");
        return new("Shared", Value(tag));
    }
}
