using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Binaron.Serializer.Tests.Specification;

/// <summary>Converts between the golden file's notation and the .NET values that the product writes and reads.</summary>
internal sealed class Notation
{
    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    private readonly List<object> _shared = [];
    private readonly Dictionary<object, int> _met = new(ReferenceEqualityComparer.Instance);

    public static object? Build(JsonNode notation) => new Notation().Value(notation, isShared: false);

    /// <summary>A text that is equal for equal graphs. All sequences look alike in it, as they do to an untyped read.</summary>
    public static string Describe(object? value) => new Notation().Text(value);

    private static object Scalar(string type, string text) => type switch
    {
        "String" => text,
        "CodeUnits" => string.Concat(text.Split(' ').Select(unit => Scalar("Char", unit))),
        "Char" => (char)Convert.ToUInt16(text, 16),
        "Half" => BitConverter.UInt16BitsToHalf(Convert.ToUInt16(text, 16)),
        "Single" => BitConverter.UInt32BitsToSingle(Convert.ToUInt32(text, 16)),
        "Double" => BitConverter.UInt64BitsToDouble(Convert.ToUInt64(text, 16)),
        "Int128" => Int128.Parse(text, Invariant),
        "UInt128" => UInt128.Parse(text, Invariant),
        "BigInteger" => BigInteger.Parse(text, Invariant),
        "Number" => JsonElement.Parse(text),
        "DateTime" => Unsafe.BitCast<long, DateTime>(Field(text, 0) | (Field(text, 1) << 62)),
        "LocalDateTime" => Local((DateTime)Scalar("DateTime", text), TimeSpan.FromMinutes(Field(text, 2))),
        "DateTimeOffset" => new DateTimeOffset(Field(text, 0), TimeSpan.Zero).ToOffset(TimeSpan.FromMinutes(Field(text, 1))),
        "TimeSpan" => new TimeSpan(Field(text, 0)),
        "TimeOnly" => new TimeOnly(Field(text, 0)),
        "DateOnly" => DateOnly.FromDayNumber((int)Field(text, 0)),
        "Guid" => Guid.Parse(text),
        _ => Convert.ChangeType(text, Type.GetType("System." + type)!, Invariant),
    };

    private static DateTime Local(DateTime clock, TimeSpan offset) =>
        TimeZoneInfo.Local.GetUtcOffset(clock) == offset
            ? clock
            : new DateTime(Math.Clamp(clock.Ticks - offset.Ticks, 0, DateTime.MaxValue.Ticks), DateTimeKind.Utc).ToLocalTime();

    private static long Field(string text, int index) => long.Parse(text.Split(' ')[index], Invariant);

    private static string ScalarText(object value) => value switch
    {
        string text => ReferenceReader.StringOf(text).ToJsonString(),
        char unit => $"{(int)unit}",
        Half number => $"{BitConverter.HalfToUInt16Bits(number):X}",
        float number => $"{BitConverter.SingleToUInt32Bits(number):X}",
        double number => $"{BitConverter.DoubleToUInt64Bits(number):X}",
        decimal number => string.Join(' ', decimal.GetBits(number)),
        DateTime time => $"{Unsafe.BitCast<DateTime, long>(time):X}",
        DateTimeOffset or TimeOnly => ((IFormattable)value).ToString("O", Invariant),
        _ => Convert.ToString(value, Invariant)!,
    };

    private object? Value(JsonNode node, bool isShared)
    {
        string type = (string)node[0]!;
        switch (type)
        {
            case "Null":
                return null;
            case "Shared":
                return Value(node[1]!, isShared: true);
            case "Reference":
                return _shared[(int)Field((string)node[1]!, 0) - 1];
            case "Identified":
                Identified identified = Begin(new Identified { Identifier = Child(node[1]) }, isShared);
                identified.X = Child(node[2]![1]!.AsArray().Single()![1]);
                return identified;
            case "Object":
                Dictionary<string, object?> members = Begin(new Dictionary<string, object?>(), isShared);
                node[1]!.AsArray().ToList().ForEach(member => members.Add((string)Child(member![0])!, Child(member[1])));
                return members;
            case "Map":
                Dictionary<object, object?> map = Begin(new Dictionary<object, object?>(), isShared);
                node[1]!.AsArray().ToList().ForEach(entry => map.Add(Child(entry![0])!, Child(entry[1])));
                return map;
            case "Compared":
                return Value(node[2]!, isShared);
            case "Sequence" or "Rows":
                return Fill(typeof(object), node[1]!.AsArray(), Child, isShared);
            case "RawArray":
                string kind = (string)node[1]!;
                return Fill(Type.GetType("System." + kind)!, node[2]!.AsArray(), text => Scalar(kind, (string)text!), isShared);
            default:
                return Scalar(type, (string)node[1]!);
        }
    }

    private object? Child(JsonNode? node) => Value(node!, isShared: false);

    private Array Fill(Type type, JsonArray elements, Func<JsonNode?, object?> build, bool isShared)
    {
        Array array = Begin(Array.CreateInstance(type, elements.Count), isShared);
        for (int i = 0; i < elements.Count; i++)
        {
            array.SetValue(build(elements[i]), i);
        }

        return array;
    }

    private T Begin<T>(T container, bool isShared)
        where T : class
    {
        if (isShared)
        {
            _shared.Add(container);
        }

        return container;
    }

    private string Text(object? value)
    {
        if (value is null or string or ValueType)
        {
            return value is null ? "null" : $"{value.GetType().Name} {ScalarText(value)}";
        }

        // An empty sequence has no identity: the runtime shares empty arrays.
        bool isEmptySequence = value is IEnumerable items and not (IDictionary or IDictionary<string, object?>) && !items.Cast<object?>().Any();
        if (!isEmptySequence && !_met.TryAdd(value, _met.Count))
        {
            return $"#{_met[value]}";
        }

        return value switch
        {
            Identified identified => $"<{Text(identified.Identifier)}>{{{Text(identified.X)}}}",
            IDictionary<string, object?> members => $"{{{string.Join(", ", members.Select(member => $"{ScalarText(member.Key)}: {Text(member.Value)}"))}}}",
            IDictionary map => $"({string.Join(", ", map.Keys.Cast<object>().Select(key => $"{Text(key)}: {Text(map[key])}"))})",
            _ => $"[{string.Join(", ", ((IEnumerable)value).Cast<object?>().Select(Text))}]",
        };
    }

    /// <summary>Stands for every identified object in the golden file, each of which has the one member <c>X</c>.</summary>
    public sealed class Identified
    {
        [IgnoreDataMember]
        public object? Identifier { get; set; }

        public object? X { get; set; }

        /// <summary>A union's case has this member in its place.</summary>
        [System.Text.Json.Serialization.JsonPropertyName("$value")]
        public object? Held
        {
            set => X = value;
        }
    }
}
