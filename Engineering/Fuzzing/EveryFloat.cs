using System.Buffers;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;
using Binaron.Serializer;

namespace Fuzzing;

/// <summary>Compares the JSON text of every finite float with the framework's. That is slow, so it is asked only for the positive one of each pair.</summary>
internal static class EveryFloat
{
    public const int LastExponent = 254;

    private const int FractionBits = 23;
    private const int Batch = 1 << 14;

    /// <summary>Checks the floats with these biased exponents, on all cores.</summary>
    public static int Run(int first, int last)
    {
        int failures = 0;
        Parallel.For(first, last + 1, new() { MaxDegreeOfParallelism = Environment.ProcessorCount }, exponent =>
        {
            string? difference = FindDifference(exponent);
            Interlocked.Add(ref failures, difference is null ? 0 : 1);
            Console.WriteLine($"Exponent {exponent}: {difference ?? "the same"}");
        });
        Console.WriteLine(failures == 0 ? $"All {(last - first + 1L) << (FractionBits + 1):N0} floats have the framework's text." : $"{failures} exponents differ.");
        return Math.Min(failures, 1);
    }

    private static string? FindDifference(int exponent)
    {
        var serializer = new BinaronSerializer { Format = WireFormat.Json };
        var output = new ArrayBufferWriter<byte>();
        float[] values = new float[2 * Batch];
        Span<int> bits = MemoryMarshal.Cast<float, int>(values.AsSpan());
        Span<byte> expected = stackalloc byte[32];
        expected[0] = (byte)'-';
        for (int start = exponent << FractionBits; start < (exponent + 1) << FractionBits; start += Batch)
        {
            for (int i = 0; i < Batch; i++)
            {
                (bits[2 * i], bits[(2 * i) + 1]) = (start + i, (start + i) | int.MinValue);
            }

            output.ResetWrittenCount();
            serializer.Serialize(values, output);
            ReadOnlySpan<byte> rest = output.WrittenSpan[1..];
            for (int i = 0; i < values.Length; i += 2)
            {
                _ = values[i].TryFormat(expected[1..], out int length, default, CultureInfo.InvariantCulture);
                if (!Take(ref rest, expected.Slice(1, length)) || !Take(ref rest, expected[..(length + 1)]))
                {
                    return $"{values[i]} or its negative is written as {Encoding.ASCII.GetString(rest[..rest.IndexOfAny(",]"u8)])}";
                }
            }
        }

        return null;
    }

    private static bool Take(ref ReadOnlySpan<byte> json, scoped ReadOnlySpan<byte> number)
    {
        bool isNext = json.StartsWith(number) && json[number.Length] is (byte)',' or (byte)']';
        json = isNext ? json[(number.Length + 1)..] : json;
        return isNext;
    }
}
