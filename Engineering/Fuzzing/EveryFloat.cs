using System.Buffers;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;
using Binaron.Serializer;

namespace Fuzzing;

/// <summary>Compares the JSON text of every finite float with the framework's. That is slow, so it is asked only for the positive one of each pair.</summary>
internal static class EveryFloat
{
    private const int Batch = 1 << 14;

    public static int Run()
    {
        var serializer = new BinaronSerializer { Format = WireFormat.Json };
        var output = new ArrayBufferWriter<byte>();
        float[] values = new float[2 * Batch];
        Span<int> bits = MemoryMarshal.Cast<float, int>(values.AsSpan());
        Span<byte> expected = stackalloc byte[32];
        expected[0] = (byte)'-';
        long compared = 0;
        for (int first = 0; first < BitConverter.SingleToInt32Bits(float.PositiveInfinity); first += Batch)
        {
            for (int i = 0; i < Batch; i++)
            {
                (bits[2 * i], bits[(2 * i) + 1]) = (first + i, (first + i) | int.MinValue);
            }

            output.ResetWrittenCount();
            serializer.Serialize(values, output);
            ReadOnlySpan<byte> rest = output.WrittenSpan[1..];
            for (int i = 0; i < values.Length; i += 2, compared += 2)
            {
                _ = values[i].TryFormat(expected[1..], out int length, default, CultureInfo.InvariantCulture);
                if (!Take(ref rest, expected.Slice(1, length)) || !Take(ref rest, expected[..(length + 1)]))
                {
                    Console.Error.WriteLine($"{values[i]} or its negative differs: {Encoding.ASCII.GetString(rest[..Math.Min(rest.Length, 32)])}");
                    return 1;
                }
            }
        }

        Console.WriteLine($"All {compared:N0} finite floats have the framework's text.");
        return 0;
    }

    private static bool Take(ref ReadOnlySpan<byte> json, scoped ReadOnlySpan<byte> number)
    {
        bool isNext = json.StartsWith(number) && json[number.Length] is (byte)',' or (byte)']';
        json = isNext ? json[(number.Length + 1)..] : json;
        return isNext;
    }
}
