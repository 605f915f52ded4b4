using System.Collections;
using System.Net;
using System.Net.Http.Headers;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Http;

/// <summary>An HTTP body that is serialized while it is sent.</summary>
public sealed class BinaronContent : HttpContent
{
    /// <summary>The media type of both binary formats, <c>application/x-binaron</c>.</summary>
    public const string MediaType = WebDefaults.BinaryType;

    private readonly BinaronSerializer _serializer;

    /// <summary>The first attempt to send it.</summary>
    private (CountingStream Body, Task Writing)? _sent;

    internal BinaronContent(object? value, Type type, BinaronSerializer? serializer)
    {
        Value = value;
        ObjectType = type;
        _serializer = WebDefaults.AsClient(serializer);
        Headers.ContentType = _serializer.Format == WireFormat.Json ? new(WebDefaults.JsonType, "utf-8") : new MediaTypeHeaderValue(MediaType);
    }

    /// <summary>The value to send.</summary>
    public object? Value { get; }

    /// <summary>The declared type of <see cref="Value"/>.</summary>
    public Type ObjectType { get; }

    /// <summary>
    /// Creates a body for a value, with the members that System.Text.Json would send. Names are in camel case unless the
    /// options have their own <see cref="SerializerOptions.JsonOptions"/>.
    /// </summary>
    public static BinaronContent Create<T>(T inputValue, SerializerOptions? options = null) => new(inputValue, typeof(T), options?.ToSerializer());

    /// <inheritdoc cref="Create{T}(T, SerializerOptions?)"/>
    [OverloadResolutionPriority(-1)]
    public static BinaronContent Create<T>(T inputValue, BinaronSerializer? serializer) => new(inputValue, typeof(T), serializer);

    /// <inheritdoc cref="Create{T}(T, SerializerOptions?)"/>
    public static BinaronContent Create(object? inputValue, Type inputType, SerializerOptions? options = null) => Create(inputValue, inputType, options?.ToSerializer());

    /// <inheritdoc cref="Create{T}(T, SerializerOptions?)"/>
    [OverloadResolutionPriority(-1)]
    public static BinaronContent Create(object? inputValue, Type inputType, BinaronSerializer? serializer)
    {
        ArgumentNullException.ThrowIfNull(inputType);
        return inputValue is null || inputType.IsInstanceOfType(inputValue)
            ? new(inputValue, inputType, serializer)
            : throw new ArgumentException($"The value is a {inputValue.GetType()}, which is not a {inputType}.", nameof(inputValue));
    }

    /// <summary>The same value in a form that a server may take after it has refused this one. Null if there is none, or if sending has used up a sequence.</summary>
    internal async ValueTask<BinaronContent?> FallbackAsync(HttpStatusCode refusal, CancellationToken cancellationToken)
    {
        // A server that does not expect compression lets a body expand very little.
        BinaronSerializer? plainer = (refusal, _serializer) switch
        {
            (HttpStatusCode.UnsupportedMediaType, { Format: not WireFormat.Json }) => WebDefaults.In(WireFormat.Json, _serializer),
            (HttpStatusCode.RequestEntityTooLarge, { Compression: not null }) => _serializer with { Compression = null },
            _ => null,
        };
        return plainer is not null && await IsRepeatableAsync(cancellationToken).ConfigureAwait(false) ? new(Value, ObjectType, plainer) : null;
    }

    /// <inheritdoc/>
    protected override Task SerializeToStreamAsync(Stream stream, TransportContext? context) =>
        SerializeToStreamAsync(stream, context, CancellationToken.None);

    /// <inheritdoc/>
    protected override Task SerializeToStreamAsync(Stream stream, TransportContext? context, CancellationToken cancellationToken)
    {
        var body = new CountingStream(stream);
        Task writing = _serializer.SerializeAsync(Value, ObjectType, body, cancellationToken);
        _sent ??= (body, writing);
        return writing;
    }

    /// <inheritdoc/>
    protected override void SerializeToStream(Stream stream, TransportContext? context, CancellationToken cancellationToken) =>
        _serializer.Serialize(Value, ObjectType, stream);

    /// <inheritdoc/>
    protected override bool TryComputeLength(out long length)
    {
        length = 0;
        return false;
    }

    private async ValueTask<bool> IsRepeatableAsync(CancellationToken cancellationToken)
    {
        if (_sent is not var (body, writing))
        {
            return true;
        }

        if (writing.IsCompletedSuccessfully)
        {
            // A sequence that has ended for good gives a shorter message the next time.
            using var again = new CountingStream(Stream.Null);
            await _serializer.SerializeAsync(Value, ObjectType, again, cancellationToken).ConfigureAwait(false);
            return again.Length >= body.Length;
        }

        // The server cut the request short, so there is nothing to compare, and a sequence that is made on demand may have lost items.
        return Value is ICollection || (Value is not IEnumerable && !IsAsyncSequence(ObjectType) && !IsAsyncSequence(Value?.GetType()));
    }

    /// <summary>An iterator is its own enumerator.</summary>
    private static bool IsAsyncSequence(Type? type) =>
        typeof(IAsyncDisposable).IsAssignableFrom(type) || (type is { IsGenericType: true } && type.GetGenericTypeDefinition() == typeof(IAsyncEnumerable<>));
}
