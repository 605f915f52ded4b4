using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.AspNetCore.Negotiation;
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

    public EndpointFilterDelegate Around(EndpointFilterDelegate next) => invocation =>
    {
        ValueTask<object?> pending = next(invocation);
        return pending.IsCompletedSuccessfully ? new(Negotiate(invocation.HttpContext, pending.Result)) : AwaitAsync(invocation.HttpContext, pending);
    };

    /// <summary>An app's own result type is left alone, since nothing says what it does with its value.</summary>
    private static Splitter? CreateSplitter(Type type) => type.Assembly == typeof(Ok).Assembly && type.GenericTypeArguments is [{ } valueType]
        ? (Splitter?)Activator.CreateInstance(typeof(Splitter<>).MakeGenericType(valueType))
        : null;

    private async ValueTask<object?> AwaitAsync(HttpContext context, ValueTask<object?> pending) => Negotiate(context, await pending);

    private object Negotiate(HttpContext context, object? returned)
    {
        switch (returned)
        {
            case string text:
                // A generated delegate sets it only when it has no filter.
                if (!context.Response.HasStarted)
                {
                    context.Response.ContentType ??= "text/plain; charset=utf-8";
                }

                return text;
            case IResult result:
                result = Split(result);
                if (result is IStatusCodeHttpResult { StatusCode: >= StatusCodes.Status400BadRequest })
                {
                    AcceptHeader.AdmitProblems(context.Request);
                }

                return result;
            default:
                return new NegotiatedResult(serializer, returned, _declaredType.IsInstanceOfType(returned) ? _declaredType : null, null);
        }
    }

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
