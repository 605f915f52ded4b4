using System.Globalization;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>
/// Reads dates and times in the ISO 8601 forms that System.Text.Json accepts, in RFC 3339's variants of them, and as <c>/Date(…)/</c>.
/// A result of <see cref="ScalarKind.None"/> means that the text is in no such form.
/// </summary>
internal static class DateText
{
    private const int DateLength = 10;
    private const int MostOffsetMinutes = 14 * 60;

    public static Scalar ParseDate(scoped ReadOnlySpan<char> text, ScalarKind target)
    {
        if (text.StartsWith("/Date(") && text.EndsWith(")/") && target != ScalarKind.DateOnly)
        {
            return ParseMicrosoftDate(text["/Date(".Length..^")/".Length], target);
        }

        if (text.Length < DateLength || !DateOnly.TryParseExact(text[..DateLength], "O", CultureInfo.InvariantCulture, DateTimeStyles.None, out DateOnly date))
        {
            return default;
        }

        text = text[DateLength..];
        if (target == ScalarKind.DateOnly)
        {
            return text.IsEmpty ? Scalar.From(target, date) : default;
        }

        long time = 0;
        if (!text.IsEmpty && !(text[0] is 'T' or 't' or ' ' && TakeTime(ref text, out time)))
        {
            return default;
        }

        var clock = new DateTime((date.DayNumber * TimeSpan.TicksPerDay) + time);
        return text switch
        {
            "" when target == ScalarKind.DateTime => Scalar.From(target, clock),
            "" => AtOffset(clock, TimeZoneInfo.Local.GetUtcOffset(clock), target),
            "Z" or "z" when target == ScalarKind.DateTime => Scalar.From(target, DateTime.SpecifyKind(clock, DateTimeKind.Utc)),
            "Z" or "z" => AtOffset(clock, TimeSpan.Zero, target),
            _ => ParseOffset(text) is { } offset ? AtOffset(clock, offset, target) : default,
        };
    }

    public static Scalar ParseTime(scoped ReadOnlySpan<char> text, ScalarKind target)
    {
        // The base library would take a lone number for days.
        int colon = text.IndexOf(':');
        if (colon < 0 || !TimeSpan.TryParseExact(text, "c", CultureInfo.InvariantCulture, out TimeSpan span))
        {
            return default;
        }

        return target == ScalarKind.TimeSpan ? Scalar.From(target, span)
            : text[..colon].ContainsAny('-', '.') ? default
            : Scalar.From(target, new TimeOnly(span.Ticks));
    }

    /// <summary>A clock time of no kind with its offset, as a local time or as a <see cref="DateTimeOffset"/>.</summary>
    public static Scalar AtOffset(DateTime clock, TimeSpan offset, ScalarKind target)
    {
        // A local time of this machine keeps its ticks, even one that a change of clocks skips or that has no UTC equivalent.
        var local = DateTime.SpecifyKind(clock, DateTimeKind.Local);
        if (target == ScalarKind.DateTime && TimeZoneInfo.Local.GetUtcOffset(local) == offset)
        {
            return Scalar.From(target, local);
        }

        if ((ulong)(clock.Ticks - offset.Ticks) > (ulong)DateTime.MaxValue.Ticks)
        {
            return default;
        }

        var instant = new DateTimeOffset(clock, offset);
        return target == ScalarKind.DateTime ? Scalar.From(target, instant.LocalDateTime) : Scalar.From(target, instant);
    }

    /// <summary>Reads milliseconds since 1970 in UTC, and perhaps the writer's offset, which makes a <see cref="DateTime"/> local.</summary>
    private static Scalar ParseMicrosoftDate(scoped ReadOnlySpan<char> text, ScalarKind target)
    {
        const long Earliest = -62_135_596_800_000, Latest = 253_402_300_799_999;
        int sign = text.LastIndexOfAny('+', '-');
        ReadOnlySpan<char> number = sign > 0 ? text[..sign] : text;
        if (number is not [.., >= '0' and <= '9']
            || !long.TryParse(number, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long milliseconds)
            || milliseconds is < Earliest or > Latest
            || (sign > 0 ? ParseOffset(text[sign..]) : TimeSpan.Zero) is not { } offset)
        {
            return default;
        }

        var instant = DateTimeOffset.FromUnixTimeMilliseconds(milliseconds);
        if (target == ScalarKind.DateTime)
        {
            return Scalar.From(target, sign > 0 ? instant.LocalDateTime : instant.UtcDateTime);
        }

        return (ulong)(instant.Ticks + offset.Ticks) > (ulong)DateTime.MaxValue.Ticks ? default : Scalar.From(target, instant.ToOffset(offset));
    }

    /// <summary>Takes the separator and the time of day. Digits finer than a tick are dropped.</summary>
    private static bool TakeTime(ref ReadOnlySpan<char> text, out long ticks)
    {
        ticks = 0;
        if (!TakeField(ref text, text[0], 23, out int hour) || !TakeField(ref text, ':', 59, out int minute))
        {
            return false;
        }

        bool hasSeconds = TakeField(ref text, ':', 59, out int second);
        ticks = new TimeSpan(hour, minute, second).Ticks;
        if (hasSeconds && text is ['.', >= '0' and <= '9', ..])
        {
            long unit = TimeSpan.TicksPerSecond;
            for (text = text[1..]; text is [>= '0' and <= '9', ..]; text = text[1..])
            {
                unit /= 10;
                ticks += (text[0] - '0') * unit;
            }
        }

        return true;
    }

    private static TimeSpan? ParseOffset(ReadOnlySpan<char> text)
    {
        char sign = text[0];
        if (sign is not ('+' or '-') || !TakeField(ref text, sign, 14, out int hours))
        {
            return null;
        }

        int minutes = text switch
        {
            [] => 0,
            [':', _, _] or [_, _] => TwoDigits(text[^2..]),
            _ => -1,
        };
        int total = (hours * 60) + minutes;
        return minutes is >= 0 and < 60 && total <= MostOffsetMinutes ? TimeSpan.FromMinutes(sign == '-' ? -total : total) : null;
    }

    private static bool TakeField(ref ReadOnlySpan<char> text, char prefix, int most, out int value)
    {
        int found = text.Length >= 3 && text[0] == prefix ? TwoDigits(text[1..]) : -1;
        bool isValid = found >= 0 && found <= most;
        value = isValid ? found : 0;
        text = isValid ? text[3..] : text;
        return isValid;
    }

    private static int TwoDigits(ReadOnlySpan<char> text) =>
        char.IsAsciiDigit(text[0]) && char.IsAsciiDigit(text[1]) ? ((text[0] - '0') * 10) + (text[1] - '0') : -1;
}
