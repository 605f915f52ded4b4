using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Http;

// The same methods with a serializer. They yield to those with options, so that a null or a `new()` means what it did.
public static partial class HttpClientBinaronExtensions
{
    /// <inheritdoc cref="GetFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<TValue?> GetFromBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        FetchAsync<TValue>(NotNull(client), HttpMethod.Get, requestUri, serializer, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<TValue?> GetFromBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        FetchAsync<TValue>(NotNull(client), HttpMethod.Get, ToUri(requestUri), serializer, cancellationToken);

    /// <inheritdoc cref="DeleteFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<TValue?> DeleteFromBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        FetchAsync<TValue>(NotNull(client), HttpMethod.Delete, requestUri, serializer, cancellationToken);

    /// <inheritdoc cref="DeleteFromBinaronAsync{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<TValue?> DeleteFromBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        FetchAsync<TValue>(NotNull(client), HttpMethod.Delete, ToUri(requestUri), serializer, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsAsyncEnumerable{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static IAsyncEnumerable<TValue?> GetFromBinaronAsAsyncEnumerable<TValue>(
        this HttpClient client, Uri? requestUri, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        EnumerateAsync<TValue>(NotNull(client), requestUri, serializer, cancellationToken);

    /// <inheritdoc cref="GetFromBinaronAsAsyncEnumerable{TValue}(HttpClient, Uri?, DeserializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static IAsyncEnumerable<TValue?> GetFromBinaronAsAsyncEnumerable<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        EnumerateAsync<TValue>(NotNull(client), ToUri(requestUri), serializer, cancellationToken);

    /// <inheritdoc cref="PostAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<HttpResponseMessage> PostAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Post, requestUri, BinaronContent.Create(value, serializer), cancellationToken);

    /// <inheritdoc cref="PostAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<HttpResponseMessage> PostAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Post, ToUri(requestUri), BinaronContent.Create(value, serializer), cancellationToken);

    /// <inheritdoc cref="PutAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<HttpResponseMessage> PutAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Put, requestUri, BinaronContent.Create(value, serializer), cancellationToken);

    /// <inheritdoc cref="PutAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<HttpResponseMessage> PutAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Put, ToUri(requestUri), BinaronContent.Create(value, serializer), cancellationToken);

    /// <inheritdoc cref="PatchAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<HttpResponseMessage> PatchAsBinaronAsync<TValue>(
        this HttpClient client, Uri? requestUri, TValue value, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Patch, requestUri, BinaronContent.Create(value, serializer), cancellationToken);

    /// <inheritdoc cref="PatchAsBinaronAsync{TValue}(HttpClient, Uri?, TValue, SerializerOptions?, CancellationToken)"/>
    [OverloadResolutionPriority(-1)]
    public static Task<HttpResponseMessage> PatchAsBinaronAsync<TValue>(
        this HttpClient client, [StringSyntax(StringSyntaxAttribute.Uri)] string? requestUri, TValue value, BinaronSerializer? serializer, CancellationToken cancellationToken = default) =>
        UploadAsync(NotNull(client), HttpMethod.Patch, ToUri(requestUri), BinaronContent.Create(value, serializer), cancellationToken);
}
