using System.Dynamic;
using System.Globalization;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>Spells the result of an untyped read, with every type and bit in it.</summary>
internal static class Untyped
{
    /// <summary>With <paramref name="loosely"/>, the order of members and the type of a sequence make no difference.</summary>
    public static string Render(object? value, bool loosely = false)
    {
        return value switch
        {
            null => "null",
            bool flag => flag ? "Boolean(true)" : "Boolean(false)",
            float number when float.IsNaN(number) => $"Single(NaN:0x{BitConverter.SingleToUInt32Bits(number):X8})",
            double number when double.IsNaN(number) => $"Double(NaN:0x{BitConverter.DoubleToUInt64Bits(number):X16})",
            decimal number => $"Decimal({(decimal.IsNegative(number) ? "-" : "")}{Math.Abs(number).ToString(CultureInfo.InvariantCulture)})",
            char unit => $"Char(U+{(int)unit:X4})",
            string text => $"String({Quote(text)})",
            DateTime time => $"DateTime({time:O})",
            ExpandoObject members => Group("Expando", Arrange(members.Select(member => $"{Name(member.Key)}:{Inner(member.Value)}"))),
            object[] items when items.GetType() == typeof(object[]) => Group(loosely ? "List" : "Object[]", items.Select(Inner)),
            List<object> items => Group("List", items.Select(Inner)),
            Dictionary<object, object> map => Group("Dictionary", map.Select(entry => $"{Inner(entry.Key)}=>{Inner(entry.Value)}")),
            _ => string.Create(CultureInfo.InvariantCulture, $"{value.GetType().Name}({value})"),
        };

        string Inner(object? item) => Render(item, loosely);

        IEnumerable<string> Arrange(IEnumerable<string> members) => loosely ? members.Order(StringComparer.Ordinal) : members;
    }

    private static string Group(string kind, IEnumerable<string> items) => $"{kind}{{{string.Join(',', items)}}}";

    private static string Name(string name) => name.Length > 0 && name.All(c => char.IsAsciiLetterOrDigit(c) || c == '_') ? name : Quote(name);

    private static string Quote(string text) =>
        $"\"{string.Concat(text.Select(c => c is '"' or '\\' ? $"\\{c}" : c is < ' ' or > '~' ? $"\\u{(int)c:X4}" : c.ToString()))}\"";
}
