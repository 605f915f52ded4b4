using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Encodings.Web;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

internal ref partial struct BinaryWireWriter
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void WriteNull() => WriteTag(Tag.Null);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void WriteAbsent() => WriteTag(Tag.Absent);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly Spot Spot() => new() { At = ref _out.Position };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWrite<T>(T value)
    {
        if (Vectors.Has<T>())
        {
            return TryWriteVector(value);
        }

        Spot spot = Spot();
        return TryWrite(value, ref spot);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWrite<T>(T value, scoped ref Spot spot)
    {
        ref byte target = ref spot.At;
        if (!ScalarTokenWriter.Takes<T>() || !_out.HasRoomAt(ref target))
        {
            return false;
        }

        nuint size = typeof(T) == typeof(DateTime) && LocalTime.IsLocal(Unsafe.BitCast<T, DateTime>(value))
            ? (uint)ScalarTokenWriter.WriteLocalTime(ref target, Unsafe.BitCast<T, DateTime>(value))
            : ScalarTokenWriter.Write(ref target, value);
        spot.At = ref Unsafe.Add(ref target, size);
        _out.MoveTo(ref spot.At);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool WriteString(string value)
    {
        // The slack holds any short string, in any encoding, and none is longer than Latin1.ShortLength.
        nint length = value.Length;
        ref byte target = ref _out.Position;
        if (value.Length >= _at.ShortStrings || !_out.HasRoomAt(ref target))
        {
            return WriteOtherString(value);
        }

        if (!Latin1.TryNarrowShort(ref Unsafe.AsRef(in value.GetPinnableReference()), ref Raw.At(ref target, 1), length))
        {
            return WriteWideString(value);
        }

        target = (byte)(Tag.ShortString + length);
        _out.MoveTo(ref Unsafe.Add(ref target, length + 1));
        return true;
    }

    public static EncodedName EncodeText(string text, JavaScriptEncoder? encoder)
    {
        byte[] token = new byte[StringToken.Room(EncodedName.HeadLength) + OutputCursor.Slack];
        return text.Length < EncodedName.HeadLength ? new(token[..StringToken.Write(ref token[0], text)]) : default;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWriteText(in EncodedName text)
    {
        ref byte target = ref _out.Position;
        if ((uint)(text.Length - 1) >= EncodedName.HeadLength || _at.ShortStrings == 0 || !_out.HasRoomAt(ref target))
        {
            return false;
        }

        Raw.Store(ref target, 0, text.Head);
        _out.MoveTo(ref Unsafe.Add(ref target, (uint)text.Length));
        return true;
    }

    /// <summary>Takes a short string of ASCII that has no escape.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWriteJson(scoped ReadOnlySpan<byte> value)
    {
        if (value is not [(byte)'"', .. var text, _] || text.Length >= _at.ShortStrings || !_out.HasRoom
            || JsonUnescaper.CountPlain(ref MemoryMarshal.GetReference(text), text.Length) != text.Length)
        {
            return false;
        }

        _out.Position = (byte)(Tag.ShortString + text.Length);
        Raw.CopyShort(text, ref Raw.At(ref _out.Position, 1));
        _out.Advance(text.Length + 1);
        return true;
    }

    public bool WriteScalar(scoped in Scalar value, ScalarStyle style)
    {
        switch (value.Kind)
        {
            case ScalarKind.None:
                WriteNull();
                return true;
            case ScalarKind.String when _at.ShortStrings != 0 && value.Chars.Length <= Framing.LongestPart:
                WriteToken(value.Chars);
                return true;
            case ScalarKind.String:
                return WriteString(value.Text);
            case ScalarKind.BigInteger:
                return WriteLong(Tag.BigInteger, Encoding.Latin1.GetString(value.BigInteger.ToByteArray()));
            case ScalarKind.Number:
                return WriteLong(Tag.Number, Encoding.Latin1.GetString(value.Digits));
            default:
                ref byte target = ref Reserve();
                _out.Advance(ScalarTokenWriter.Write(ref target, in value));
                return true;
        }
    }

    public readonly void WriteJson(scoped ReadOnlySpan<byte> value) => throw new NotSupportedException();

    public void WriteName(in EncodedName name) => WriteName(new string(MemoryMarshal.Cast<byte, char>(name.Bytes)));

    public bool WriteName(string name) => WriteString(name);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferParts(WriteContext context, string text, int start) =>
        context.Defer(default, (ref BinaryWireWriter writer) => writer.WriteParts(text, start));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool WriteWideString(string value)
    {
        _out.Advance(StringToken.WriteWide(ref _out.Position, value));
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool WriteOtherString(string value)
    {
        if (value.Length > Framing.LongestPart)
        {
            return WriteLong(Tag.LongString, value);
        }

        if (_at.ShortStrings != 0 || !TryWriteShared(value))
        {
            WriteToken(value);
        }

        return true;
    }

    private bool TryWriteShared(string value)
    {
        if (!Framing.IsShareable(value.Length))
        {
            return false;
        }

        Dictionary<string, int> strings = Saved.Strings;
        if (strings.TryGetValue(value, out int number))
        {
            WriteTag(Tag.StringReference, number);
            return true;
        }

        if (strings.Count < Framing.SharedStrings)
        {
            strings.Add(value, strings.Count);
        }

        return false;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void WriteToken(scoped ReadOnlySpan<char> text)
    {
        ref byte target = ref Reserve(StringToken.Room(text.Length));
        _out.Advance(StringToken.Write(ref target, text));
    }

    private bool WriteLong(int tag, string text)
    {
        _context.IsUnusual |= tag != Tag.LongString && 3L * text.Length > _context.Options.MaxDigits;
        WriteTag(tag, text.Length);
        return WriteParts(text, 0);
    }

    private bool WriteParts(string text, int start)
    {
        while (true)
        {
            int length = Math.Min(text.Length - start, Framing.LongestPart);
            WriteToken(text.AsSpan(start, length));
            start += length;
            if (start == text.Length || _context.IsFull)
            {
                return start == text.Length || DeferParts(_context, text, start);
            }
        }
    }

    /// <summary>Writes an identifier, if there is one, in the frame of the object that follows. It is never a shared string.</summary>
    private bool WriteIdentifier(Identifier identifier)
    {
        if (identifier.Value is null)
        {
            return true;
        }

        Scalar value = Scalar.FromObject(identifier.Value);
        string? text = value.Kind switch
        {
            ScalarKind.String => value.Text,
            ScalarKind.BigInteger => Encoding.Latin1.GetString(value.BigInteger.ToByteArray()),
            _ => null,
        };
        if (text?.Length > Framing.LongestIdentifier)
        {
            return _context.Fail($"A type identifier is longer than {Framing.LongestIdentifier} characters or bytes.");
        }

        WriteTag(Tag.Identifier);
        Join();
        if (value.Kind == ScalarKind.BigInteger)
        {
            WriteTag(Tag.BigInteger, text!.Length);
            Join();
        }

        if (text is null)
        {
            WriteScalar(in value, ScalarStyle.Plain);
        }
        else
        {
            WriteToken(text);
        }

        Join();
        return true;
    }
}
