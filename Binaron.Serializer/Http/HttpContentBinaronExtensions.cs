using System.Net.Http.Headers;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Http;

/// <summary>Reads an HTTP body as binary or as JSON, whichever its Content-Type says.</summary>
public static class HttpContentBinaronExtensions
{
    /// <summary>Shared by all reads, since only whether a byte arrives matters.</summary>
    private static readonly byte[] Scratch = new byte[1];

    /// <summary>Reads the body. An empty one with no Content-Type, as in a 204 response, gives the default value.</summary>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static Task<T?> ReadFromBinaronAsync<T>(this HttpContent content, DeserializerOptions? options = null, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(content);
        return ReadAsync<T>(content, options, null, cancellationToken).AsTask();
    }

    /// <inheritdoc cref="ReadFromBinaronAsync{T}(HttpContent, DeserializerOptions?, CancellationToken)"/>
    public static Task<T?> ReadFromBinaronAsync<T>(this HttpContent content, CancellationToken cancellationToken) =>
        content.ReadFromBinaronAsync<T>(null, cancellationToken);

    /// <summary>Reads the elements of a sequence, each as soon as it has arrived. An empty body with no Content-Type has none.</summary>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static IAsyncEnumerable<T?> ReadFromBinaronAsAsyncEnumerable<T>(
        this HttpContent content, DeserializerOptions? options = null, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(content);
        return EnumerateAsync<T>(content, options, cancellationToken);
    }

    /// <inheritdoc cref="ReadFromBinaronAsAsyncEnumerable{T}(HttpContent, DeserializerOptions?, CancellationToken)"/>
    public static IAsyncEnumerable<T?> ReadFromBinaronAsAsyncEnumerable<T>(this HttpContent content, CancellationToken cancellationToken) =>
        content.ReadFromBinaronAsAsyncEnumerable<T>(null, cancellationToken);

    internal static async ValueTask<T?> ReadAsync<T>(HttpContent content, DeserializerOptions? options, long? maxSize, CancellationToken cancellationToken)
    {
        (Stream? body, WireFormat format) = await OpenAsync(content, cancellationToken).ConfigureAwait(false);
        if (body is null)
        {
            return default;
        }

        using (body)
        {
            T? value = await WebDefaults.ForReading(options, format, maxSize).DeserializeAsync<T>(body, cancellationToken).ConfigureAwait(false);
            return await IsAtEndAsync(body, cancellationToken).ConfigureAwait(false) ? value : throw WebDefaults.SurplusBytes();
        }
    }

    private static async IAsyncEnumerable<T?> EnumerateAsync<T>(
        HttpContent content, DeserializerOptions? options, [EnumeratorCancellation] CancellationToken cancellationToken)
    {
        (Stream? body, WireFormat format) = await OpenAsync(content, cancellationToken).ConfigureAwait(false);
        if (body is null)
        {
            yield break;
        }

        using (body)
        {
            await foreach (T? item in WebDefaults.ForReading(options, format, null).DeserializeAsyncEnumerable<T>(body, cancellationToken).ConfigureAwait(false))
            {
                yield return item;
            }

            if (!await IsAtEndAsync(body, cancellationToken).ConfigureAwait(false))
            {
                throw WebDefaults.SurplusBytes();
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
            WebDefaults.JsonType or "text/json" or [.., '+', 'j', 's', 'o', 'n'] =>
                (WebDefaults.AsUtf8(body, type.CharSet) ?? throw new BinaronException(WebDefaults.UnknownCharset(type.CharSet)), WireFormat.Json),
            _ => throw UnknownType($"'{text}'"),
        };
    }

    private static async ValueTask<bool> IsAtEndAsync(Stream body, CancellationToken cancellationToken) =>
        await body.ReadAsync(Scratch, cancellationToken).ConfigureAwait(false) == 0;

    private static BinaronException UnknownType(string found) =>
        new($"The body's Content-Type is {found}; expected {WebDefaults.BinaryType} or JSON.");
}
