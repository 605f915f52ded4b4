using System.Text.Json;

namespace Binaron.Serializer.AspNetCore.Caching;

/// <summary>Carries a serializer's failure through the cache, which has no way to be told of a miss, to <see cref="ForgivingCache"/>.</summary>
internal sealed class EntryException : BinaronException
{
    public EntryException(Exception cause, object? unstored = null, bool isWriting = false)
        : base(cause.Message, cause)
    {
        (Unstored, IsWriting) = (unstored, isWriting);
        Kind = (cause as BinaronException)?.Kind ?? BinaronErrorKind.Mismatch;
        Path = (cause as BinaronException)?.Path ?? (cause as JsonException)?.Path ?? "$";
    }

    public bool IsWriting { get; }

    /// <summary>When writing, the value that the caller still needs.</summary>
    public object? Unstored { get; }
}
