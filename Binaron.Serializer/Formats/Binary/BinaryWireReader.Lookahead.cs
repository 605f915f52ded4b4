using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

// Looking at a later member of an object. It changes nothing, so it gives up at the frame's end and where a shape is defined.
internal ref partial struct BinaryWireReader
{
    public readonly int PeekMember(int index, out Scalar value)
    {
        value = default;
        ReadOnlySpan<byte> frame = Frame;
        int at = 0;
        ParsePrefixes(ref at);
        at += TokenTally.SizeOf(frame[at..]);

        // Inside a container that has an end mark, only the marks matter.
        for (long left = index, open = 0; left + open > 0;)
        {
            if (at >= frame.Length || TokenTally.SizeOf(frame[at..]) is not (> 0 and int size) || PartsOf(frame[at..]) is not (>= 0 and long parts))
            {
                return at;
            }

            left += open == 0 ? parts - 1 : 0;
            open += frame[at] switch { Tag.NamedObject or Tag.OpenSequence => 1, Tag.End => -1, _ => 0 };
            at += size;
        }

        value = at < frame.Length ? PeekScalar(frame[at..]) : default;
        return at;
    }

    /// <summary>How many values follow a token as parts of it, or -1 if that is not known.</summary>
    private readonly long PartsOf(ReadOnlySpan<byte> token)
    {
        int size = 1;
        return token[0] switch
        {
            >= Tag.NearShape and < Tag.FarShape => _shapes.Find(token[0] - Tag.NearShape)?.Names.Length ?? -1,
            >= Tag.FarShape and < Tag.ShortSequence => (token.Length > 1 ? _shapes.Find(FarNumber(token)) : null)?.Names.Length ?? -1,
            >= Tag.ShortSequence and < Tag.Int32 => token[0] - Tag.ShortSequence,
            Tag.Sequence => Math.Min(Count.Read(token, ref size), Framing.LargestFrame),
            Tag.Map => 2 * Math.Min(Count.Read(token, ref size), Framing.LargestFrame),
            Tag.LongString or Tag.BigInteger or Tag.Number => Count.Read(token, ref size) == StringToken.Parse(token[size..]).Length ? 1 : -1,
            Tag.Shared or Tag.Comparer => 1,
            Tag.Identifier => 2,
            Tag.Shape => -1,
            _ => 0,
        };
    }

    private readonly Scalar PeekScalar(ReadOnlySpan<byte> token)
    {
        int size = 1;
        if (token[0] == Tag.StringReference)
        {
            return Count.Read(token, ref size) is >= 0 and long number && number < Saved.Strings.Count ? Scalar.FromString(Saved.Strings[(int)number]) : default;
        }

        if (Tag.IsString(token[0]))
        {
            return StringToken.Parse(token) is { Size: > 0 } text ? Scalar.FromString(text.ToText()) : default;
        }

        return Tag.KindOf(token[0]) == TokenKind.Scalar && token[0] < Tag.Latin1Byte && ScalarTokenReader.Read(token, out Scalar value) > 0 ? value : default;
    }
}
