using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Transcodes a vector of text at a time, in any script of the basic plane. The base library does that for ASCII only.
/// Invariants: decoding reads <see cref="DecodedBytes"/> and may write 16 characters; encoding may write <see cref="EncodedBytes"/>.
/// </summary>
internal static class Utf8Blocks
{
    public const int DecodedBytes = 18;
    public const int EncodedBytes = 28;

    /// <summary>One bit for each character that is at least <paramref name="first"/>, a power of two.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint AtLeast(Vector128<ushort> chars, int first) => IsBelow(chars, first).ExtractMostSignificantBits() ^ 0xFF;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint Surrogates(Vector128<ushort> chars) =>
        Vector128.Equals(chars & Vector128.Create((ushort)0xF800), Vector128.Create((ushort)0xD800)).ExtractMostSignificantBits();

    /// <summary>Encodes eight characters. Those from the first surrogate on become rubbish.</summary>
    /// <param name="chars">The characters.</param>
    /// <param name="wide">Those that take two bytes or more.</param>
    /// <param name="longs">Those that take three.</param>
    /// <param name="target">Where the bytes go.</param>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Encode(Vector128<ushort> chars, uint wide, uint longs, ref byte target)
    {
        Vector128<ushort> last = (chars & Vector128.Create((ushort)0x3F)) | Vector128.Create((ushort)0x80);
        Vector128<ushort> pairs = Vector128.ConditionalSelect(IsBelow(chars, 0x80), chars, (chars >>> 6) | (last << 8) | Vector128.Create((ushort)0xC0));
        if (longs == 0)
        {
            Raw.Store(ref target, 0, LaneShuffles.KeepHighBytes(pairs, wide));
            return;
        }

        Vector128<ushort> heads = (chars >>> 12) | ((chars << 2) & Vector128.Create((ushort)0x3F00)) | Vector128.Create((ushort)0x80E0);
        pairs = Vector128.ConditionalSelect(IsBelow(chars, 0x800), pairs, heads);
        Raw.Store(ref target, 0, LaneShuffles.KeepBytes(Vector128.WidenLower(pairs) | (Vector128.WidenLower(last) << 16), wide & 15, longs & 15));
        Raw.Store(ref target, SizeOf(4, wide, longs), LaneShuffles.KeepBytes(Vector128.WidenUpper(pairs) | (Vector128.WidenUpper(last) << 16), wide >> 4, longs >> 4));
    }

    /// <summary>The bytes that <see cref="Encode"/> makes of the first <paramref name="count"/> characters.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int SizeOf(int count, uint wide, uint longs) => count + BitOperations.PopCount((wide | (longs << 8)) & (((1u << count) - 1) * 0x101));

    /// <summary>
    /// Decodes the characters that start in the <paramref name="first"/> 16 bytes, up to one of the caller's <paramref name="stops"/>
    /// or a lead byte that is or can be followed by something forbidden. It takes nothing if a sequence is broken.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static (int Taken, int Made) Decode(Vector128<byte> first, ref byte source, ref byte target, uint stops)
    {
        uint high = first.ExtractMostSignificantBits();
        stops |= 0x10000;
        int count = BitOperations.TrailingZeroCount(stops);
        if ((high & (stops ^ (stops - 1))) == 0)
        {
            Latin1.Widen16(ref source, ref target, 0);
            return (count, count);
        }

        Vector128<byte> second = Raw.Load<Vector128<byte>>(ref source, 1);
        Vector128<byte> third = Raw.Load<Vector128<byte>>(ref source, 2);
        uint starts = From(first, 0xC0);
        uint continuations = (starts ^ 0xFFFF) | ((From(third, 0xC0) ^ 0xFFFF) << 2);
        uint longLeads = From(first, 0xE0) & high;
        stops |= starts & ~From(first, 0xC2);
        if (longLeads != 0)
        {
            // E0 is overlong before A0, and ED is a surrogate from A0 on.
            Vector128<byte> forbidden = Vector128.ConditionalSelect(
                Vector128.LessThan(second.AsSByte(), Vector128.Create(unchecked((sbyte)0xA0))).AsByte(), Vector128.Create((byte)0xE0), Vector128.Create((byte)0xED));
            stops |= (From(first, 0xF0) & high) | Vector128.Equals(first, forbidden).ExtractMostSignificantBits();
        }

        uint inside = (stops ^ (stops - 1)) >> 1;
        starts &= inside;
        longLeads &= inside;
        uint expected = ((starts & high) << 1) | (longLeads << 2);
        if ((continuations & (inside | expected)) != expected)
        {
            return default;
        }

        int lower = BitOperations.PopCount(starts & 0xFF);
        Vector128<ushort> lanes = Combine(Vector128.WidenLower(first), Vector128.WidenLower(second), Vector128.WidenLower(third), longLeads != 0);
        Raw.Store(ref target, 0, LaneShuffles.KeepLanes(lanes, starts & 0xFF));
        lanes = Combine(Vector128.WidenUpper(first), Vector128.WidenUpper(second), Vector128.WidenUpper(third), longLeads != 0);
        Raw.Store(ref target, 2 * lower, LaneShuffles.KeepLanes(lanes, starts >> 8));
        return (BitOperations.PopCount(inside | expected), BitOperations.PopCount(starts));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ushort> IsBelow(Vector128<ushort> chars, int power) => Vector128.Equals(chars & Vector128.Create((ushort)-power), Vector128<ushort>.Zero);

    /// <summary>One bit for each byte that is ASCII or at least <paramref name="first"/>, which is not.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static uint From(Vector128<byte> bytes, byte first) =>
        Vector128.GreaterThan(bytes.AsSByte(), Vector128.Create((sbyte)(first - 1))).ExtractMostSignificantBits();

    /// <summary>In each lane, the character that would start there.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<ushort> Combine(Vector128<ushort> first, Vector128<ushort> second, Vector128<ushort> third, bool hasLongLeads)
    {
        Vector128<ushort> payload = Vector128.Create((ushort)0x3F);
        Vector128<ushort> wide = ((first & Vector128.Create((ushort)0x1F)) << 6) | (second & payload);
        if (hasLongLeads)
        {
            wide = Vector128.ConditionalSelect(Vector128.GreaterThan(first.AsInt16(), Vector128.Create((short)0xDF)).AsUInt16(), (wide << 6) | (third & payload), wide);
        }

        return Vector128.ConditionalSelect(Vector128.GreaterThan(first.AsInt16(), Vector128.Create((short)0x7F)).AsUInt16(), wide, first);
    }
}
