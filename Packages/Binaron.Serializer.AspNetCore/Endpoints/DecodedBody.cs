using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.IO.Pipelines;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Features;
using Microsoft.AspNetCore.Http.Json;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Endpoints;

/// <summary>
/// Hands a decoded body to the framework's binder, which reads only JSON. When the binder turns to the body, the request
/// is made to look like JSON with this as its pipe. Reading the pipe puts the request back as it was, decodes the real
/// body, and gives one byte of JSON, for which a converter returns the value.
/// </summary>
internal sealed class DecodedBody(HttpContext context, WebSerializer serializer, Type type, WireFormat format)
    : PipeReader, IRequestBodyPipeFeature, IHttpRequestBodyDetectionFeature, IDisposable
{
    private static readonly AsyncLocal<DecodedBody> Current = new();
    private static readonly byte[] Placeholder = "0"u8.ToArray();
    private static readonly bool FrameworkReadsStream = AppContext.TryGetSwitch("Microsoft.AspNetCore.UseStreamBasedJsonParsing", out bool isOn) && isOn;

    private HttpContext? _context = context;
    private IHttpRequestBodyDetectionFeature? _detection;
    private (string? ContentType, IRequestBodyPipeFeature? Pipe, Stream Body)? _real;
    private ReadOnlySequence<byte>? _unread;
    private object? _value;

    /// <summary>Why the body was refused. The framework has then called no handler, and written nothing.</summary>
    public BodyError? Error { get; private set; }

    PipeReader IRequestBodyPipeFeature.Reader => this;

    /// <summary>The framework asks this when its binders have run, and just before it looks at the Content-Type.</summary>
    bool IHttpRequestBodyDetectionFeature.CanHaveBody
    {
        get
        {
            Disguise();
            return true;
        }
    }

    /// <summary>The app's services, but for JSON options that read the body type from here.</summary>
    [RequiresUnreferencedCode(Requirements.Rebinding)]
    [RequiresDynamicCode(Requirements.Rebinding)]
    public static IServiceProvider ServicesFor(Type bodyType, IServiceProvider services)
    {
        var json = new JsonOptions();
        var body = (IJsonTypeInfoResolver)Activator.CreateInstance(typeof(Converter<>).MakeGenericType(bodyType))!;
        json.SerializerOptions.TypeInfoResolver = JsonTypeInfoResolver.Combine(body, new DefaultJsonTypeInfoResolver());
        return new BindingServices(services, Options.Create(json));
    }

    /// <summary>If the handler has <c>BindAsync</c> parameters, the request stays as it is until those have seen it.</summary>
    public void Install(bool waitsForBinders)
    {
        Current.Value = this;
        if (waitsForBinders)
        {
            _detection = _context!.Features.Get<IHttpRequestBodyDetectionFeature>();
            _context.Features.Set<IHttpRequestBodyDetectionFeature>(this);
        }
        else
        {
            Disguise();
        }
    }

    public override async ValueTask<ReadResult> ReadAsync(CancellationToken cancellationToken = default)
    {
        if (_unread is null)
        {
            Restore();
            (_value, Error) = await serializer.ReadAsync(_context!, type, format);

            // The framework catches this, whatever ThrowOnBadRequest says, and returns.
            _unread = Error is null ? new(Placeholder) : throw new BadHttpRequestException(Error.Summary, Error.StatusCode);
        }

        return new(_unread.Value, isCanceled: false, isCompleted: true);
    }

    public override bool TryRead(out ReadResult result)
    {
        result = default;
        return false;
    }

    public override void AdvanceTo(SequencePosition consumed) => _unread = _unread?.Slice(consumed);

    public override void AdvanceTo(SequencePosition consumed, SequencePosition examined) => AdvanceTo(consumed);

    public override void CancelPendingRead() => throw new NotSupportedException();

    public override void Complete(Exception? exception = null)
    {
    }

    /// <summary>Also lets go of the request and the value, since work that the handler starts inherits this object.</summary>
    public void Dispose()
    {
        Restore();
        (_context, _value) = (null, null);
    }

    private void Disguise()
    {
        if (_real is null && _unread is null && _context is { Request: var request, Features: var features })
        {
            _real = (request.ContentType, features.Get<IRequestBodyPipeFeature>(), request.Body);
            request.ContentType = MediaTypes.Json;
            features.Set<IRequestBodyPipeFeature>(this);
            if (FrameworkReadsStream)
            {
                request.Body = AsStream();
            }
        }
    }

    private void Restore()
    {
        if (_detection is not null)
        {
            _context!.Features.Set(_detection);
        }

        if (_real is var (contentType, pipe, body))
        {
            _context!.Request.ContentType = contentType;
            _context.Features.Set(pipe);
            if (FrameworkReadsStream)
            {
                _context.Request.Body = body;
            }
        }

        (_detection, _real) = (null, null);
    }

    /// <summary>It makes the type's contract itself, since most of System.Text.Json's attributes are refused beside a converter.</summary>
    private sealed class Converter<T> : JsonConverter<T>, IJsonTypeInfoResolver
    {
        public JsonTypeInfo? GetTypeInfo(Type type, JsonSerializerOptions options)
        {
            if (type != typeof(T))
            {
                return null;
            }

            JsonTypeInfo<T> info = JsonMetadataServices.CreateValueInfo<T>(options, this);
            info.PolymorphismOptions = null;
            return info;
        }

        public override T? Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => (T?)Current.Value!._value;

        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            throw new NotSupportedException("Results are written with the app's own JSON options.");
    }

    private sealed class BindingServices(IServiceProvider services, IOptions<JsonOptions> json) : IServiceProvider
    {
        public object? GetService(Type serviceType) => serviceType == typeof(IOptions<JsonOptions>) ? json : services.GetService(serviceType);
    }
}
