using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Counts what unpacked tokens will become, before any of them is read. An unpacked byte may be a letter or a whole object,
/// and the fast paths that read them keep no count.
/// </summary>
internal static class TokenTally
{
    /// <summary>A raw array of fewer elements may be read by a fast path.</summary>
    private const int ShortBlock = 128;

    /// <summary>The size of each scalar or mark whose tag says how long it is; otherwise 0.</summary>
    private static readonly byte[] FixedSizes = [.. Enumerable.Range(0, 256).Select(static tag => (byte)FixedSizeOf(tag))];

    /// <summary>
    /// Counts to the end of the frame, or through the tag of a block whose end only the reader can find, and says how far it came.
    /// Where a token is malformed it gives up, as the reader will.
    /// </summary>
    public static Tally Of(ReadOnlySpan<byte> frame, out int length)
    {
        Tally tally = default;
        byte[] fixedSizes = FixedSizes;
        int at = 0;
        for (int size = 1; size > 0 && at < frame.Length; at += Math.Max(size, 1))
        {
            size = fixedSizes[frame[at]];
            if (size == 0)
            {
                size = Add(frame[at..], ref tally, ShortBlock);
            }
            else if (frame[at] != Tag.Absent)
            {
                tally.Scalars++;
            }
        }

        length = Math.Min(at, frame.Length);
        return tally;
    }

    /// <summary>The size of one token, with a raw array's elements if they are all there; 0 if it is not known.</summary>
    public static int SizeOf(ReadOnlySpan<byte> token)
    {
        Tally unused = default;
        return FixedSizes[token[0]] is > 0 and var size ? size : Add(token, ref unused, token.Length);
    }

    /// <summary>Returns the token's size, or 0 if counting ends with it.</summary>
    private static int Add(ReadOnlySpan<byte> token, ref Tally tally, int shortBlock)
    {
        int tag = token[0];
        if (Tag.IsString(tag))
        {
            int whole = StringToken.Parse(token).Size;
            tally.AddString(whole);
            return whole;
        }

        tally.Containers += Tag.KindOf(tag) is TokenKind.Object or TokenKind.Sequence or TokenKind.Map ? 1 : 0;
        int size = 1;
        switch (tag)
        {
            case < Tag.ShortSequence:
                return tag < Tag.FarShape ? 1 : 2;
            case < Tag.Int32:
                tally.AddItems(tag - Tag.ShortSequence);
                return 1;
            case Tag.Sequence or Tag.Map:
                tally.AddItems(Count.Read(token, ref size));
                return size;
            case Tag.NamedObject or Tag.OpenSequence:
                return 1;
            case Tag.Shape:
                long definition = Count.Read(token, ref size);
                return definition >= 0 && definition <= token.Length - size ? size + (int)definition : 0;
            case Tag.RawArray when token.Length > 1 && (ScalarKind)(token[size++] & 31) is > ScalarKind.None and <= ScalarKind.Guid and var kind:
                long count = token[1] >> 5 < Tag.RawCountFollows ? token[1] >> 5 : Count.Read(token, ref size);
                return count >= 0 && count < shortBlock && size + (count * kind.Width()) <= token.Length ? size + ((int)count * kind.Width()) : 0;
            case Tag.StringReference or Tag.LongString or Tag.BigInteger or Tag.Number or Tag.Reference:
                tally.Scalars++;
                return Count.Read(token, ref size) < 0 ? 0 : size;
            case >= Tag.Decimal and < Tag.LocalDateTime:
                tally.Scalars++;
                return ScalarTokenReader.Read(token, out _);
            default:
                return tag == Tag.Comparer ? ComparerToken.Measure(token) : 0;
        }
    }

    private static int FixedSizeOf(int tag) => tag switch
    {
        Tag.Absent or Tag.End or Tag.Identifier or Tag.Shared => 1,
        Tag.LocalDateTime or Tag.DateTimeOffset => 1 + RawForms.WidthWithOffset,
        Tag.UtcDateTimeOffset => 1 + sizeof(long),
        >= Tag.Fixed and < Tag.UtcDateTimeOffset => 1 + Tag.FixedKinds[tag - Tag.Fixed].Width(),
        _ => Tag.PlainSizeOf(tag),
    };
}
