using System.Globalization;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Binaron.Serializer.Codecs.Values;

/// <summary>The text of the framework types whose own <c>ToString</c> and <c>Parse</c> would lose something, or guess.</summary>
internal static class ValueText
{
    private static readonly DateTime Sample = new(2021, 2, 3, 16, 5, 6);

    /// <summary>An absolute URI made from a Unix path would read back from that path as a relative one.</summary>
    public static string Format(Uri uri) => uri.IsAbsoluteUri && uri.OriginalString.StartsWith('/') ? uri.AbsoluteUri : uri.OriginalString;

    public static string Format(CultureInfo culture)
    {
        var named = new CultureInfo(culture.Name, culture.UseUserOverride);
        return Conventions(culture) == Conventions(named)
            ? culture.Name
            : throw new NotSupportedException("a culture travels as its name, and the formats of this one were changed");
    }

    /// <summary>A zone's identifier if this machine knows it by that, and otherwise all its rules.</summary>
    public static string Format(TimeZoneInfo zone) =>
        IsZoneId(zone.Id) && TimeZoneInfo.TryFindSystemTimeZoneById(zone.Id, out TimeZoneInfo? known) && known.Equals(zone) ? zone.Id : zone.ToSerializedString();

    public static TimeZoneInfo ParseZone(string text) =>
        !IsZoneId(text) ? TimeZoneInfo.FromSerializedString(text)
        : TimeZoneInfo.TryFindSystemTimeZoneById(text, out TimeZoneInfo? zone) ? zone
        : throw new TimeZoneNotFoundException();

    /// <summary>The framework keeps every culture that it is asked for, so made-up names are refused.</summary>
    public static CultureInfo ParseCulture(string name) => name.Length == 0 ? CultureInfo.InvariantCulture : CultureInfo.GetCultureInfo(name, predefinedOnly: true);

    /// <summary>The framework would also take <c>1</c> for 0.0.0.1, and <c>010</c> for 8.</summary>
    public static IPAddress ParseAddress(string text)
    {
        var address = IPAddress.Parse(text);
        return address.AddressFamily != AddressFamily.InterNetwork || address.ToString() == text ? address : throw new FormatException();
    }

    public static IPEndPoint ParseEndPoint(string text)
    {
        var endPoint = IPEndPoint.Parse(text);
        return endPoint.AddressFamily != AddressFamily.InterNetwork || endPoint.ToString() == text ? endPoint : throw new FormatException();
    }

    public static Rune ParseRune(string text) =>
        text.Length > 0 && Rune.TryGetRuneAt(text, 0, out Rune rune) && rune.Utf16SequenceLength == text.Length ? rune : throw new FormatException();

    public static Index ParseIndex(string text)
    {
        bool fromEnd = text.StartsWith('^');
        return new Index(int.Parse(text.AsSpan(fromEnd ? 1 : 0), NumberStyles.None, CultureInfo.InvariantCulture), fromEnd);
    }

    public static Range ParseRange(string text) =>
        text.Split("..", 2) is [string start, string end] ? new Range(ParseIndex(start), ParseIndex(end)) : throw new FormatException();

    /// <summary>An identifier names a file on some systems, so it may not leave the folder of zones.</summary>
    private static bool IsZoneId(string text) =>
        text.Length is > 0 and < 128 && char.IsAsciiLetter(text[0]) && !text.Contains("..", StringComparison.Ordinal)
        && text.All(c => char.IsAsciiLetterOrDigit(c) || "/_+-.() ".Contains(c, StringComparison.Ordinal));

    /// <summary>Samples that show a culture's separators, signs, symbols, patterns and calendar.</summary>
    private static string Conventions(CultureInfo culture) =>
        string.Create(culture, $"{-1234567.891:N}|{-1234567.891:C}|{1234567.891:C}|{-12345.678:P}|{double.NaN}|{Sample:F}|{Sample:g}|{Sample:M}|{Sample:Y}|{culture.DateTimeFormat.FirstDayOfWeek}");
}
