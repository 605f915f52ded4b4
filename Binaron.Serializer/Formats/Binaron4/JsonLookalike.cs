namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>Tells JSON from a version 4 message, four of whose tags are a tab, a line feed, a space and a quotation mark.</summary>
internal static class JsonLookalike
{
    private const int ShortestWithMarker = 3;
    private const int ShortestWithCount = 5;

    /// <summary>A count spelled by four characters is over 150 million, so a message that has one is longer than this.</summary>
    private const int Sample = 64;

    /// <summary>How many of the first bytes decide it. A sound message that starts with <paramref name="start"/> has that many.</summary>
    public static int BytesWanted(ReadOnlySpan<byte> start) => start switch
    {
        [] => 1,
        [(byte)Binaron4Tag.CustomObject or (byte)Binaron4Tag.HEnumerable, ..] => ShortestWithMarker,
        [(byte)Binaron4Tag.Dictionary or (byte)Binaron4Tag.List, ..] =>
            start.Length >= ShortestWithCount && IsText(start[..ShortestWithCount]) ? Sample : ShortestWithCount,
        _ => 0,
    };

    public static bool IsJson(ReadOnlySpan<byte> start)
    {
        int wanted = BytesWanted(start);
        ReadOnlySpan<byte> sample = start[..Math.Min(wanted, start.Length)];
        return wanted > 0
            && IsText(sample)
            && (sample.TrimStart(" \t\r\n"u8) is [byte first, ..] ? "{[\"-0123456789tfn"u8.Contains(first) : sample.Length == wanted);
    }

    private static bool IsText(ReadOnlySpan<byte> bytes) => !bytes.ContainsAnyInRange<byte>(0, 8) && !bytes.ContainsAnyInRange<byte>(14, 31) && !bytes.ContainsAny<byte>(11, 12);
}
