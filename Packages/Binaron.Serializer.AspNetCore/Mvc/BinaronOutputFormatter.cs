using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;

namespace Binaron.Serializer.AspNetCore.Mvc;

internal sealed class BinaronOutputFormatter : OutputFormatter
{
    public BinaronOutputFormatter(WebSerializer serializer, SystemTextJsonOutputFormatter json)
    {
        (Serializer, Json) = (serializer, json);
        SupportedMediaTypes.Add(MediaTypes.Binary);
    }

    public WebSerializer Serializer { get; }

    /// <summary>The formatter whose contract this one follows.</summary>
    public SystemTextJsonOutputFormatter Json { get; }

    public static bool IsProblem(Type? type) => type == typeof(SerializableError) || typeof(ProblemDetails).IsAssignableFrom(type);

    public override Task WriteResponseBodyAsync(OutputFormatterWriteContext context) =>
        Serializer.WriteBinaryAsync(context.HttpContext, context.Object, context.ObjectType);

    protected override bool CanWriteType(Type? type) => !IsProblem(type) && !typeof(Stream).IsAssignableFrom(type);
}
