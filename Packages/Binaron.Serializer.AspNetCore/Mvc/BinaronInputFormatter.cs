using System.Text.Json;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc.Formatters;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>Reads a body under the contract of the formatter that MVC would give it to as JSON, and declines it if that one cannot be followed.</summary>
internal sealed class BinaronInputFormatter : InputFormatter
{
    private readonly WireFormat _format;
    private readonly WebSerializer _any;
    private readonly IList<IInputFormatter> _formatters;
    private readonly Dictionary<IInputFormatter, WebSerializer> _readers;
    private readonly bool _showsMessages;

    public BinaronInputFormatter(WireFormat format, WebSerializer any, IList<IInputFormatter> formatters, Dictionary<IInputFormatter, WebSerializer> readers, bool showsMessages)
    {
        (_format, _any, _formatters, _readers, _showsMessages) = (format, any, formatters, readers, showsMessages);
        SupportedMediaTypes.Add(format == WireFormat.Json ? MediaTypes.Json : MediaTypes.Binary);
    }

    public override bool CanRead(InputFormatterContext context) => _any.FormatOf(context.HttpContext.Request) == _format && ReaderFor(context) is not null;

    /// <summary>MVC's own formatter already describes JSON.</summary>
    public override IReadOnlyList<string>? GetSupportedContentTypes(string? contentType, Type objectType) =>
        _format == WireFormat.Json ? null : base.GetSupportedContentTypes(contentType, objectType);

    public override async Task<InputFormatterResult> ReadRequestBodyAsync(InputFormatterContext context)
    {
        WebSerializer reader = ReaderFor(context)!;
        object? value = null;
        BodyError? error;
        try
        {
            (value, error) = await reader.ReadAsync(context.HttpContext, context.ModelType, _format);
        }
        catch (Exception e) when (e is FormatException or OverflowException)
        {
            error = reader.Telemetry.Rejected(BodyError.FromConversion(e), context.ModelType, _format);
        }

        if (error is null)
        {
            return value is null && !context.TreatEmptyInputAsDefaultValue ? InputFormatterResult.NoValue() : InputFormatterResult.Success(value);
        }

        if (error.StatusCode != StatusCodes.Status400BadRequest)
        {
            BodyStatusFilter.Report(context.HttpContext, error);
        }

        // Model state shows the message of an InputFormatterException, and of no other. JSON shows only what a JsonException says.
        bool isShown = _showsMessages && error.Cause is BinaronException { InnerException: null or JsonException };
        context.ModelState.TryAddModelError(error.Path, isShown ? new InputFormatterException(error.Cause.Message, error.Cause) : error.Cause, context.Metadata);
        return InputFormatterResult.Failure();
    }

    private WebSerializer? ReaderFor(InputFormatterContext context)
    {
        HttpRequest request = context.HttpContext.Request;
        string? contentType = request.ContentType;
        request.ContentType = _format == WireFormat.Json ? contentType : MediaTypes.Json;
        try
        {
            for (int i = 0; i < _formatters.Count; i++)
            {
                if (_formatters[i] is var formatter and not BinaronInputFormatter && formatter.CanRead(context))
                {
                    return _readers.GetValueOrDefault(formatter);
                }
            }

            return null;
        }
        finally
        {
            request.ContentType = contentType;
        }
    }
}
