using System.IO.Compression;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binary;
using Microsoft.Win32.SafeHandles;

namespace Binaron.Serializer.Log;

/// <summary>Tells a file's batches, its torn tail and its damage apart by their frames, in constant memory and with no type.</summary>
internal sealed class LogScanner(SafeFileHandle file)
{
    private const int LargestFrame = Checksums.PayloadAt + Framing.LargestFrame;

    /// <summary>The second byte of a raw array of bytes whose count follows.</summary>
    private const byte ManyBytes = (int)ScalarKind.Byte | (Tag.RawCountFollows << 5);

    private readonly byte[] _window = GC.AllocateUninitializedArray<byte>(2 * LargestFrame);
    private long _windowStart;
    private int _windowLength;
    private long? _dataEnd;

    private enum Verdict : byte
    {
        Sound,

        /// <summary>It fails no test as far as it goes.</summary>
        Cut,
        Broken,
    }

    /// <summary>The file's length when the scanner was made. What is appended later is not seen.</summary>
    public long Length { get; } = RandomAccess.GetLength(file);

    /// <summary>Where the file ends without the zeros at its end.</summary>
    private long DataEnd => _dataEnd ??= FindDataEnd();

    /// <summary>The stretch that begins where a batch should.</summary>
    public Stretch At(long start)
    {
        if (start >= Length)
        {
            return new(StretchKind.End, start, start);
        }

        if (Check(start, Length, out long soundEnd) == Verdict.Sound)
        {
            return new(MayBeSequence(start, soundEnd) ? StretchKind.Batch : StretchKind.OtherMessage, start, soundEnd);
        }

        long next = FindSound(start, soundEnd);
        if (next < Length || Check(start, DataEnd, out _) == Verdict.Broken)
        {
            return new(StretchKind.Damage, start, next);
        }

        return new(MayBeSequence(start, DataEnd) ? StretchKind.TornTail : StretchKind.OtherMessage, start, Length);
    }

    /// <summary>The error for a stretch that is neither a batch nor a torn tail.</summary>
    public BinaronException Refusal(string path, Stretch stretch)
    {
        bool hasNoBatch = stretch is { Start: 0, Kind: StretchKind.OtherMessage } || (stretch.Start == 0 && stretch.End == Length && Read(0, 1) is not [Framing.Checked]);
        string what = stretch.Kind == StretchKind.Damage ? "are not a sound batch" : "are a message that is not a batch of records";
        string text = hasNoBatch
            ? $"The file '{path}' is not a log: at offset 0 there is no sequence with checksums. If it was one, it is damaged."
            : $"The log '{path}' is damaged at offset {stretch.Start}: the {stretch.End - stretch.Start} bytes from there {what}. The command 'binaron salvage' copies the batches around them to a new log.";
        return new BinaronException(text) { Kind = BinaronErrorKind.Malformed, Path = "$", Offset = stretch.Start };
    }

    /// <summary>The file's bytes from <paramref name="offset"/>, until the next call. There are fewer than asked for only at the end.</summary>
    /// <param name="offset">Where they begin.</param>
    /// <param name="count">How many are wanted. More than a frame's worth gives a frame's worth.</param>
    public ReadOnlySpan<byte> Read(long offset, long count)
    {
        int wanted = (int)Math.Clamp(Math.Min(count, Length - offset), 0, LargestFrame);
        if (offset < _windowStart || offset + wanted > _windowStart + _windowLength)
        {
            (_windowStart, _windowLength) = (offset, 0);
            for (int read = -1; read != 0 && _windowLength < wanted; _windowLength += read)
            {
                read = RandomAccess.Read(file, _window.AsSpan(_windowLength), offset + _windowLength);
            }
        }

        int at = (int)(offset - _windowStart);
        return _window.AsSpan(at, Math.Min(wanted, _windowLength - at));
    }

    /// <summary>Tests a message as if the file ended at <paramref name="limit"/>, and finds where its sound frames end.</summary>
    private Verdict Check(long start, long limit, out long soundEnd)
    {
        soundEnd = start;
        ReadOnlySpan<byte> header = Read(start, Math.Min(Framing.FlaggedLength, limit - start));
        if (header is not [Framing.Checked, var flags])
        {
            return header is [] or [Framing.Checked] ? Verdict.Cut : Verdict.Broken;
        }

        // A later release's flags are no damage if the checksums hold, but nothing else shows that they begin a batch.
        Verdict ifCut = flags <= Framing.KnownFlags ? Verdict.Cut : Verdict.Broken;
        uint sum = Checksums.Start(flags);
        for (long at = start + Framing.FlaggedLength; ; at = soundEnd)
        {
            ReadOnlySpan<byte> frame = Read(at, Math.Min(Checksums.SumAt, limit - at));
            if (frame.Length < Checksums.SumAt)
            {
                return ifCut;
            }

            if (!Checksums.HasSoundLength(frame))
            {
                return Verdict.Broken;
            }

            int size = Checksums.PayloadAt + Framing.LengthOf(frame);
            frame = Read(at, Math.Min(size, limit - at));
            if (frame.Length < size)
            {
                return ifCut;
            }

            if (!Checksums.Holds(frame, ref sum))
            {
                return Verdict.Broken;
            }

            soundEnd = at + size;
            if (Framing.IsLast(frame))
            {
                return Verdict.Sound;
            }
        }
    }

    /// <summary>
    /// Finds the first sound message after the sound frames of one that is not, or else gives the file's length. A record
    /// may hold a message as its data, so one that lies both in the claimed frames and in an array of bytes does not count.
    /// </summary>
    private long FindSound(long start, long soundEnd)
    {
        long claimedEnd = FindClaimedEnd(start);
        long arrayEnd = 0;
        for (long at = start + 1; (at = FindNext(at)) < Length; at++)
        {
            ReadOnlySpan<byte> bytes = Read(at, 2 + Count.LongestCount);
            if (bytes is [Tag.RawArray, ManyBytes, ..] && at < claimedEnd)
            {
                int size = 2;
                long count = Math.Min(Count.Read(bytes, ref size), claimedEnd - at);
                long frames = (count / Framing.FullFrame) + (at < soundEnd ? 1 : 0);
                arrayEnd = Math.Max(arrayEnd, Math.Min(claimedEnd, at + size + count + (frames * Checksums.PayloadAt)));
            }
            else if (at >= soundEnd && Check(at, Length, out long end) == Verdict.Sound && end > arrayEnd)
            {
                return at;
            }
        }

        return Length;
    }

    /// <summary>The next byte that may begin a message or a raw array.</summary>
    private long FindNext(long offset)
    {
        for (ReadOnlySpan<byte> bytes; !(bytes = Read(offset, Framing.FullFrame)).IsEmpty; offset += bytes.Length)
        {
            if (bytes.IndexOfAny(Framing.Checked, (byte)Tag.RawArray) is >= 0 and int index)
            {
                return offset + index;
            }
        }

        return Length;
    }

    /// <summary>Where a message ends by its frames' lengths, as far as they pass their checks.</summary>
    private long FindClaimedEnd(long start)
    {
        long at = start + Framing.FlaggedLength;
        for (bool isLast = false; !isLast && Read(at, Checksums.SumAt) is { Length: Checksums.SumAt } frame && Checksums.HasSoundLength(frame);)
        {
            isLast = Framing.IsLast(frame);
            at += Checksums.PayloadAt + Framing.LengthOf(frame);
        }

        return at;
    }

    private long FindDataEnd()
    {
        for (long end = Length; end > 0; end -= LargestFrame)
        {
            long start = Math.Max(0, end - LargestFrame);
            if (Read(start, end - start).LastIndexOfAnyExcept((byte)0) is >= 0 and int index)
            {
                return start + index + 1;
            }
        }

        return 0;
    }

    /// <summary>False if the message's first frame shows that its value is something else.</summary>
    private bool MayBeSequence(long start, long limit)
    {
        const int FirstPayload = Framing.FlaggedLength + Checksums.PayloadAt;
        ReadOnlySpan<byte> message = Read(start, limit - start);
        if (message.Length <= FirstPayload || message[1] > Framing.KnownFlags)
        {
            return true;
        }

        ReadOnlySpan<byte> payload = message[FirstPayload..];
        payload = payload[..Math.Min(payload.Length, Framing.LengthOf(message[Framing.FlaggedLength..]))];
        payload = (message[1] & Framing.IsCompressed) == 0 ? payload : ExpandBeginning(payload);
        return payload.TrimStart((byte)Tag.Shared) is [] or [(>= Tag.ShortSequence and < Tag.ShortSequence + Tag.ShortSequenceCount)
            or Tag.Sequence or Tag.OpenSequence or Tag.RawArray or Tag.Rows or Tag.Comparer, ..];
    }

    /// <summary>The first two bytes of the first inner frame's payload, or as many as can be had.</summary>
    private static ReadOnlySpan<byte> ExpandBeginning(ReadOnlySpan<byte> packed)
    {
        const int Enough = 512;
        byte[] frame = new byte[Framing.HeaderLength + 2];
        try
        {
            using var inflater = new DeflateStream(new MemoryStream(packed[..Math.Min(packed.Length, Enough)].ToArray()), CompressionMode.Decompress);
            int count = inflater.ReadAtLeast(frame, frame.Length, throwOnEndOfStream: false) - Framing.HeaderLength;
            return frame.AsSpan(Framing.HeaderLength, Math.Clamp(count, 0, Framing.LengthOf(frame)));
        }
        catch (InvalidDataException)
        {
            return default;
        }
    }
}
