using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// CRC-32C over a span, from the framework's step for one word. A <c>sum</c> is the running register: it begins as
/// <see cref="Start"/>, and the checksum is its complement.
/// </summary>
internal static class Crc32C
{
    public const uint Start = uint.MaxValue;

    /// <summary>The words in each of three runs that are summed side by side, since one step takes three cycles and one can begin in each.</summary>
    private const int RunWords = 64;

    private const int Stride = 3 * RunWords * sizeof(ulong);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint Append(uint sum, ReadOnlySpan<byte> bytes)
    {
        if (bytes.Length >= Stride)
        {
            int strided = bytes.Length - (bytes.Length % Stride);
            sum = AppendStrides(sum, MemoryMarshal.Cast<byte, ulong>(bytes[..strided]));
            bytes = bytes[strided..];
        }

        foreach (ulong word in MemoryMarshal.Cast<byte, ulong>(bytes))
        {
            sum = BitOperations.Crc32C(sum, word);
        }

        if ((bytes.Length & sizeof(uint)) != 0)
        {
            sum = BitOperations.Crc32C(sum, MemoryMarshal.Read<uint>(bytes[(bytes.Length & -sizeof(ulong))..]));
        }

        if ((bytes.Length & sizeof(ushort)) != 0)
        {
            sum = BitOperations.Crc32C(sum, MemoryMarshal.Read<ushort>(bytes[(bytes.Length & -sizeof(uint))..]));
        }

        return (bytes.Length & 1) == 0 ? sum : BitOperations.Crc32C(sum, bytes[^1]);
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static uint AppendStrides(uint sum, ReadOnlySpan<ulong> words)
    {
        uint[] table = Zeros.Table;
        for (; words.Length >= 3 * RunWords; words = words[(3 * RunWords)..])
        {
            ReadOnlySpan<ulong> first = words[..RunWords];
            ReadOnlySpan<ulong> second = words.Slice(RunWords, RunWords);
            ReadOnlySpan<ulong> third = words.Slice(2 * RunWords, RunWords);
            (uint ofSecond, uint ofThird) = (0, 0);
            for (int i = 0; i < RunWords; i++)
            {
                sum = BitOperations.Crc32C(sum, first[i]);
                ofSecond = BitOperations.Crc32C(ofSecond, second[i]);
                ofThird = BitOperations.Crc32C(ofThird, third[i]);
            }

            // The sum is linear: going on over a run is going on over as many zeros, and adding the run's own sum.
            sum = PassRun(table, PassRun(table, sum) ^ ofSecond) ^ ofThird;
        }

        return sum;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static uint PassRun(uint[] table, uint sum) =>
        table[(byte)sum] ^ table[256 + (byte)(sum >> 8)] ^ table[512 + (byte)(sum >> 16)] ^ table[768 + (sum >> 24)];

    /// <summary>A class of its own, so that short messages never build the table.</summary>
    private static class Zeros
    {
        /// <summary>What a run of zeros makes of each value of each of a sum's four bytes.</summary>
        public static readonly uint[] Table = Build();

        private static uint[] Build()
        {
            uint[] table = new uint[4 * 256];
            for (int bit = 0; bit < 32; bit++)
            {
                uint passed = 1u << bit;
                for (int i = 0; i < RunWords; i++)
                {
                    passed = BitOperations.Crc32C(passed, 0UL);
                }

                (int part, int value) = (bit / 8 * 256, 1 << (bit % 8));
                for (int lower = 0; lower < value; lower++)
                {
                    table[part + value + lower] = passed ^ table[part + lower];
                }
            }

            return table;
        }
    }
}
