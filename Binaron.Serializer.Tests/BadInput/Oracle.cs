using System.Text.Json;
using Binaron.Serializer.Json;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>What must hold for any bytes at all. It throws if that is broken.</summary>
public static class Oracle
{
    /// <summary>Buffers from the pools, and codecs that are built on first use.</summary>
    private const long FreeBytes = 8 << 20;

    /// <summary>One byte can be a whole object, and a read that waits saves its state at every level.</summary>
    private const long BytesPerByte = 16 << 10;

    private static readonly JsonJitSerializer<Everything> Compiled = JsonJitSerializer<Everything>.Compile(new(JsonSerializerDefaults.Web) { IncludeFields = true });

    /// <summary>Reads the input typed, untyped and skipping. Returns how many of those reads gave a value.</summary>
    public static int Check(byte[] input, WireFormat format)
    {
        int choice = ChoiceOf(input);
        DeserializerOptions options = OptionsFor(input, format);
        int chunk = 1 + ((choice >> 4) % 7);
        long before = GC.GetAllocatedBytesForCurrentThread();
        int values = Check<Everything>(input, options, chunk) + Check<object>(input, options, chunk) + Check<Nothing>(input, options, chunk);
        values += (choice & 16) == 0 ? Check<JsonElement>(input, options, chunk) : Attempt(() => Items(input, options, chunk)) is null ? 1 : 0;
        if (format == WireFormat.Json)
        {
            try
            {
                Compiled.Deserialize(input);
            }
            catch (JsonException)
            {
            }
            catch (NotSupportedException unsupported) when (unsupported.Source == "System.Text.Json" || unsupported.InnerException is not null)
            {
                // System.Text.Json's own answer to a member that it cannot read.
            }
        }

        long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        return allocated <= FreeBytes + (BytesPerByte * input.Length) ? values : throw new CheckException($"{input.Length} bytes made it allocate {allocated}.");
    }

    /// <summary>The options come from the input, so that a finding is reproduced by its bytes alone. No allowance hides what grows.</summary>
    public static DeserializerOptions OptionsFor(byte[] input, WireFormat format)
    {
        int choice = ChoiceOf(input);
        return new()
        {
            Format = format,
            PreserveReferences = (choice & 3) != 0,
            SkipMismatchedValues = (choice & 4) != 0,
            JsonOptions = (choice & 8) == 0 ? null : new() { AllowTrailingCommas = true, ReadCommentHandling = JsonCommentHandling.Skip },
            ExpansionAllowance = 0,
        };
    }

    private static int ChoiceOf(byte[] input) => input.Aggregate(0, (sum, next) => sum + next);

    private static int Check<T>(byte[] input, DeserializerOptions options, int chunk)
    {
        BinaronException? whole = Attempt(() => BinaronConvert.Deserialize<T>(input, options));
        var stream = new HaltingStream(input, chunk);
        BinaronException? pieces = Attempt(() => stream.Finish(BinaronConvert.DeserializeAsync<T>(stream, options)));

        // Only memory can be seen to go on after a binary message.
        bool isSurplus = options.Format != WireFormat.Json && pieces is null && stream.Position < input.Length;
        if ((whole is null) != (pieces is null && !isSurplus))
        {
            throw new CheckException($"As {typeof(T).Name}, memory gave '{whole?.Message}' and a stream '{pieces?.Message}'.");
        }

        return whole is null ? 1 : 0;
    }

    private static void Items(byte[] input, DeserializerOptions options, int chunk)
    {
        var stream = new HaltingStream(input, chunk);
        stream.Finish(BinaronConvert.DeserializeAsyncEnumerable<Everything>(stream, options).CountAsync());
    }

    private static BinaronException? Attempt(Action read)
    {
        try
        {
            read();
            return null;
        }
        catch (BinaronException error)
        {
            return error is { Path: ['$', ..], Offset: >= 0 } ? error : throw new CheckException("The error does not say where.", error);
        }
    }
}
