using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;

namespace Binaron.Serializer.AspNetCore.Endpoints;

/// <summary>Writes a value in the format that the request prefers.</summary>
/// <param name="serializer">The app's contract.</param>
/// <param name="value">The value.</param>
/// <param name="declaredType">The type that the handler declares for it, if any.</param>
/// <param name="head">A result with no body, which sets the status and the headers.</param>
internal sealed class NegotiatedResult(WebSerializer serializer, object? value, Type? declaredType, IResult? head) : IResult
{
    public Task ExecuteAsync(HttpContext httpContext)
    {
        HttpResponse response = httpContext.Response;
        AcceptHeader.AddVary(response);
        Preference preference = value is ProblemDetails ? Preference.Json : AcceptHeader.Choose(httpContext.Request);
        if (preference == Preference.Neither && serializer.Options.ReturnHttpNotAcceptable)
        {
            response.StatusCode = StatusCodes.Status406NotAcceptable;
            return Task.CompletedTask;
        }

        return head?.ExecuteAsync(httpContext) is { IsCompletedSuccessfully: false } pending
            ? WriteAfterAsync(pending, httpContext, preference)
            : WriteAsync(httpContext, preference);
    }

    private async Task WriteAfterAsync(Task pending, HttpContext context, Preference preference)
    {
        await pending;
        await WriteAsync(context, preference);
    }

    private Task WriteAsync(HttpContext context, Preference preference)
    {
        if (preference == Preference.Binary)
        {
            return serializer.WriteBinaryAsync(context, value, declaredType);
        }

        context.Response.ContentType = MediaTypes.Json + "; charset=utf-8";
        return serializer.WriteJsonAsync(context, value, declaredType);
    }
}
