using System.Reflection;
using System.Text;
using System.Text.Json;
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
        var serializer = WebSerializer.ForEndpoints(context.RequestServices);
        serializer.Enter(context);
        if (context.Features.Get<IHttpRequestBodyDetectionFeature>() is { CanHaveBody: false })
        {
            return null;
        }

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
        builder.Metadata.Add(new AcceptsMetadata([MediaTypes.Json, MediaTypes.Binary], typeof(T), isOptional));
        builder.FilterFactories.Insert(0, static (_, next) => invocation =>
            invocation.HttpContext.Features.Get<BodyError>() is { } error ? new(error.ToResult(invocation.HttpContext)) : next(invocation));
    }

    private static async ValueTask<(object? Value, BodyError? Error)> ReadJsonAsync(HttpContext context, WebSerializer serializer)
    {
        try
        {
            return (await JsonSerializer.DeserializeAsync(OpenJson(context.Request), serializer.Json.GetTypeInfo(typeof(T)), context.RequestAborted), null);
        }
        catch (Exception e) when (BodyError.From(e, BinaronSerializer.Default) is { } error)
        {
            return (null, serializer.Telemetry.Rejected(error, typeof(T), WireFormat.Json));
        }
    }

    private static Stream OpenJson(HttpRequest request)
    {
        if (!request.HasJsonContentType())
        {
            throw new BadHttpRequestException($"The body must be {MediaTypes.Json} or {MediaTypes.Binary}.", StatusCodes.Status415UnsupportedMediaType);
        }

        string charset = WebSerializer.CharsetOf(request);
        try
        {
            Encoding encoding = charset.Length == 0 ? Encoding.UTF8 : Encoding.GetEncoding(charset);
            return encoding.CodePage == Encoding.UTF8.CodePage ? request.Body : Encoding.CreateTranscodingStream(request.Body, encoding, Encoding.UTF8);
        }
        catch (Exception e) when (e is ArgumentException or NotSupportedException)
        {
            throw new BadHttpRequestException($"The body's character set, '{charset}', is not supported.", StatusCodes.Status415UnsupportedMediaType, e);
        }
    }
}
