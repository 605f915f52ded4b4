using System.Diagnostics.CodeAnalysis;
using System.Net;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Http;

/// <summary>
/// The counterparts of <c>System.Net.Http.Json</c>'s methods. Every request prefers a binary response and allows JSON.
/// A binary body that the server answers with 415 is sent again as JSON, and a compressed one that gets 413 is sent uncompressed.
/// Members are chosen and named as by System.Text.Json, in camel case unless the options have their own <c>JsonOptions</c>.
/// </summary>
public static partial class HttpClientBinaronExtensions
{
    /// <summary>Sends a GET request and reads the response. A 204 gives the default value.</summary>
    /// <exception cref="HttpRequestException">The status is not a success.</exception>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static Task<TValue?> GetFromBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        FetchAsync<TValue>(NotNull(client), HttpMethod.Get, requestUri, options?.ToSerializer(), cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static Task<TValue?> GetFromBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        client.GetFromBinaronAsync<TValue>(ToUri(requestUri), options, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static Task<TValue?> GetFromBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, CancellationToken cancellationToken) =>
        client.GetFromBinaronAsync<TValue>(requestUri, null, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static Task<TValue?> GetFromBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, CancellationToken cancellationToken) =>
        client.GetFromBinaronAsync<TValue>(requestUri, null, cancellationToken);

    /// <summary>Sends a DELETE request and reads the response. A 204 gives the default value.</summary>
    /// <exception cref="HttpRequestException">The status is not a success.</exception>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static Task<TValue?> DeleteFromBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        FetchAsync<TValue>(NotNull(client), HttpMethod.Delete, requestUri, options?.ToSerializer(), cancellationToken);

    /// <inheritdoc cref="DeleteFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static Task<TValue?> DeleteFromBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        client.DeleteFromBinaronAsync<TValue>(ToUri(requestUri), options, cancellationToken);

    /// <inheritdoc cref="DeleteFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static Task<TValue?> DeleteFromBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, CancellationToken cancellationToken) =>
        client.DeleteFromBinaronAsync<TValue>(requestUri, null, cancellationToken);

    /// <inheritdoc cref="DeleteFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static Task<TValue?> DeleteFromBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, CancellationToken cancellationToken) =>
        client.DeleteFromBinaronAsync<TValue>(requestUri, null, cancellationToken);

    /// <summary>Sends a GET request and yields each element as soon as it has arrived. A 204 has none. The client's timeout covers only the headers.</summary>
    /// <exception cref="HttpRequestException">The status is not a success.</exception>
    /// <exception cref="BinaronException">The body is damaged, does not fit the type, or is neither binary nor JSON.</exception>
    public static IAsyncEnumerable<TValue?> GetFromBinaronAsAsyncEnumerable<TValue>(
        this HttpClient client, Uri? requestUri, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        EnumerateAsync<TValue>(NotNull(client), requestUri, options?.ToSerializer(), cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsAsyncEnumerable{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static IAsyncEnumerable<TValue?> GetFromBinaronAsAsyncEnumerable<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, DeserializerOptions? options = null, CancellationToken cancellationToken = default) =>
        client.GetFromBinaronAsAsyncEnumerable<TValue>(ToUri(requestUri), options, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsAsyncEnumerable{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static IAsyncEnumerable<TValue?> GetFromBinaronAsAsyncEnumerable<TValue>(
        this HttpClient client, Uri? requestUri, CancellationToken cancellationToken) =>
        client.GetFromBinaronAsAsyncEnumerable<TValue>(requestUri, null, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsAsyncEnumerable{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    public static IAsyncEnumerable<TValue?> GetFromBinaronAsAsyncEnumerable<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, CancellationToken cancellationToken) =>
        client.GetFromBinaronAsAsyncEnumerable<TValue>(requestUri, null, cancellationToken);

    /// <summary>Sends a value in a POST request and returns the response, whatever its status.</summary>
    public static Task<HttpResponseMessage> PostAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Post, requestUri, BinaronContent.Create(value, options), cancellationToken);

    /// <inheritdoc cref="PostAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PostAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        client.PostAsBinaronAsync(ToUri(requestUri), value, options, cancellationToken);

    /// <inheritdoc cref="PostAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PostAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, CancellationToken cancellationToken) =>
        client.PostAsBinaronAsync(requestUri, value, null, cancellationToken);

    /// <inheritdoc cref="PostAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PostAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, CancellationToken cancellationToken) =>
        client.PostAsBinaronAsync(requestUri, value, null, cancellationToken);

    /// <summary>Sends a value in a PUT request and returns the response, whatever its status.</summary>
    public static Task<HttpResponseMessage> PutAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Put, requestUri, BinaronContent.Create(value, options), cancellationToken);

    /// <inheritdoc cref="PutAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PutAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        client.PutAsBinaronAsync(ToUri(requestUri), value, options, cancellationToken);

    /// <inheritdoc cref="PutAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PutAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, CancellationToken cancellationToken) =>
        client.PutAsBinaronAsync(requestUri, value, null, cancellationToken);

    /// <inheritdoc cref="PutAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PutAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, CancellationToken cancellationToken) =>
        client.PutAsBinaronAsync(requestUri, value, null, cancellationToken);

    /// <summary>Sends a value in a PATCH request and returns the response, whatever its status.</summary>
    public static Task<HttpResponseMessage> PatchAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Patch, requestUri, BinaronContent.Create(value, options), cancellationToken);

    /// <inheritdoc cref="PatchAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PatchAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, SerializerOptions? options = null, CancellationToken cancellationToken = default) =>
        client.PatchAsBinaronAsync(ToUri(requestUri), value, options, cancellationToken);

    /// <inheritdoc cref="PatchAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PatchAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, CancellationToken cancellationToken) =>
        client.PatchAsBinaronAsync(requestUri, value, null, cancellationToken);

    /// <inheritdoc cref="PatchAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    public static Task<HttpResponseMessage> PatchAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, CancellationToken cancellationToken) =>
        client.PatchAsBinaronAsync(requestUri, value, null, cancellationToken);

    private static async Task<T?> FetchAsync<T>(HttpClient client, HttpMethod method, Uri? uri, BinaronSerializer? serializer, CancellationToken cancellationToken)
    {
        // The body is streamed, so the client's timeout and size limit have to be applied to it here.
        using var timeout = CancellationTokenSource.CreateLinkedTokenSource(cancellationToken);
        timeout.CancelAfter(client.Timeout);
        long? maxSize = client.MaxResponseContentBufferSize < int.MaxValue ? client.MaxResponseContentBufferSize : null;
        using HttpResponseMessage response = await SendAsync(client, method, uri, cancellationToken).ConfigureAwait(false);
        try
        {
            return HasBody(response)
                ? await HttpContentBinaronExtensions.ReadAsync<T>(response.Content, serializer, maxSize, timeout.Token).ConfigureAwait(false)
                : default;
        }
        catch (OperationCanceledException e) when (timeout.IsCancellationRequested && !cancellationToken.IsCancellationRequested)
        {
            string message = $"The response did not end within the client's timeout of {client.Timeout}.";
            throw new TaskCanceledException(message, new TimeoutException(message, e));
        }
    }

    private static async IAsyncEnumerable<T?> EnumerateAsync<T>(
        HttpClient client, Uri? uri, BinaronSerializer? serializer, [EnumeratorCancellation] CancellationToken cancellationToken)
    {
        using HttpResponseMessage response = await SendAsync(client, HttpMethod.Get, uri, cancellationToken).ConfigureAwait(false);
        if (HasBody(response))
        {
            await foreach (T? item in response.Content.ReadFromBinaronAsAsyncEnumerable<T>(serializer, cancellationToken).ConfigureAwait(false))
            {
                yield return item;
            }
        }
    }

    private static async Task<HttpResponseMessage> UploadAsync(HttpClient client, HttpMethod method, Uri? uri, BinaronContent content, CancellationToken cancellationToken)
    {
        while (true)
        {
            HttpResponseMessage response = await client.SendAsync(Request(client, method, uri, content), cancellationToken).ConfigureAwait(false);
            if (await content.FallbackAsync(response.StatusCode, cancellationToken).ConfigureAwait(false) is not { } fallback)
            {
                return response;
            }

            response.Dispose();
            content = fallback;
        }
    }

    private static Task<HttpResponseMessage> SendAsync(HttpClient client, HttpMethod method, Uri? uri, CancellationToken cancellationToken) =>
        client.SendAsync(Request(client, method, uri, null), HttpCompletionOption.ResponseHeadersRead, cancellationToken);

    private static bool HasBody(HttpResponseMessage response) => response.EnsureSuccessStatusCode().StatusCode != HttpStatusCode.NoContent;

    private static HttpRequestMessage Request(HttpClient client, HttpMethod method, Uri? uri, HttpContent? content)
    {
        var request = new HttpRequestMessage(method, uri) { Content = content, Version = client.DefaultRequestVersion, VersionPolicy = client.DefaultVersionPolicy };
        request.Headers.TryAddWithoutValidation("Accept", WebDefaults.AcceptFor(client));
        return request;
    }

    private static Uri? ToUri(string? text) => string.IsNullOrEmpty(text) ? null : new Uri(text, UriKind.RelativeOrAbsolute);

    private static HttpClient NotNull(HttpClient client) => client ?? throw new ArgumentNullException(nameof(client));
}
