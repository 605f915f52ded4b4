using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;
using Microsoft.AspNetCore.Mvc.Infrastructure;
using Microsoft.Extensions.Primitives;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>
/// MVC's own selection takes <c>q=0</c> for a match and ignores any header with a wildcard. So it only chooses among
/// the app's other formatters, as it would without Binaron, and its choice is then weighed against binary. Binary follows
/// the formatter that would write the result as JSON, and is not offered if that one cannot be followed.
/// </summary>
internal sealed class FormatterSelector : OutputFormatterSelector
{
    private readonly OutputFormatterSelector _inner;
    private readonly IOutputFormatter[] _others;
    private readonly Dictionary<IOutputFormatter, StandIns> _standIns = [];
    private readonly bool _returnsNotAcceptable;

    public FormatterSelector(OutputFormatterSelector inner, MvcOptions options, IServiceProvider services)
    {
        _inner = inner;
        _others = [.. options.OutputFormatters.Where(formatter => formatter is not BinaronOutputFormatter)];
        _returnsNotAcceptable = options.ReturnHttpNotAcceptable;
        BinaronOutputFormatter listed = options.OutputFormatters.OfType<BinaronOutputFormatter>().First();
        BinaronOptions binaron = listed.Serializer.Options;
        foreach (SystemTextJsonOutputFormatter json in JsonFormatters.Followable<SystemTextJsonOutputFormatter>(_others))
        {
            BinaronOutputFormatter binary = json == listed.Json ? listed : new(new(binaron, json.SerializerOptions, services), json);
            _standIns[json] = new(binary, binaron.UseCompiledJson ? new CompiledJsonFormatter(binary.Serializer, json) : json);
        }
    }

    public override IOutputFormatter? SelectFormatter(OutputFormatterCanWriteContext context, IList<IOutputFormatter> formatters, MediaTypeCollection mediaTypes)
    {
        if (formatters.Count > 0)
        {
            // A result that brings its own formatters may have its own contract.
            return _inner.SelectFormatter(context, formatters, mediaTypes);
        }

        AcceptHeader.AddVary(context.HttpContext.Response);
        IOutputFormatter? selected = BinaronOutputFormatter.IsProblem(context.Object?.GetType()) ? ForProblem(context, mediaTypes) : ForValue(context, mediaTypes);
        if (selected is BinaronOutputFormatter)
        {
            context.ContentType = MediaTypes.Binary;
            return selected;
        }

        return StandInsOf(selected)?.Json ?? selected;
    }

    private StandIns? StandInsOf(IOutputFormatter? formatter) => formatter is null ? null : _standIns.GetValueOrDefault(formatter);

    private IOutputFormatter? ForValue(OutputFormatterCanWriteContext context, MediaTypeCollection mediaTypes)
    {
        HttpRequest request = context.HttpContext.Request;
        bool isOffered = context.Object is not Stream && (mediaTypes.Count == 0 || mediaTypes.Contains(MediaTypes.Binary, StringComparer.OrdinalIgnoreCase));
        string jsonType = mediaTypes.Count == 0 ? MediaTypes.Json : mediaTypes.FirstOrDefault(static type => MediaTypes.IsJson(type), MediaTypes.Json);
        if (isOffered && AcceptHeader.LeadsWithBinary(request) && StandInsOf(WriterOf(context, jsonType)) is { } usual)
        {
            return usual.Binary;
        }

        IOutputFormatter? rival = _inner.SelectFormatter(context, _others, mediaTypes);
        bool isJson = rival is not null && MediaTypes.IsJson(context.ContentType);
        if (rival is HttpNoContentOutputFormatter or StreamOutputFormatter || (isJson && AcceptHeader.Choose(request) == Preference.Json))
        {
            return rival;
        }

        var accept = new AcceptHeader(request);
        IOutputFormatter? json = isJson ? rival : WriterOf(context, jsonType);
        BinaronOutputFormatter? binary = isOffered ? StandInsOf(json)?.Binary : null;
        if (rival is null && isOffered && mediaTypes.Count == 0 && accept.Preference == Preference.Json && accept.Allows(MediaTypes.Binary))
        {
            // MVC does not match a JSON range that has parameters, but the client did rank it above binary.
            context.ContentType = MediaTypes.Json;
            return json;
        }

        if (rival is null)
        {
            return accept.Allows(MediaTypes.Binary) || !_returnsNotAcceptable ? binary : null;
        }

        if (binary is not null && accept.Preference == Preference.Binary && accept.PrefersBinaryTo(context.ContentType))
        {
            return binary;
        }

        return _returnsNotAcceptable && accept.Refuses(context.ContentType) ? null : rival;
    }

    /// <summary>A client that accepts only binary still gets the error, and not a 406 in its place.</summary>
    private IOutputFormatter? ForProblem(OutputFormatterCanWriteContext context, MediaTypeCollection mediaTypes)
    {
        IOutputFormatter? selected = _inner.SelectFormatter(context, _others, mediaTypes);
        if (selected is null && new AcceptHeader(context.HttpContext.Request).Allows(MediaTypes.Binary))
        {
            string type = context.Object is ProblemDetails ? MediaTypes.Problem : MediaTypes.Json;
            selected = WriterOf(context, type);
            context.ContentType = type;
        }

        return selected;
    }

    /// <summary>The formatter that MVC would pick for a client that accepts this type. The context is left as it was.</summary>
    private IOutputFormatter? WriterOf(OutputFormatterCanWriteContext context, string mediaType)
    {
        (StringSegment type, bool isServerDefined) = (context.ContentType, context.ContentTypeIsServerDefined);
        IOutputFormatter? found = null;
        for (int i = 0; found is null && i < _others.Length; i++)
        {
            (context.ContentType, context.ContentTypeIsServerDefined) = (mediaType, true);
            found = _others[i].CanWriteResult(context) ? _others[i] : null;
        }

        (context.ContentType, context.ContentTypeIsServerDefined) = (type, isServerDefined);
        return found;
    }

    private sealed record StandIns(BinaronOutputFormatter Binary, IOutputFormatter Json);
}
