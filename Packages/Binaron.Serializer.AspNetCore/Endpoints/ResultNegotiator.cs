using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.HttpResults;
using Microsoft.AspNetCore.Mvc;

namespace Binaron.Serializer.AspNetCore.Endpoints;

/// <summary>Replaces what a handler returns by a negotiated result wherever the framework would write it with the app's JSON options.</summary>
[RequiresUnreferencedCode(Requirements.Rebinding)]
[RequiresDynamicCode(Requirements.Rebinding)]
internal sealed class ResultNegotiator(WebSerializer serializer, Type returnType)
{
    private static readonly ConditionalWeakTable<Type, Splitter?> Splitters = [];

    private readonly Type _declaredType =
        returnType.IsGenericType && returnType.GetGenericTypeDefinition() is var open && (open == typeof(Task<>) || open == typeof(ValueTask<>))
            ? returnType.GenericTypeArguments[0]
            : returnType;

    public ValueTask<object?> NegotiateAsync(ValueTask<object?> pending) => pending.IsCompletedSuccessfully ? new(Negotiate(pending.Result)) : AwaitAsync(pending);

    /// <summary>An app's own result type is left alone, since nothing says what it does with its value.</summary>
    private static Splitter? CreateSplitter(Type type) => type.Assembly == typeof(Ok).Assembly && type.GenericTypeArguments is [{ } valueType]
        ? (Splitter?)Activator.CreateInstance(typeof(Splitter<>).MakeGenericType(valueType))
        : null;

    private async ValueTask<object?> AwaitAsync(ValueTask<object?> pending) => Negotiate(await pending);

    private object Negotiate(object? returned) => returned switch
    {
        string text => text,
        IResult result => Split(result),

        // A filter may have put a value of another type in the handler's place.
        _ => new NegotiatedResult(serializer, returned, _declaredType.IsInstanceOfType(returned) ? _declaredType : null, null),
    };

    private IResult Split(IResult result)
    {
        while (result is INestedHttpResult nested && result.GetType().Assembly == typeof(Ok).Assembly)
        {
            result = nested.Result;
        }

        return result is IValueHttpResult { Value: { } value and not ProblemDetails }
            && Splitters.GetValue(result.GetType(), CreateSplitter) is { } splitter
            && splitter.WithoutValue(result) is { } head
                ? new NegotiatedResult(serializer, value, splitter.ValueType, head)
                : result;
    }

    private abstract class Splitter
    {
        public abstract Type ValueType { get; }

        /// <summary>Null for a result that fixes its own format.</summary>
        public abstract IResult? WithoutValue(IResult result);
    }

    [RequiresUnreferencedCode(Requirements.Rebinding)]
    private sealed class Splitter<T> : Splitter
    {
        public override Type ValueType => typeof(T);

        public override IResult? WithoutValue(IResult result) => result switch
        {
            Ok<T> or BadRequest<T> or NotFound<T> or Conflict<T> or UnprocessableEntity<T> or InternalServerError<T> =>
                TypedResults.StatusCode(((IStatusCodeHttpResult)result).StatusCode!.Value),
            Created<T> created => TypedResults.Created(created.Location),
            Accepted<T> accepted => TypedResults.Accepted(accepted.Location),
            CreatedAtRoute<T> created => TypedResults.CreatedAtRoute(created.RouteName, created.RouteValues),
            AcceptedAtRoute<T> accepted => TypedResults.AcceptedAtRoute(accepted.RouteName, accepted.RouteValues),
            _ => null,
        };
    }
}
