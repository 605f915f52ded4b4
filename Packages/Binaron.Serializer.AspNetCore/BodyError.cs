using System.Text.Json;
using Microsoft.AspNetCore.Http;

namespace Binaron.Serializer.AspNetCore;

/// <summary>Why a request body was refused, in words that may be shown to the client.</summary>
internal sealed record BodyError(int StatusCode, string Path, string Message)
{
    /// <summary>Null for an exception that is not the client's fault. Converters report bad text by the last two kinds.</summary>
    public static BodyError? From(Exception exception) => exception switch
    {
        BadHttpRequestException e => new(e.StatusCode, "$", e.Message),
        BinaronException e => new(StatusCodes.Status400BadRequest, e.Path ?? "$", e.Message),
        JsonException e => new(StatusCodes.Status400BadRequest, e.Path ?? "$", e.Message),
        FormatException or OverflowException => new(StatusCodes.Status400BadRequest, "$", "The body holds a value that is not valid."),
        _ => null,
    };

    /// <summary>A 400 has the form of the validation problem with which a controller answers.</summary>
    public IResult ToResult() => StatusCode == StatusCodes.Status400BadRequest
        ? TypedResults.ValidationProblem(new Dictionary<string, string[]> { [Path] = [Message] })
        : TypedResults.Problem(Message, statusCode: StatusCode);
}
