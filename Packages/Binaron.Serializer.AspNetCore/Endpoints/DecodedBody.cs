using System.Diagnostics.CodeAnalysis;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Json;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Endpoints;

/// <summary>
/// Hands a value that is already decoded to the framework's binder, which reads only JSON. The request is given a one-byte
/// JSON body, whose converter returns the value and puts the request back as it was.
/// </summary>
internal sealed class DecodedBody : IDisposable
{
    private static readonly AsyncLocal<DecodedBody> Current = new();
    private static readonly byte[] Placeholder = "0"u8.ToArray();

    private readonly Stream _body;
    private readonly string? _contentType;
    private HttpRequest? _request;
    private object? _value;

    public DecodedBody(HttpRequest request, object? value)
    {
        (_request, _value, _body, _contentType) = (request, value, request.Body, request.ContentType);
        (request.Body, request.ContentType) = (new MemoryStream(Placeholder, writable: false), WebDefaults.JsonType);
        Current.Value = this;
    }

    /// <summary>The app's services, but for JSON options that read the body type from here.</summary>
    [RequiresUnreferencedCode(Requirements.Rebinding)]
    [RequiresDynamicCode(Requirements.Rebinding)]
    public static IServiceProvider ServicesFor(Type bodyType, IServiceProvider services)
    {
        var json = new JsonOptions();
        json.SerializerOptions.Converters.Add((JsonConverter)Activator.CreateInstance(typeof(Converter<>).MakeGenericType(bodyType))!);

        // A type that has a converter cannot also be polymorphic.
        json.SerializerOptions.TypeInfoResolver = new DefaultJsonTypeInfoResolver { Modifiers = { type => type.PolymorphismOptions = null } };
        return new BindingServices(services, Options.Create(json));
    }

    /// <summary>Also lets go of the value, since work that the handler starts inherits this object.</summary>
    public void Dispose()
    {
        if (_request is not null)
        {
            (_request.Body, _request.ContentType) = (_body, _contentType);
            (_request, _value) = (null, null);
        }
    }

    private sealed class Converter<T> : JsonConverter<T>
    {
        public override T? Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
        {
            using DecodedBody body = Current.Value!;
            return (T?)body._value;
        }

        public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
            throw new NotSupportedException("Results are written with the app's own JSON options.");
    }

    private sealed class BindingServices(IServiceProvider services, IOptions<JsonOptions> json) : IServiceProvider
    {
        public object? GetService(Type serviceType) => serviceType == typeof(IOptions<JsonOptions>) ? json : services.GetService(serviceType);
    }
}
