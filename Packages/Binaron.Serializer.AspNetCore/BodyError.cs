using System.Text.Json;
using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore;

/// <summary>Why a request body was refused. A client may see the path and the summary; the cause is for the log.</summary>
internal sealed record BodyError(int StatusCode, string Path, string Summary, Exception Cause)
{
    private const string NotValid = "The input was not valid.";

    /// <summary>Null for an exception that is not the client's fault.</summary>
    public static BodyError? From(Exception exception, BinaronSerializer reader) => exception switch
    {
        BadHttpRequestException e => new(e.StatusCode, "$", e.Message, e),

        // JSON answers too deep a nesting and too long a number with 400.
        BinaronException { Kind: BinaronErrorKind.Limit, Limit: not (nameof(reader.MaxDepth) or nameof(reader.MaxDigits)) } e =>
            new(StatusCodes.Status413PayloadTooLarge, e.Path ?? "$", TooLarge(e.Limit, reader), e),
        BinaronException e => new(StatusCodes.Status400BadRequest, e.Path ?? "$", NotValid, e),
        JsonException e => new(StatusCodes.Status400BadRequest, e.Path ?? "$", NotValid, e),
        _ => null,
    };

    /// <summary>A converter's or a surrogate's report of bad text, which MVC counts as the client's fault and minimal APIs do not.</summary>
    public static BodyError FromConversion(Exception exception) => new(StatusCodes.Status400BadRequest, "$", NotValid, exception);

    public static string TooLarge(string? limit, BinaronSerializer reader) => limit switch
    {
        nameof(reader.MaxMessageSize) => $"The body is larger than {reader.MaxMessageSize} bytes.",
        nameof(reader.MaxExpansion) => "The body expands to more than the server allows. Send it without compression or shared strings, or as JSON.",
        _ => "The body holds more than the server allows.",
    };

    /// <summary>A minimal API's answer. A 400 has the form of the validation problem with which a controller answers.</summary>
    public IResult ToResult(HttpContext context)
    {
        AcceptHeader.AdmitProblems(context.Request);
        if (StatusCode != StatusCodes.Status400BadRequest)
        {
            return TypedResults.Problem(Summary, statusCode: StatusCode);
        }

        return Cause is not BadHttpRequestException && context.RequestServices.GetRequiredService<IOptions<RouteHandlerOptions>>().Value.ThrowOnBadRequest
            ? throw new BadHttpRequestException($"Failed to read the request body at {Path}.", StatusCode, Cause)
            : TypedResults.ValidationProblem(new Dictionary<string, string[]> { [Path] = [Summary] });
    }
}
