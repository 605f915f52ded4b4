using System.Runtime.Serialization;

namespace Binaron.Serializer.Tests.Corpus.State;

public enum Outcome
{
    Same,
    WriteThrows,
    ReadThrows,
}

/// <summary>
/// A value with private state, and what has to become of it. Nothing in this folder needs a test framework, so that it can be
/// compiled again for debugging, with generated code, into a native program, and with coverage probes.
/// </summary>
public abstract class Sample
{
    public static IEnumerable<(string Name, Sample Sample)> All =>
    [
        .. typeof(GetterSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new GetterSamples())!)),
        .. typeof(NotDataSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new NotDataSamples())!)),
        .. typeof(LossSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new LossSamples())!)),
        .. typeof(SharingSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new SharingSamples())!)),
        .. typeof(DomainSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new DomainSamples())!)),
        .. typeof(PastSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new PastSamples())!)),
        .. typeof(CacheSamples).GetProperties().Select(property => (property.Name, (Sample)property.GetValue(new CacheSamples())!)),
    ];

    /// <summary>What went wrong with any sample in either format.</summary>
    public static IEnumerable<string> Failures() =>
        from named in All
        from format in new[] { WireFormat.Binary, WireFormat.Json }
        let failure = named.Sample.Check(format)
        where failure is not null
        select $"{named.Name}, {format}: {failure}";

    /// <summary>It reads back showing the same, also after what is done in <paramref name="show"/>.</summary>
    public static Sample<T> Keeps<T>(T value, Func<T, object?> show, Action<T>? change = null) => new(Changed(value, change), Outcome.Same, "", show);

    public static Sample<T> NotWritten<T>(T value, string field, Action<T>? change = null) => new(Changed(value, change), Outcome.WriteThrows, field, _ => null);

    public static Sample<T> NotRead<T>(T value, string field, Action<T>? change = null) => new(Changed(value, change), Outcome.ReadThrows, field, _ => null);

    public abstract Outcome Expected { get; }

    /// <summary>What went wrong, or null.</summary>
    public abstract string? Check(WireFormat format);

    private static T Changed<T>(T value, Action<T>? change)
    {
        change?.Invoke(value);
        return value;
    }
}

/// <summary>Its one member leads the source generator to the model.</summary>
[DataContract]
public sealed class Sample<T>(T value, Outcome expected, string mention, Func<T, object?> show) : Sample
{
    [DataMember]
    public T Value { get; } = value;

    public override Outcome Expected => expected;

    public override string? Check(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format };
        Outcome failure = Outcome.WriteThrows;
        try
        {
            // The second call takes the paths that a warm serializer takes.
            serializer.SerializeToBytes(Value);
            byte[] message = serializer.SerializeToBytes(Value);
            failure = Outcome.ReadThrows;
            serializer.Deserialize<T>(message);
            (string shown, string copied) = (Text(show(Value)), Text(show(serializer.Deserialize<T>(message)!)));
            return expected == Outcome.Same && shown == copied ? null : $"expected {expected} of '{shown}', but read '{copied}'";
        }
        catch (BinaronException error)
        {
            string[] parts = [mention, typeof(T).Name.Split('`')[0], "[IgnoreDataMember]", "Surrogate"];
            return failure == expected && Array.TrueForAll(parts, error.Message.Contains) ? null : $"expected {expected} '{mention}', but {failure}: {error.Message}";
        }
    }

    private static string Text(object? shown) => shown switch
    {
        null => "null",
        System.Collections.IEnumerable items and not string => $"[{string.Join(", ", items.Cast<object?>().Select(Text))}]",
        _ => shown.ToString()!,
    };
}
