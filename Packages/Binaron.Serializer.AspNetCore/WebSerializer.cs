using System.IO.Pipelines;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.AspNetCore.Negotiation;
using Binaron.Serializer.DependencyInjection;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Http;
using Binaron.Serializer.Json;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Json;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;
using Microsoft.Net.Http.Headers;

namespace Binaron.Serializer.AspNetCore;

/// <summary>Reads and writes bodies under the contract of the app's JSON options, so that no format shows or sets more than another.</summary>
internal sealed class WebSerializer
{
    private const int DefaultJsonDepth = 64;

    private readonly BinaronSerializer _writing;
    private readonly BinaronSerializer _reading;
    private readonly bool _hasOutputCache;

    public WebSerializer(BinaronOptions options, JsonSerializerOptions json, IServiceProvider services)
    {
        options.Validate();
        _hasOutputCache = OutputCacheVariance.MayCache(services);

        // The framework does the same at first use. The contract of options that can still change is looked up more slowly.
        json.MakeReadOnly();
        (Options, Json) = (options, json);

        // What comes after binding, such as validation, relies on the app's JSON depth.
        int depth = json.MaxDepth == 0 ? DefaultJsonDepth : json.MaxDepth;
        bool preservesReferences = json.ReferenceHandler is { } handler && handler != ReferenceHandler.IgnoreCycles;
        BinaronSerializer Under(BinaronSerializer given) =>
            given with { JsonOptions = json, RuleSet = RuleSet.SystemTextJson, PreserveReferences = preservesReferences, MaxDepth = Math.Min(given.MaxDepth, depth) };

        _writing = Under(options.SerializerOptions.ToSerializer());
        _reading = Under(options.DeserializerOptions.ToSerializer()) with { Format = WireFormat.Binary };
    }

    public BinaronOptions Options { get; }

    public JsonSerializerOptions Json { get; }

    public static WebSerializer ForEndpoints(IServiceProvider services)
    {
        BinaronOptions options = services.GetRequiredService<IOptions<BinaronOptions>>().Value;
        return options.EndpointSerializer ??= new(options, services.GetRequiredService<IOptions<JsonOptions>>().Value.SerializerOptions, services);
    }

    /// <summary>The format in which this class reads the body, or null if the body is the framework's to read or refuse.</summary>
    public WireFormat? FormatOf(HttpRequest request)
    {
        string? header = request.ContentType;
        if (header is null || (!Options.UseRequestServices && !header.Contains(WebDefaults.BinaryType, StringComparison.OrdinalIgnoreCase))
            || !MediaTypeHeaderValue.TryParse(header, out MediaTypeHeaderValue? type))
        {
            return null;
        }

        if (type.MediaType.Equals(WebDefaults.BinaryType, StringComparison.OrdinalIgnoreCase))
        {
            return WireFormat.Binary;
        }

        bool isUtf8 = !type.Charset.HasValue || HeaderUtilities.RemoveQuotes(type.Charset).Equals("utf-8", StringComparison.OrdinalIgnoreCase);
        return Options.UseRequestServices && isUtf8 && request.HasJsonContentType() ? WireFormat.Json : null;
    }

    /// <summary>Reads the whole body. What is the client's fault is returned; anything else is thrown.</summary>
    public async ValueTask<(object? Value, BodyError? Error)> ReadAsync(HttpContext context, Type type, WireFormat format)
    {
        BinaronSerializer options = _reading;
        if (context.Request.ContentLength > options.MaxMessageSize)
        {
            return (null, TooLarge());
        }

        if (Options.UseRequestServices)
        {
            options = options with { Format = format, ObjectActivator = new ServiceProviderActivator(context.RequestServices) };
        }

        try
        {
            PipeReader body = context.Request.BodyReader;
            object? value = await options.DeserializeAsync(body, type, context.RequestAborted);
            ReadResult rest = await body.ReadAsync(context.RequestAborted);
            bool hasSurplus = !rest.Buffer.IsEmpty;
            body.AdvanceTo(rest.Buffer.End);
            return hasSurplus ? throw WebDefaults.SurplusBytes() : (value, null);
        }
        catch (BinaronException e) when (e.Limit == nameof(BinaronSerializer.MaxMessageSize))
        {
            return (null, TooLarge());
        }
        catch (Exception e) when (BodyError.From(e) is { } error)
        {
            return (null, error);
        }
    }

    public Task WriteBinaryAsync(HttpContext context, object? value, Type? declaredType)
    {
        if (_hasOutputCache)
        {
            OutputCacheVariance.Protect(context);
        }

        context.Response.ContentType = WebDefaults.BinaryType;
        Type type = TypeToWrite(value, declaredType);
        return UntilAborted(context, _writing.SerializeAsync(value, type, new ResponseStream(context.Response), context.RequestAborted));
    }

    /// <summary>Writes UTF-8 JSON, whose Content-Type the caller has set.</summary>
    public Task WriteJsonAsync(HttpContext context, object? value, Type? declaredType)
    {
        (PipeWriter body, Type type) = (context.Response.BodyWriter, TypeToWrite(value, declaredType));
        return UntilAborted(context, Options.UseCompiledJson
            ? JsonJitSerializer.SerializeAsync(body, value, type, Json, context.RequestAborted)
            : JsonSerializer.SerializeAsync(body, value, Json.GetTypeInfo(type), context.RequestAborted));
    }

    /// <summary>A client that hangs up is not an error of the app.</summary>
    private static Task UntilAborted(HttpContext context, Task writing)
    {
        return writing.IsCompletedSuccessfully ? writing : AwaitAsync(context, writing);

        static async Task AwaitAsync(HttpContext context, Task writing)
        {
            try
            {
                await writing;
            }
            catch (OperationCanceledException) when (context.RequestAborted.IsCancellationRequested)
            {
            }
        }
    }

    private BodyError TooLarge() => new(StatusCodes.Status413PayloadTooLarge, "$", Faults.MessageTooLarge(_reading.MaxMessageSize!.Value).Text);

    /// <summary>The framework's rule: a root of a derived type is written in full, unless its declared type is polymorphic.</summary>
    private Type TypeToWrite(object? value, Type? declaredType)
    {
        if (declaredType is null || value is null || value.GetType() == declaredType || declaredType.IsValueType)
        {
            return declaredType ?? typeof(object);
        }

        // A source-generated contract knows an iterator only by its interface.
        return Json.TryGetTypeInfo(declaredType, out JsonTypeInfo? declared)
            && (declared.PolymorphismOptions is not null || (declared is { Kind: JsonTypeInfoKind.Enumerable, Type.IsInterface: true } && !Json.TryGetTypeInfo(value.GetType(), out _)))
                ? declaredType
                : typeof(object);
    }
}
