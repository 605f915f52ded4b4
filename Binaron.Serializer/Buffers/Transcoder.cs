using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Text;
using System.Text.Unicode;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Turns whole texts from UTF-8 into UTF-16 and back, with <see cref="Utf8Blocks"/>. The base library takes the last characters.
/// Invariant: a block is taken only where both spans have room for it.
/// </summary>
internal static class Transcoder
{
    /// <summary>False unless the bytes are well-formed and give exactly that many characters.</summary>
    public static bool TryFill(Span<char> chars, ReadOnlySpan<byte> bytes)
    {
        int read = 0, written = 0;
        while (Vector128.IsHardwareAccelerated && bytes.Length - read >= Utf8Blocks.DecodedBytes && chars.Length - written >= 16)
        {
            ref byte source = ref Raw.At(ref MemoryMarshal.GetReference(bytes), read);
            ref byte target = ref Unsafe.As<char, byte>(ref Unsafe.Add(ref MemoryMarshal.GetReference(chars), written));
            Vector128<byte> block = Raw.Load<Vector128<byte>>(ref source);
            if (block.ExtractMostSignificantBits() == 0)
            {
                Latin1.Widen16(ref source, ref target, 0);
                read += 16;
                written += 16;
                continue;
            }

            (int taken, int made) = Utf8Blocks.Decode(block, ref source, ref target, 0);
            if (taken == 0 && ((taken, made) = DecodeOne(bytes[read..], chars[written..])).taken == 0)
            {
                return false;
            }

            read += taken;
            written += made;
        }

        return Utf8.ToUtf16(bytes[read..], chars[written..], out _, out int rest, replaceInvalidSequences: false) == OperationStatus.Done && written + rest == chars.Length;
    }

    /// <summary>As <see cref="Utf8.FromUtf16"/> for a final block, stopping at a lone surrogate.</summary>
    public static OperationStatus ToUtf8(ReadOnlySpan<char> chars, Span<byte> bytes, out int charsRead, out int bytesWritten)
    {
        int read = 0, written = 0;
        while (Vector128.IsHardwareAccelerated && chars.Length - read >= 16 && bytes.Length - written >= Utf8Blocks.EncodedBytes)
        {
            ref byte source = ref Unsafe.As<char, byte>(ref Unsafe.Add(ref MemoryMarshal.GetReference(chars), read));
            ref byte target = ref Raw.At(ref MemoryMarshal.GetReference(bytes), written);
            (Vector128<ushort> block, Vector128<ushort> next) = (Raw.Load<Vector128<ushort>>(ref source), Raw.Load<Vector128<ushort>>(ref source, 16));
            if (((block | next) & Vector128.Create((ushort)0xFF80)) == Vector128<ushort>.Zero)
            {
                Raw.Store(ref target, 0, Vector128.Narrow(block, next));
                read += 16;
                written += 16;
                continue;
            }

            (uint wide, uint longs) = (Utf8Blocks.AtLeast(block, 0x80), Utf8Blocks.AtLeast(block, 0x800));
            Utf8Blocks.Encode(block, wide, longs, ref target);
            if (longs == 0 || Utf8Blocks.Surrogates(block) == 0)
            {
                read += 8;
                written += Utf8Blocks.SizeOf(8, wide, longs);
                continue;
            }

            int count = BitOperations.TrailingZeroCount(Utf8Blocks.Surrogates(block));
            read += count;
            written += Utf8Blocks.SizeOf(count, wide, longs);
            if (!Rune.TryCreate(chars[read], chars[read + 1], out Rune pair))
            {
                break;
            }

            read += 2;
            written += pair.EncodeToUtf8(bytes[written..]);
        }

        OperationStatus status = Utf8.FromUtf16(chars[read..], bytes[written..], out charsRead, out bytesWritten, replaceInvalidSequences: false);
        (charsRead, bytesWritten) = (charsRead + read, bytesWritten + written);
        return status;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static (int Taken, int Made) DecodeOne(ReadOnlySpan<byte> bytes, Span<char> chars) =>
        Rune.DecodeFromUtf8(bytes, out Rune rune, out int taken) == OperationStatus.Done ? (taken, rune.EncodeToUtf16(chars)) : default;
}
