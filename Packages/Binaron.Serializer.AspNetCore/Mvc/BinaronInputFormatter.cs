using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc.Formatters;

namespace Binaron.Serializer.AspNetCore.Mvc;

internal sealed class BinaronInputFormatter : InputFormatter
{
    private readonly WebSerializer _serializer;
    private readonly WireFormat _format;
    private readonly bool _showsMessages;

    public BinaronInputFormatter(WebSerializer serializer, WireFormat format, bool showsMessages)
    {
        (_serializer, _format, _showsMessages) = (serializer, format, showsMessages);
        SupportedMediaTypes.Add(format == WireFormat.Json ? WebDefaults.JsonType : WebDefaults.BinaryType);
    }

    public override bool CanRead(InputFormatterContext context) => _serializer.FormatOf(context.HttpContext.Request) == _format;

    /// <summary>MVC's own formatter already describes JSON.</summary>
    public override IReadOnlyList<string>? GetSupportedContentTypes(string? contentType, Type objectType) =>
        _format == WireFormat.Json ? null : base.GetSupportedContentTypes(contentType, objectType);

    public override async Task<InputFormatterResult> ReadRequestBodyAsync(InputFormatterContext context)
    {
        (object? value, BodyError? error) = await _serializer.ReadAsync(context.HttpContext, context.ModelType, _format);
        if (error is null)
        {
            return value is null && !context.TreatEmptyInputAsDefaultValue ? InputFormatterResult.NoValue() : InputFormatterResult.Success(value);
        }

        if (error.StatusCode != StatusCodes.Status400BadRequest)
        {
            BodyStatusFilter.Report(context.HttpContext, error);
        }

        // Model state shows the message of an InputFormatterException, and of no other.
        Exception exception = _showsMessages ? new InputFormatterException(error.Message) : new BinaronException(error.Message);
        context.ModelState.TryAddModelError(error.Path, exception, context.Metadata);
        return InputFormatterResult.Failure();
    }
}
