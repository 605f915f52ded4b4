using System.Net.Http.Headers;
using System.Runtime.CompilerServices;
using System.Text;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Http;

/// <summary>Reads an HTTP body as binary or as JSON, whichever its Content-Type says.</summary>
public static class HttpContentBinaronExtensions
{
    /// <summary>Shared by all reads, since only whether a byte arrives matters.</summary>
    private static readonly byte[] Scratch = new byte[1];

    /// <summary>Reads the body. An empty one with no Content-Type, as in a 204 response, gives the default value.</summary>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static Task<T?> ReadFromBinaronAsync<T>(this HttpContent content, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        content.ReadFromBinaronAsync<T>(options?.ToSerializer(), cancellationToken);

    /// <inheritdoc cref="ReadFromBinaronAsync{T}(HttpContent, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<T?> ReadFromBinaronAsync<T>(this HttpContent content, BinaronSerializer? serializer, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(content);
        return ReadAsync<T>(content, serializer, null, cancellationToken).AsTask();
    }

    /// <inheritdoc cref="ReadFromBinaronAsync{T}(HttpContent, DeserializerOptions?, CancellationToken)"/>
    public static Task<T?> ReadFromBinaronAsync<T>(this HttpContent content, CancellationToken cancellationToken) =>
        content.ReadFromBinaronAsync<T>(null, cancellationToken);

    /// <summary>Reads the elements of a sequence, each as soon as it has arrived. An empty body with no Content-Type has none.</summary>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static IAsyncEnumerable<T?> ReadFromBinaronAsAsyncEnumerable<T>(
        this HttpContent content, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        content.ReadFromBinaronAsAsyncEnumerable<T>(options?.ToSerializer(), cancellationToken);

    /// <inheritdoc cref="ReadFromBinaronAsAsyncEnumerable{T}(HttpContent, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static IAsyncEnumerable<T?> ReadFromBinaronAsAsyncEnumerable<T>(this HttpContent content, BinaronSerializer? serializer, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(content);
        return EnumerateAsync<T>(content, serializer, cancellationToken);
    }

    /// <inheritdoc cref="ReadFromBinaronAsAsyncEnumerable{T}(HttpContent, DeserializerOptions?, CancellationToken)"/>
    public static IAsyncEnumerable<T?> ReadFromBinaronAsAsyncEnumerable<T>(this HttpContent content, CancellationToken cancellationToken) =>
        content.ReadFromBinaronAsAsyncEnumerable<T>(null, cancellationToken);

    internal static async ValueTask<T?> ReadAsync<T>(HttpContent content, BinaronSerializer? serializer, long? maxSize, CancellationToken cancellationToken)
    {
        (Stream? body, WireFormat format) = await OpenAsync(content, cancellationToken).ConfigureAwait(false);
        if (body is null)
        {
            return default;
        }

        using (body)
        {
            T? value = await Reader(serializer, format, maxSize).DeserializeAsync<T>(body, cancellationToken).ConfigureAwait(false);
            return await IsAtEndAsync(body, cancellationToken).ConfigureAwait(false) ? value : throw SurplusBytes();
        }
    }

    private static async IAsyncEnumerable<T?> EnumerateAsync<T>(
        HttpContent content, BinaronSerializer? serializer, [EnumeratorCancellation] CancellationToken cancellationToken)
    {
        (Stream? body, WireFormat format) = await OpenAsync(content, cancellationToken).ConfigureAwait(false);
        if (body is null)
        {
            yield break;
        }

        using (body)
        {
            await foreach (T? item in Reader(serializer, format, null).DeserializeAsyncEnumerable<T>(body, cancellationToken).ConfigureAwait(false))
            {
                yield return item;
            }

            if (!await IsAtEndAsync(body, cancellationToken).ConfigureAwait(false))
            {
                throw SurplusBytes();
            }
        }
    }

    /// <summary>The body in binary or UTF-8, or null if there is none.</summary>
    private static async ValueTask<(Stream? Body, WireFormat Format)> OpenAsync(HttpContent content, CancellationToken cancellationToken)
    {
        Stream body = await content.ReadAsStreamAsync(cancellationToken).ConfigureAwait(false);
        if (!content.Headers.NonValidated.TryGetValues("Content-Type", out HeaderStringValues header))
        {
            return await IsAtEndAsync(body, cancellationToken).ConfigureAwait(false) ? default : throw UnknownType("missing");
        }

        // The usual header is recognised without being parsed.
        string text = header.ToString();
        if (text == WebDefaults.BinaryType)
        {
            return (body, WireFormat.Binary);
        }

        MediaTypeHeaderValue? type = content.Headers.ContentType;
        return type?.MediaType?.ToLowerInvariant() switch
        {
            WebDefaults.BinaryType => (body, WireFormat.Binary),
            WebDefaults.JsonType or "text/json" or [.., '+', 'j', 's', 'o', 'n'] => (AsUtf8(body, type.CharSet?.Trim('"')), WireFormat.Json),
            _ => throw UnknownType($"'{text}'"),
        };
    }

    private static BinaronSerializer Reader(BinaronSerializer? serializer, WireFormat format, long? maxSize)
    {
        BinaronSerializer reader = WebDefaults.In(format, WebDefaults.AsClient(serializer));
        return maxSize < (reader.MaxMessageSize ?? long.MaxValue) ? reader with { MaxMessageSize = maxSize } : reader;
    }

    private static Stream AsUtf8(Stream body, string? charset)
    {
        try
        {
            Encoding encoding = string.IsNullOrEmpty(charset) ? Encoding.UTF8 : Encoding.GetEncoding(charset);
            return encoding.CodePage == Encoding.UTF8.CodePage ? body : Encoding.CreateTranscodingStream(body, encoding, Encoding.UTF8);
        }
        catch (Exception e) when (e is ArgumentException or NotSupportedException)
        {
            throw new BinaronException($"The body's character set, '{charset}', is not supported.", e) { Kind = BinaronErrorKind.Unsupported };
        }
    }

    /// <summary>A binary read stops at the end of its message, but a body holds nothing else.</summary>
    private static BinaronException SurplusBytes() => new("The body continues after the end of the message.") { Kind = BinaronErrorKind.Malformed, Path = "$" };

    private static async ValueTask<bool> IsAtEndAsync(Stream body, CancellationToken cancellationToken) =>
        HeldBytes.Take(body) is null && await body.ReadAsync(Scratch, cancellationToken).ConfigureAwait(false) == 0;

    private static BinaronException UnknownType(string found) =>
        new($"The body's Content-Type is {found}; expected {WebDefaults.BinaryType} or JSON.") { Kind = BinaronErrorKind.Unsupported };
}
