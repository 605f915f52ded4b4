using System.IO.Pipelines;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Converters;

namespace Binaron.Serializer.Json;

/// <summary>Gives System.Text.Json the destination too when it takes a whole value, so that it can stream and can await sequences.</summary>
internal static class HandedRoot
{
    /// <summary>Null if the type is written by our own codecs.</summary>
    public static Task? TryWriteAsync(object? value, Type type, PipeWriter? pipe, Stream? stream, BinaronSerializer options, CancellationToken cancellationToken) =>
        options is { Checksum: false, Compression: null } && ((JsonContractRules)options.Rules).HandedOver(type, Handover.JsonWriting) is { } info
            ? WriteAsync(value, info, pipe, stream, cancellationToken)
            : null;

    private static async Task WriteAsync(object? value, JsonTypeInfo info, PipeWriter? pipe, Stream? stream, CancellationToken cancellationToken)
    {
        try
        {
            await (pipe is null ? JsonSerializer.SerializeAsync(stream!, value, info, cancellationToken) : JsonSerializer.SerializeAsync(pipe, value, info, cancellationToken)).ConfigureAwait(false);
        }
        catch (Exception e) when (e is not (OperationCanceledException or ObjectDisposedException) && JsonErrors.Own(e) is null)
        {
            throw new BinaronException(e.Message, e) { Kind = BinaronErrorKind.Unsupported, Path = (e as JsonException)?.Path ?? "$" };
        }
    }
}
