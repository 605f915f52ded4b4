using Binaron.Serializer.AspNetCore.Negotiation;
using Binaron.Serializer.Http;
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
    public async Task ExecuteAsync(HttpContext httpContext)
    {
        HttpResponse response = httpContext.Response;
        AcceptHeader.AddVary(response);
        Preference preference = value is ProblemDetails ? Preference.Json : AcceptHeader.Choose(httpContext.Request);
        if (preference == Preference.Neither && serializer.Options.ReturnHttpNotAcceptable)
        {
            response.StatusCode = StatusCodes.Status406NotAcceptable;
            return;
        }

        if (head is not null)
        {
            await head.ExecuteAsync(httpContext);
        }

        if (preference == Preference.Binary)
        {
            await serializer.WriteBinaryAsync(httpContext, value, declaredType);
        }
        else
        {
            response.ContentType = WebDefaults.JsonType + "; charset=utf-8";
            await serializer.WriteJsonAsync(httpContext, value, declaredType);
        }
    }
}
