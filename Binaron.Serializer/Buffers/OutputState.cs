namespace Binaron.Serializer.Buffers;

/// <summary>The part of an <see cref="OutputCursor"/> that outlives a pause.</summary>
internal sealed class OutputState
{
    /// <summary>
    /// Holds pending bytes that the destination's span cannot. No frame is larger than the array that it
    /// keeps, so it never moves while a cursor points into it.
    /// </summary>
    public PooledBuffer Spill { get; } = new();

    /// <summary>Bytes committed since an asynchronous destination was last flushed.</summary>
    public long Unflushed { get; set; }
}
