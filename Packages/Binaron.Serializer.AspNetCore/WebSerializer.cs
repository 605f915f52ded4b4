using System.IO.Pipelines;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.AspNetCore.Diagnostics;
using Binaron.Serializer.AspNetCore.Negotiation;
using Binaron.Serializer.DependencyInjection;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Features;
using Microsoft.AspNetCore.Http.Json;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;
using Microsoft.Net.Http.Headers;

namespace Binaron.Serializer.AspNetCore;

/// <summary>Reads and writes bodies under the contract of the app's JSON options, so that no format shows or sets more than another.</summary>
internal sealed class WebSerializer
{
    // Anyone can send a request, so by default a body may expand far less than stored data may.
    private const int MaxExpansion = 64;
    private const long ExpansionAllowance = 16 * 1024;

    private readonly BinaronSerializer _writer;
    private readonly BinaronSerializer _jsonWriter;
    private readonly BinaronSerializer _reader;
    private readonly bool _hasOutputCache;

    /// <summary>The reader under the server's limit for the last request, which is seldom another.</summary>
    private BinaronSerializer _limitedReader;

    public WebSerializer(BinaronOptions options, JsonSerializerOptions json, IServiceProvider services)
    {
        (BinaronSerializer writer, BinaronSerializer reader) = options.Validated();
        _hasOutputCache = OutputCacheVariance.MayCache(services);
        CompressibleTypes.AddToProvider(services);

        // The framework does the same at first use.
        json.MakeReadOnly();
        (Options, Json, Telemetry) = (options, json, new(services));
        _writer = writer with { RuleSet = RuleSet.SystemTextJson, JsonOptions = json };
        _jsonWriter = new() { RuleSet = RuleSet.SystemTextJson, JsonOptions = json, Format = WireFormat.Json };
        _reader = reader with { RuleSet = RuleSet.SystemTextJson, JsonOptions = json, Format = WireFormat.Binary, Compression = writer.Compression };

        BinaronSerializer usual = BinaronSerializer.Default;
        if (writer.Compression is null && (reader.MaxExpansion, reader.ExpansionAllowance) == (usual.MaxExpansion, usual.ExpansionAllowance))
        {
            _reader = _reader with { MaxExpansion = MaxExpansion, ExpansionAllowance = ExpansionAllowance };
        }

        _limitedReader = _reader;
    }

    public BinaronOptions Options { get; }

    public JsonSerializerOptions Json { get; }

    public Telemetry Telemetry { get; }

    public static WebSerializer ForEndpoints(IServiceProvider services)
    {
        BinaronOptions options = services.GetRequiredService<IOptions<BinaronOptions>>().Value;
        return options.EndpointSerializer ??= new(options, services.GetRequiredService<IOptions<JsonOptions>>().Value.SerializerOptions, services);
    }

    /// <summary>Prepares a request of either format for the app's code. Calling it again does no harm.</summary>
    public void Enter(HttpContext context)
    {
        Telemetry.Observe(context);
        EntityTags.Unmark(context);
    }

    /// <summary>The format in which this class reads the body, or null if the body is the framework's to read or refuse.</summary>
    public WireFormat? FormatOf(HttpRequest request)
    {
        if (MediaTypes.IsBinary(request.ContentType))
        {
            return WireFormat.Binary;
        }

        if (!Options.UseRequestServices || !request.HasJsonContentType())
        {
            return null;
        }

        string charset = CharsetOf(request);
        return charset.Length == 0 || charset.Equals("utf-8", StringComparison.OrdinalIgnoreCase) ? WireFormat.Json : null;
    }

    /// <summary>Empty if the Content-Type, which must be valid, names none.</summary>
    public static string CharsetOf(HttpRequest request) => HeaderUtilities.RemoveQuotes(MediaTypeHeaderValue.Parse(request.ContentType).Charset).ToString();

    /// <summary>Reads the whole body. What is the client's fault is logged and returned; anything else is thrown.</summary>
    public async ValueTask<(object? Value, BodyError? Error)> ReadAsync(HttpContext context, Type type, WireFormat format)
    {
        BinaronSerializer reader = ReaderFor(context, format);
        try
        {
            if (context.Request.ContentLength > _reader.MaxMessageSize)
            {
                const string Limit = nameof(reader.MaxMessageSize);
                throw new BinaronException(BodyError.TooLarge(Limit, reader)) { Kind = BinaronErrorKind.Limit, Limit = Limit, Path = "$" };
            }

            PipeReader body = context.Request.BodyReader;
            object? value = await reader.DeserializeAsync(body, type, context.RequestAborted);
            ReadResult rest = await body.ReadAsync(context.RequestAborted);
            bool hasSurplus = !rest.Buffer.IsEmpty;
            body.AdvanceTo(rest.Buffer.End);
            return hasSurplus
                ? throw new BinaronException("The body continues after the end of the message.") { Kind = BinaronErrorKind.Malformed, Path = "$" }
                : (value, null);
        }
        catch (Exception e) when (BodyError.From(e, reader) is { } error)
        {
            return (null, Telemetry.Rejected(error, type, format));
        }
    }

    public Task WriteBinaryAsync(HttpContext context, object? value, Type? declaredType)
    {
        HttpResponse response = context.Response;
        EntityTags.Mark(response);
        if (_hasOutputCache)
        {
            OutputCacheVariance.Protect(context);
        }

        if (response.StatusCode is StatusCodes.Status204NoContent or StatusCodes.Status205ResetContent or StatusCodes.Status304NotModified)
        {
            response.ContentType = null;
            return Task.CompletedTask;
        }

        response.ContentType = MediaTypes.Binary;
        var body = new ResponseStream(response);
        Type type = ClosedHierarchies.HasCase(value) ? typeof(object) : TypeToWrite(value, declaredType);
        return Watch(context, WireFormat.Binary, body.SendAsync(_writer.SerializeAsync(value, type, body, context.RequestAborted)));
    }

    /// <summary>Writes UTF-8 JSON, whose Content-Type the caller has set.</summary>
    public Task WriteJsonAsync(HttpContext context, object? value, Type? declaredType)
    {
        (PipeWriter body, Type type) = (context.Response.BodyWriter, TypeToWrite(value, declaredType));
        return Watch(context, WireFormat.Json, Options.UseCompiledJson
            ? _jsonWriter.SerializeAsync(value, type, body, context.RequestAborted)
            : JsonSerializer.SerializeAsync(body, value, Json.GetTypeInfo(type), context.RequestAborted));
    }

    /// <summary>The server's limit counts packed bytes only, so it is applied to the unpacked ones here.</summary>
    private BinaronSerializer ReaderFor(HttpContext context, WireFormat format)
    {
        long? limit = _reader.MaxMessageSize;
        if (context.Features.Get<IHttpMaxRequestBodySizeFeature>()?.MaxRequestBodySize is > 0 and long servers)
        {
            limit = Math.Min(servers, limit ?? long.MaxValue);
        }

        BinaronSerializer reader = _limitedReader;
        if (reader.MaxMessageSize != limit)
        {
            _limitedReader = reader = reader with { MaxMessageSize = limit };
        }

        if (format == WireFormat.Json)
        {
            reader = reader with { Format = WireFormat.Json, Surrogates = [], Checksum = false, Compression = null };
        }

        return Options.UseRequestServices ? reader with { ObjectActivator = new ServiceProviderActivator(context.RequestServices) } : reader;
    }

    private Task Watch(HttpContext context, WireFormat format, Task writing) => writing.IsCompletedSuccessfully ? writing : WatchAsync(context, format, writing);

    private async Task WatchAsync(HttpContext context, WireFormat format, Task writing)
    {
        try
        {
            await writing;
        }
        catch (OperationCanceledException) when (context.RequestAborted.IsCancellationRequested)
        {
            // A client that hangs up is not an error of the app.
        }
        catch (Exception e) when (e is BinaronException or JsonException)
        {
            Telemetry.CountFault(Flow.Response, format, e);
            throw;
        }
    }

    /// <summary>The framework's rule: a root of a derived type is written in full, unless its declared type is sealed, as arrays are, or polymorphic.</summary>
    private Type TypeToWrite(object? value, Type? declaredType)
    {
        if (declaredType is null || value is null || declaredType.IsSealed || value.GetType() == declaredType)
        {
            return declaredType ?? typeof(object);
        }

        if (!Json.TryGetTypeInfo(declaredType, out JsonTypeInfo? declared))
        {
            return typeof(object);
        }

        // A source-generated contract knows an iterator only by its interface.
        bool isUnknownIterator = declared is { Kind: JsonTypeInfoKind.Enumerable, Type.IsInterface: true } && !Json.TryGetTypeInfo(value.GetType(), out _);
        return declared.PolymorphismOptions is not null || isUnknownIterator ? declaredType : typeof(object);
    }
}
