using System.CodeDom.Compiler;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Features;
using Microsoft.AspNetCore.Http.Metadata;
using Microsoft.AspNetCore.Routing;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Endpoints;

/// <summary>
/// The framework offers no hook into how a handler's body is read or its result written, and adding a filter would change
/// how JSON requests are served. So those keep the endpoint's own delegate, and the others go through a second one,
/// bound from the same method, which ends in the same filters and handler.
/// </summary>
[RequiresUnreferencedCode(Requirements.Rebinding)]
[RequiresDynamicCode(Requirements.Rebinding)]
internal sealed class NegotiatedEndpoint
{
    private readonly RouteEndpointBuilder _builder;
    private readonly MethodInfo _method;
    private readonly RequestDelegate _original;
    private readonly WebSerializer _serializer;
    private readonly Lazy<RequestDelegate> _withAppsBody;
    private readonly Lazy<RequestDelegate> _withDecodedBody;
    private EndpointFilterDelegate? _rest;
    private Type? _bodyType;
    private bool _hasBinders;
    private bool _isDescribed;

    private NegotiatedEndpoint(RouteEndpointBuilder builder, MethodInfo method, RequestDelegate original)
    {
        (_builder, _method, _original) = (builder, method, original);
        _serializer = WebSerializer.ForEndpoints(builder.ApplicationServices);
        _withAppsBody = new(() => Bind(builder.ApplicationServices));
        _withDecodedBody = new(() => Bind(DecodedBody.ServicesFor(_bodyType!, builder.ApplicationServices)));
    }

    /// <summary>Whether the request delegate generator made the endpoint's own delegate.</summary>
    private bool IsGenerated => _builder.Metadata.OfType<GeneratedCodeAttribute>().Any(code => code.Tool?.StartsWith("Microsoft.AspNetCore.Http.", StringComparison.Ordinal) == true);

    /// <summary>Leaves alone what is not a route handler, such as a controller in the same group.</summary>
    public static void Attach(EndpointBuilder endpoint)
    {
        if (endpoint is not RouteEndpointBuilder { RequestDelegate: { } original } builder
            || builder.Metadata.OfType<MethodInfo>().FirstOrDefault() is not { } method
            || IsRequestDelegate(method)
            || builder.Metadata.OfType<NegotiatedEndpoint>().Any())
        {
            return;
        }

        if (original.Method.Module != typeof(RouteHandlerBuilder).Module)
        {
            throw new InvalidOperationException(
                $"A convention replaced the request delegate of '{builder.DisplayName}' before WithBinaron, so binary requests would bypass it. Call WithBinaron first, on the outermost group.");
        }

        var negotiated = new NegotiatedEndpoint(builder, method, original);
        builder.Metadata.Add(negotiated);
        builder.FilterFactories.Insert(0, negotiated.KeepRest);
        builder.RequestDelegate = negotiated.InvokeAsync;
    }

    /// <summary>Runs after all other conventions, once for each <c>WithBinaron</c> that covers the endpoint.</summary>
    public void Describe()
    {
        if (_isDescribed)
        {
            return;
        }

        // The generator does not describe what is inside [AsParameters].
        bool isIncomplete = IsGenerated && _method.GetParameters().Any(parameter => parameter.IsDefined(typeof(AsParametersAttribute)));
        IReadOnlyList<object> inferred = isIncomplete ? RequestDelegateFactory.InferMetadata(_method, OptionsFor(NewBuilder(), _builder.ApplicationServices)).EndpointMetadata : [];
        _isDescribed = true;
        _bodyType = EndpointDescription.AddRequestType(_builder.Metadata, inferred);
        _hasBinders = _builder.Metadata.Concat(inferred).OfType<IParameterBindingMetadata>().Any(parameter => parameter.HasBindAsync);
        EndpointDescription.AddResponseTypes(_builder.Metadata);
        OutputCacheVariance.AddTo(_builder);
    }

    private static bool IsRequestDelegate(MethodInfo method) =>
        method.ReturnType == typeof(Task) && method.GetParameters() is [{ } only] && only.ParameterType == typeof(HttpContext);

    private static bool HasNoBody(string method) => method is "GET" or "DELETE" or "HEAD" or "OPTIONS" or "TRACE" or "CONNECT";

    private static Task RestoreVary(object response)
    {
        AcceptHeader.AddVary((HttpResponse)response);
        return Task.CompletedTask;
    }

    /// <summary>
    /// A factory that returns what it was given adds no filter. A generated delegate, though, takes any factory for a filter,
    /// and would then write results by their runtime types, so it is given one that keeps the declared type.
    /// </summary>
    private EndpointFilterDelegate KeepRest(EndpointFilterFactoryContext context, EndpointFilterDelegate next)
    {
        _rest = next;
        return IsGenerated && _builder.FilterFactories.Count == 1 ? new ResultNegotiator(_serializer, _method.ReturnType).Around(next) : next;
    }

    private Task InvokeAsync(HttpContext context)
    {
        // Caching middleware looks before the response starts.
        AcceptHeader.AddVary(context.Response);
        _serializer.Enter(context);
        return AcceptHeader.IsBinaryOnly(context.Request) ? InvokeForBinaryOnlyAsync(context) : DispatchAsync(context);
    }

    /// <summary>Leaves the request such that an error page or a status page gives this client a problem document.</summary>
    private async Task InvokeForBinaryOnlyAsync(HttpContext context)
    {
        bool hasFailed = true;
        try
        {
            await DispatchAsync(context);
            hasFailed = context.Response.StatusCode >= StatusCodes.Status400BadRequest;
        }
        finally
        {
            if (hasFailed)
            {
                AcceptHeader.AdmitProblems(context.Request);
            }
        }
    }

    private Task DispatchAsync(HttpContext context)
    {
        // An error page is re-executed with its status already set, and a filtered handler would then not be called.
        if (context.Response.StatusCode >= StatusCodes.Status400BadRequest)
        {
            return InvokeOriginalAsync(context);
        }

        if (_bodyType is not null && _serializer.FormatOf(context.Request) is { } format && context.Features.Get<IHttpRequestBodyDetectionFeature>() is { CanHaveBody: true })
        {
            return DecodeAsync(context, format);
        }

        bool isStock = AcceptHeader.Choose(context.Request) switch
        {
            Preference.Binary => false,
            Preference.Neither when _serializer.Options.ReturnHttpNotAcceptable => false,
            _ => !_serializer.Options.UseCompiledJson,
        };
        return isStock ? InvokeOriginalAsync(context) : _withAppsBody.Value(context);
    }

    /// <summary>A handler may replace the Vary header. Unlike a negotiated result, the framework's writer does not restore it.</summary>
    private Task InvokeOriginalAsync(HttpContext context)
    {
        context.Response.OnStarting(RestoreVary, context.Response);
        return _original(context);
    }

    private async Task DecodeAsync(HttpContext context, WireFormat format)
    {
        var body = new DecodedBody(context, _serializer, _bodyType!, format);
        using (body)
        {
            body.Install(_hasBinders);
            await _withDecodedBody.Value(context);
        }

        if (body.Error is { } error)
        {
            await error.ToResult(context).ExecuteAsync(context);
        }
    }

    private RequestDelegate Bind(IServiceProvider bindingServices)
    {
        RouteEndpointBuilder builder = NewBuilder();
        foreach (object item in _builder.Metadata)
        {
            builder.Metadata.Add(item);
        }

        // The kept filters end in the handler, so this delegate never needs the handler's target.
        builder.FilterFactories.Add((context, _) => CreateFilters(context));
        return RequestDelegateFactory.Create(_method, _method.IsStatic ? null : _ => null!, OptionsFor(builder, bindingServices)).RequestDelegate;
    }

    private EndpointFilterDelegate CreateFilters(EndpointFilterFactoryContext context)
    {
        // The framework puts validation ahead of the filters that were kept. It writes its own problem document.
        EndpointFilterDelegate rest = _rest!;
        EndpointFilterDelegate validated = invocation =>
        {
            AcceptHeader.Restore(invocation.HttpContext.Request);
            return rest(invocation);
        };
        EndpointFilterDelegate validation = _builder.FilterFactories.TakeWhile(factory => factory.Target != this).Reverse().Aggregate(validated, (next, factory) => factory(context, next));
        EndpointFilterDelegate filters = ReferenceEquals(validation, validated) ? rest : invocation =>
        {
            AcceptHeader.AdmitProblems(invocation.HttpContext.Request);
            return validation(invocation);
        };

        // Behind any filter, the framework no longer knows what the handler declares. Its own call of the handler is compiled, and belongs to no class.
        bool hasFilters = _builder.FilterFactories.Count > 1 && (IsGenerated || filters.Method.DeclaringType is not null);
        return new ResultNegotiator(_serializer, hasFilters ? typeof(object) : _method.ReturnType).Around(filters);
    }

    private RouteEndpointBuilder NewBuilder() => new(null, _builder.RoutePattern, _builder.Order) { ApplicationServices = _builder.ApplicationServices };

    private RequestDelegateFactoryOptions OptionsFor(RouteEndpointBuilder builder, IServiceProvider services) => new()
    {
        ServiceProvider = services,
        EndpointBuilder = builder,
        RouteParameterNames = [.. _builder.RoutePattern.Parameters.Select(parameter => parameter.Name)],
        ThrowOnBadRequest = services.GetRequiredService<IOptions<RouteHandlerOptions>>().Value.ThrowOnBadRequest,
        DisableInferBodyFromParameters = _builder.Metadata.OfType<IHttpMethodMetadata>().FirstOrDefault()?.HttpMethods.Any(HasNoBody) ?? false,
    };
}
