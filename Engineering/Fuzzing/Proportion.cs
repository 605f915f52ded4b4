using System.Diagnostics;
using System.Text.Json;
using Binaron.Serializer;
using Binaron.Serializer.Tests.BadInput;
using Binaron.Serializer.Tests.Support;

namespace Fuzzing;

/// <summary>
/// Looks for time and memory out of proportion, which a short input cannot show. It repeats a piece of the input until
/// that is long, and then eight times as long, and compares the costs with each other and with the length.
/// </summary>
internal sealed class Proportion(WireFormat format, int seed)
{
    private const int ShortLength = 16 << 10;
    private const int Factor = 8;
    private const int LongestPiece = 48;

    /// <summary>Between linear growth, which is <see cref="Factor"/>, and quadratic growth.</summary>
    private const int MostGrowth = 3 * Factor;

    private const int Attempts = 3;

    /// <summary>A cost below this is noise, whatever its growth.</summary>
    private static readonly Cost Negligible = new(TimeSpan.FromMilliseconds(100), 16 << 20);

    /// <summary>For each byte, in instrumented code. One byte can be an object of the largest model, or a skipped mismatch with its text.</summary>
    private static readonly Cost Most = new(TimeSpan.FromMicroseconds(10), 2 << 10);

    private readonly Random _random = new(seed);

    public long Checks { get; private set; }

    /// <summary>Throws if the cost is out of proportion, and says how to make the long input.</summary>
    public void Check(byte[] input)
    {
        // Only the tokens of a message of one frame can be repeated.
        int header = format != WireFormat.Binary ? 0 : input is [0xB4, ..] ? 4 : 3;
        if (input.Length <= header)
        {
            return;
        }

        // The later items of a sequence are the ones that cite earlier ones, and they lie near the end.
        int start = _random.Next(2) == 0 ? _random.Next(header, input.Length) : Math.Max(header, input.Length - 1 - _random.Next(16));
        int end = Math.Min(input.Length, start + 1 + _random.Next(_random.Next(2) == 0 ? 3 : LongestPiece));
        int count = ShortLength / (end - start);
        byte[] shorter = Stretch(input, header, start..end, count), longer = Stretch(input, header, start..end, Factor * count);
        BinaronSerializer serializer = Oracle.OptionsFor(input, format).ToSerializer();
        Checks++;
        string? fault = Judge<Everything>(serializer, shorter, longer) ?? Judge<object>(serializer, shorter, longer)
            ?? Judge<Nothing>(serializer, shorter, longer) ?? Judge<JsonElement>(serializer, shorter, longer);
        if (fault is not null)
        {
            throw new CheckException($"{fault} The bytes from {start} to before {end} were repeated {Factor * count} times.");
        }
    }

    /// <summary>A finding has to show each time, since a pause or a first call can make one attempt dear.</summary>
    private static string? Judge<T>(BinaronSerializer serializer, byte[] shorter, byte[] longer)
    {
        string? fault = null;
        for (int attempt = 0; attempt < Attempts; attempt++)
        {
            Cost large = Measure<T>(serializer, longer);
            if (large.Time < Negligible.Time && large.Bytes < Negligible.Bytes)
            {
                return null;
            }

            Cost small = Measure<T>(serializer, shorter);
            bool isSlow = large.Time >= Negligible.Time && (large.Time > MostGrowth * small.Time || large.Time > longer.Length * Most.Time);
            bool isLarge = large.Bytes >= Negligible.Bytes && (large.Bytes > MostGrowth * small.Bytes || large.Bytes > longer.Length * Most.Bytes);
            if (!isSlow && !isLarge)
            {
                return null;
            }

            fault = $"{(isSlow ? "Time" : "Memory")} as {typeof(T).Name} is out of proportion: {small} for {shorter.Length} bytes, and {large} for {longer.Length}.";
        }

        return fault;
    }

    private static Cost Measure<T>(BinaronSerializer serializer, byte[] input)
    {
        (long started, long allocated, TimeSpan paused) = (Stopwatch.GetTimestamp(), GC.GetAllocatedBytesForCurrentThread(), GC.GetTotalPauseDuration());
        try
        {
            // In small pieces, so that looking at an unfinished value again and again shows too.
            var stream = new HaltingStream(input, 256);
            stream.Finish(serializer.DeserializeAsync<T>(stream));
        }
        catch (BinaronException)
        {
            // A refusal has to be in proportion too.
        }

        return new(Stopwatch.GetElapsedTime(started) - (GC.GetTotalPauseDuration() - paused), GC.GetAllocatedBytesForCurrentThread() - allocated);
    }

    private byte[] Stretch(byte[] input, int header, Range piece, int count)
    {
        IEnumerable<byte[]> pieces = [input[header..piece.Start], .. Enumerable.Repeat(input[piece], count), input[piece.End..]];
        return format == WireFormat.Binary ? Tokens.Message(pieces, header == 4 ? input[1] : default) : [.. pieces.SelectMany(bytes => bytes)];
    }

    private readonly record struct Cost(TimeSpan Time, long Bytes)
    {
        public override string ToString() => $"{Time.TotalMilliseconds:N0} ms and {Bytes:N0} bytes allocated";
    }
}
