using System.Reflection;
using Binaron.Serializer.AspNetCore.Endpoints;
using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Metadata;

namespace Binaron.Serializer.AspNetCore;

/// <summary>A minimal API's response, in binary or JSON as the request prefers. It needs no <c>WithBinaron</c>, and works under Native AOT.</summary>
/// <param name="value">The value to write.</param>
public sealed class BinaronResult<T>(T value) : IResult, IValueHttpResult, IValueHttpResult<T>, IStatusCodeHttpResult, IEndpointMetadataProvider
{
    /// <summary>The value to write.</summary>
    public T Value { get; } = value;

    /// <summary>The response's status. The default is 200, which is also the one that OpenAPI lists.</summary>
    public int StatusCode { get; init; } = StatusCodes.Status200OK;

    /// <summary>The response's Location header, if it has one.</summary>
    public string? Location { get; init; }

    object? IValueHttpResult.Value => Value;

    int? IStatusCodeHttpResult.StatusCode => StatusCode;

    static void IEndpointMetadataProvider.PopulateMetadata(MethodInfo method, EndpointBuilder builder)
    {
        builder.Metadata.Add(new ProducesResponseTypeMetadata(StatusCodes.Status200OK, typeof(T), [MediaTypes.Json, MediaTypes.Binary]));

        // A filter's factory runs after the app's conventions.
        builder.FilterFactories.Add((_, next) =>
        {
            OutputCacheVariance.AddTo(builder);
            var serializer = WebSerializer.ForEndpoints(builder.ApplicationServices);
            return invocation =>
            {
                serializer.Enter(invocation.HttpContext);
                return next(invocation);
            };
        });
    }

    /// <inheritdoc/>
    public Task ExecuteAsync(HttpContext httpContext)
    {
        ArgumentNullException.ThrowIfNull(httpContext);
        httpContext.Response.StatusCode = StatusCode;
        if (Location is not null)
        {
            httpContext.Response.Headers.Location = Location;
        }

        var serializer = WebSerializer.ForEndpoints(httpContext.RequestServices);
        serializer.Telemetry.Observe(httpContext);
        return new NegotiatedResult(serializer, Value, typeof(T), null).ExecuteAsync(httpContext);
    }
}
