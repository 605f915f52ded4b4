using System.Reflection;
using System.Text.Json;
using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Features;
using Microsoft.AspNetCore.Http.Metadata;

namespace Binaron.Serializer.AspNetCore;

/// <summary>
/// A minimal API's parameter that takes the request body, in binary or JSON. It needs no <c>WithBinaron</c>, and works under
/// Native AOT. A body that cannot be read is answered with a problem document, and the handler is not called.
/// </summary>
/// <param name="value">The body's value.</param>
public sealed class BinaronBody<T>(T value) : IBindableFromHttpContext<BinaronBody<T>>, IEndpointParameterMetadataProvider
{
    /// <summary>The body's value.</summary>
    public T Value { get; } = value;

    /// <summary>Called by the framework. An absent or null body gives null, which only a nullable parameter accepts.</summary>
    public static async ValueTask<BinaronBody<T>?> BindAsync(HttpContext context, ParameterInfo parameter)
    {
        ArgumentNullException.ThrowIfNull(context);
        if (context.Features.Get<IHttpRequestBodyDetectionFeature>() is { CanHaveBody: false })
        {
            return null;
        }

        var serializer = WebSerializer.ForEndpoints(context.RequestServices);
        (object? value, BodyError? error) = serializer.FormatOf(context.Request) is { } format
            ? await serializer.ReadAsync(context, typeof(T), format)
            : await ReadJsonAsync(context, serializer);

        // Binding cannot end a request, so the error waits for the filter below.
        context.Features.Set(error);
        return value is null && error is null ? null : new(value is T read ? read : default!);
    }

    static void IEndpointParameterMetadataProvider.PopulateMetadata(ParameterInfo parameter, EndpointBuilder builder)
    {
        bool isOptional = new NullabilityInfoContext().Create(parameter).ReadState != NullabilityState.NotNull;
        builder.Metadata.Add(new AcceptsMetadata([WebDefaults.JsonType, WebDefaults.BinaryType], typeof(T), isOptional));
        builder.FilterFactories.Insert(0, static (_, next) => invocation =>
            invocation.HttpContext.Features.Get<BodyError>() is { } error ? new(error.ToResult()) : next(invocation));
    }

    private static async ValueTask<(object? Value, BodyError? Error)> ReadJsonAsync(HttpContext context, WebSerializer serializer)
    {
        if (!context.Request.HasJsonContentType())
        {
            return (null, new(StatusCodes.Status415UnsupportedMediaType, "$", $"The body must be {WebDefaults.JsonType} or {WebDefaults.BinaryType}."));
        }

        string? charset = context.Request.GetTypedHeaders().ContentType!.Charset.Value;
        if (WebDefaults.AsUtf8(context.Request.Body, charset) is not { } body)
        {
            return (null, new(StatusCodes.Status415UnsupportedMediaType, "$", WebDefaults.UnknownCharset(charset)));
        }

        try
        {
            return (await JsonSerializer.DeserializeAsync(body, serializer.Json.GetTypeInfo(typeof(T)), context.RequestAborted), null);
        }
        catch (Exception e) when (BodyError.From(e) is { } error)
        {
            return (null, error);
        }
    }
}
