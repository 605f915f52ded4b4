using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>A value that must come back deeply equal. Nothing in this folder needs a test framework, so a native program can link it.</summary>
public abstract class Case(string name)
{
    /// <summary>The formats of a case that version 4 cannot hold, or treats as 4.1 did.</summary>
    public static WireFormat[] Current => Trip.Formats;

    public static IReadOnlyList<Case> All { get; } = [.. ConstructionCases.All, .. MixedCases.All, .. ValueCases.All, .. CollectionCases.All, .. GraphCases.All];

    public string Name => name;

    public abstract Type Type { get; }

    public WireFormat[] Formats { get; init; } = [.. Current, WireFormat.Binaron4];

    public Func<SerializerOptions> WriteOptions { get; init; } = static () => new();

    public Func<DeserializerOptions> ReadOptions { get; init; } = static () => new();

    /// <summary>Sends the value through every entry point of a format, and throws if it changes.</summary>
    public abstract void Run(WireFormat format);

    /// <summary>Reads the message cut in two at every offset, or at a few if it is long.</summary>
    public abstract void RunSplit(WireFormat format);

    public abstract byte[] Write(WireFormat format);

    /// <summary>Reads the message and writes what it gave.</summary>
    public abstract byte[] Rewrite(WireFormat format);
}

public sealed class Case<T>(string name, T value) : Case(name)
{
    private const int LongestSplitEverywhere = 1000;

    public override Type Type => typeof(T);

    public override void Run(WireFormat format) => Trip.Check(value, format, WriteOptions(), ReadOptions());

    public override byte[] Write(WireFormat format) => Trip.Write(value, format, WriteOptions());

    public override byte[] Rewrite(WireFormat format) => Trip.Write(Trip.Read<T>(Write(format), format, ReadOptions()), format, WriteOptions());

    public override void RunSplit(WireFormat format)
    {
        (SerializerOptions write, DeserializerOptions read) = (WriteOptions(), ReadOptions());
        write.Format = read.Format = format;
        byte[] bytes = BinaronConvert.SerializeToBytes(value, write);
        for (int at = 1; at < bytes.Length; at += bytes.Length < LongestSplitEverywhere ? 1 : bytes.Length / 7)
        {
            // The stream never waits, so the task is complete.
            T? copy = BinaronConvert.DeserializeAsync<T>(new ChunkedStream(bytes, int.MaxValue) { SplitAt = at }, read).AsTask().GetAwaiter().GetResult();
            if (Deep.Difference(value, copy) is { } difference)
            {
                throw new CheckException($"{format}, split at {at}: {difference}");
            }
        }
    }
}
