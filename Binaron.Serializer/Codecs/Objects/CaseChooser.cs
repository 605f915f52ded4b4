using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The decoder of a union, whose identifier names the case.</summary>
internal abstract class CaseChooser<TReader, T> : Decoder<TReader, T>, IChooser<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    public sealed override bool Read(ref TReader reader, ref T value) => Read(ref reader, ref value, isRespelled: false);

    bool IChooser<TReader>.Read(ref TReader reader, ref object? value, in Initial initial)
    {
        T read = default!;
        bool isDone = Read(ref reader, ref read, initial.IsRespelled);
        value = read;
        return isDone;
    }

    public abstract bool ReadRest(ref TReader reader, in Container container, scoped in Scalar identifier, in Initial initial, ref object? value, ref string? mismatch);

    /// <summary>An object that was spelled again has its identifier in front, if it has one, so its members are not searched twice.</summary>
    protected abstract bool Read(ref TReader reader, ref T value, bool isRespelled);
}
