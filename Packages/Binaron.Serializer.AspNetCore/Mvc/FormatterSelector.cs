using Binaron.Serializer.AspNetCore.Negotiation;
using Binaron.Serializer.Http;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Formatters;
using Microsoft.AspNetCore.Mvc.Infrastructure;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>
/// MVC's own selection takes <c>q=0</c> for a match and ignores any header with a wildcard. So it only chooses among
/// the app's other formatters, as it would without Binaron, and its choice is then weighed against binary.
/// </summary>
internal sealed class FormatterSelector : OutputFormatterSelector
{
    private readonly OutputFormatterSelector _inner;
    private readonly IList<IOutputFormatter> _others;
    private readonly BinaronOutputFormatter _binary;
    private readonly IOutputFormatter _json;
    private readonly bool _returnsNotAcceptable;

    public FormatterSelector(OutputFormatterSelector inner, MvcOptions options)
    {
        _inner = inner;
        _binary = options.OutputFormatters.OfType<BinaronOutputFormatter>().First();
        _others = [.. options.OutputFormatters.Where(formatter => formatter != _binary)];
        _json = _binary.Serializer.Options.UseCompiledJson ? new CompiledJsonFormatter(_binary.Serializer, _binary.Json) : _binary.Json;
        _returnsNotAcceptable = options.ReturnHttpNotAcceptable;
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
        if (selected == _binary)
        {
            context.ContentType = WebDefaults.BinaryType;
        }

        return selected == _binary.Json ? _json : selected;
    }

    private IOutputFormatter? ForValue(OutputFormatterCanWriteContext context, MediaTypeCollection mediaTypes)
    {
        HttpRequest request = context.HttpContext.Request;
        bool isOffered = context.Object is not Stream && (mediaTypes.Count == 0 || mediaTypes.Contains(WebDefaults.BinaryType, StringComparer.OrdinalIgnoreCase));
        if (isOffered && context.Object is not null && AcceptHeader.LeadsWithBinary(request))
        {
            return _binary;
        }

        IOutputFormatter? rival = _inner.SelectFormatter(context, _others, mediaTypes);
        if (rival is HttpNoContentOutputFormatter or StreamOutputFormatter || (rival == _binary.Json && AcceptHeader.Choose(request) == Preference.Json))
        {
            return rival;
        }

        var accept = new AcceptHeader(request);
        if (rival is null && isOffered && mediaTypes.Count == 0 && accept.Preference == Preference.Json && accept.Allows(WebDefaults.BinaryType))
        {
            // MVC does not match a JSON range that has parameters, but the client did rank it above binary.
            context.ContentType = WebDefaults.JsonType;
            return _binary.Json;
        }

        if (rival is null)
        {
            return isOffered && (accept.Allows(WebDefaults.BinaryType) || !_returnsNotAcceptable) ? _binary : null;
        }

        if (isOffered && accept.Preference == Preference.Binary && accept.PrefersBinaryTo(context.ContentType))
        {
            return _binary;
        }

        return _returnsNotAcceptable && accept.Refuses(context.ContentType) ? null : rival;
    }

    /// <summary>A client that accepts only binary still gets the error, and not a 406 in its place.</summary>
    private IOutputFormatter? ForProblem(OutputFormatterCanWriteContext context, MediaTypeCollection mediaTypes)
    {
        IOutputFormatter? selected = _inner.SelectFormatter(context, _others, mediaTypes);
        if (selected is null && new AcceptHeader(context.HttpContext.Request).Allows(WebDefaults.BinaryType))
        {
            context.ContentType = context.Object is ProblemDetails ? "application/problem+json" : WebDefaults.JsonType;
            return _binary.Json;
        }

        return selected;
    }
}
