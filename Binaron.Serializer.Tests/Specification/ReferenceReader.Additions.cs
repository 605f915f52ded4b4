using System.Text;
using System.Text.Json.Nodes;
using static Binaron.Serializer.Tests.Specification.ReferenceFrames;

namespace Binaron.Serializer.Tests.Specification;

// Local times, string comparers and packed rows.
internal sealed partial class ReferenceReader
{
    private static bool IsContainer(byte tag) => IsObject(tag) || tag is (>= 0xA0 and <= 0xAF) or (>= 0xEC and <= 0xEF) or 0xF4;

    private JsonArray LocalTime()
    {
        ulong bits = (ulong)_input.Unsigned(8);
        Require(bits >> 62 >= 2, "a local time of another kind");
        return Scalar("LocalDateTime", $"{RawDateTime(bits)} {Within(_input.Signed(2), -840, 840)}");
    }

    private JsonArray Compared()
    {
        string rule = Within(_input.Byte(), 0, 2);
        if (rule == "2")
        {
            string options = Within(_input.Byte(), 0, 0x7F);
            string name = Encoding.Latin1.GetString(_input.Take(_input.Byte()).Span);
            Require(name.Length <= 84 && name.All(unit => char.IsAsciiLetterOrDigit(unit) || unit is '-' or '_'), "not a culture's name");
            rule = $"2 {options} {name}".TrimEnd();
        }

        byte tag = TagInFrame();
        Require(IsContainer(tag), "a comparer without a container");
        return new("Compared", rule, Value(tag));
    }

    private JsonArray Rows()
    {
        long count = _input.Count();
        Func<JsonArray> readRow = Layout(_input.Byte(), 1);
        JsonArray rows = [];
        while (rows.Count < count)
        {
            _input.BeginToken();
            rows.Add(readRow());
        }

        return new("Rows", rows);
    }

    private Func<JsonArray> Layout(byte tag, int depth)
    {
        Require(depth <= 4 && IsObject(tag) && tag != 0xEB, "not a layout");
        int number = tag == 0xEA ? DefineShape() : tag <= 0x8F ? tag - 0x80 : ((tag - 0x90) * 256) + _input.Byte();
        Require(number < _shapes.Count && _shapes[number].Count > 0, "a layout without names");
        List<(string Name, Func<JsonArray> Read)> columns = _shapes[number].ConvertAll(name => (name, Column(_input.Byte(), depth)));
        return () =>
        {
            OrderedDictionary<string, JsonNode> members = [];
            columns.ForEach(column => members[column.Name] = column.Read());
            return ObjectOf(members);
        };
    }

    private Func<JsonArray> Column(byte kind, int depth) => kind switch
    {
        >= 1 and <= 21 => () => Scalar(Kinds[kind], Raw(kind)),
        22 => () => Moment(_input.Signed(8), _input.Signed(2)),
        _ => Layout(kind, depth + 1),
    };
}
