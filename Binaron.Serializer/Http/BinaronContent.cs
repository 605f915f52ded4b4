using System.Net;
using System.Net.Http.Headers;

namespace Binaron.Serializer.Http;

/// <summary>An HTTP body that is serialized while it is sent.</summary>
public sealed class BinaronContent : HttpContent
{
    /// <summary>The media type of both binary formats, <c>application/x-binaron</c>.</summary>
    public const string MediaType = WebDefaults.BinaryType;

    private readonly BinaronSerializer _serializer;

    private BinaronContent(object? value, Type type, SerializerOptions? options)
    {
        Value = value;
        ObjectType = type;
        _serializer = WebDefaults.ForWriting(options);
        Headers.ContentType = _serializer.Format == WireFormat.Json ? new(WebDefaults.JsonType, "utf-8") : new MediaTypeHeaderValue(MediaType);
    }

    /// <summary>The value to send.</summary>
    public object? Value { get; }

    /// <summary>The declared type of <see cref="Value"/>.</summary>
    public Type ObjectType { get; }

    /// <summary>Creates a body for a value. Names are in camel case unless the options have their own <see cref="SerializerOptions.JsonOptions"/>.</summary>
    public static BinaronContent Create<T>(T inputValue, SerializerOptions? options = null) => new(inputValue, typeof(T), options);

    /// <inheritdoc cref="Create{T}"/>
    public static BinaronContent Create(object? inputValue, Type inputType, SerializerOptions? options = null)
    {
        ArgumentNullException.ThrowIfNull(inputType);
        return inputValue is null || inputType.IsInstanceOfType(inputValue)
            ? new(inputValue, inputType, options)
            : throw new ArgumentException($"The value is a {inputValue.GetType()}, which is not a {inputType}.", nameof(inputValue));
    }

    /// <inheritdoc/>
    protected override Task SerializeToStreamAsync(Stream stream, TransportContext? context) =>
        SerializeToStreamAsync(stream, context, CancellationToken.None);

    /// <inheritdoc/>
    protected override Task SerializeToStreamAsync(Stream stream, TransportContext? context, CancellationToken cancellationToken) =>
        _serializer.SerializeAsync(Value, ObjectType, stream, cancellationToken);

    /// <inheritdoc/>
    protected override void SerializeToStream(Stream stream, TransportContext? context, CancellationToken cancellationToken) =>
        _serializer.Serialize(Value, ObjectType, stream);

    /// <inheritdoc/>
    protected override bool TryComputeLength(out long length)
    {
        length = 0;
        return false;
    }
}
