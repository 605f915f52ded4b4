using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Text.Json;
using Microsoft.AspNetCore.Http;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;
using Microsoft.Extensions.Logging.Abstractions;

namespace Binaron.Serializer.AspNetCore.Diagnostics;

/// <summary>Where a message is going.</summary>
internal enum Flow
{
    Request,
    Response,
    CacheRead,
    CacheWrite,
}

/// <summary>An app's log and counters.</summary>
internal sealed partial class Telemetry
{
    /// <summary>Of the meter and of the log's category.</summary>
    private const string Name = "Binaron.Serializer.AspNetCore";

    private static readonly string[] Flows = ["request", "response", "cache_read", "cache_write"];
    private static Meter? s_withoutHost;

    private readonly ILogger _logger;
    private readonly Counter<long> _messages;
    private readonly Counter<long> _bytes;
    private readonly Counter<long> _faults;

    public Telemetry(IServiceProvider services)
    {
        _logger = services.GetService<ILoggerFactory>()?.CreateLogger(Name) ?? NullLogger.Instance;
        Meter meter = services.GetService<IMeterFactory>()?.Create(Name) ?? LazyInitializer.EnsureInitialized(ref s_withoutHost, static () => new(Name));
        _messages = meter.CreateCounter<long>("binaron.messages", "{message}", "Bodies and cache entries that were read or written.");
        _bytes = meter.CreateCounter<long>("binaron.bytes", "By", "Their size, before any HTTP compression.");
        _faults = meter.CreateCounter<long>("binaron.faults", "{fault}", "Bodies and cache entries that could not be read or written.");
    }

    /// <summary>Counts a request's two bodies, whoever reads and writes them, if anybody listens.</summary>
    public void Observe(HttpContext context)
    {
        if (_messages.Enabled || _bytes.Enabled)
        {
            MeteredExchange.Attach(context, this);
        }
    }

    public void Count(Flow flow, WireFormat format, int messages, long bytes)
    {
        if (messages > 0 && _messages.Enabled)
        {
            _messages.Add(messages, Tags(flow, format));
        }

        if (_bytes.Enabled)
        {
            _bytes.Add(bytes, Tags(flow, format));
        }
    }

    public void CountFault(Flow flow, WireFormat format, Exception cause)
    {
        if (_faults.Enabled)
        {
            TagList tags = Tags(flow, format);
            tags.Add("error.type", KindOf(cause));
            _faults.Add(1, tags);
        }
    }

    public BodyError Rejected(BodyError error, Type type, WireFormat format)
    {
        CountFault(Flow.Request, format, error.Cause);
        LogRejected(NameOf(format), type, error.Path, error.StatusCode, error.Cause);
        return error;
    }

    [LoggerMessage(2, LogLevel.Warning, "A cached {Type} could not be read at {Path}, and counts as a miss.", EventName = "CacheEntryUnreadable")]
    public partial void LogUnreadable(Type type, string path, Exception cause);

    [LoggerMessage(3, LogLevel.Warning, "A {Type} was not cached, because it could not be read back at {Path}.", EventName = "CacheEntryNotStored")]
    public partial void LogNotStored(Type type, string path, Exception cause);

    [LoggerMessage(4, LogLevel.Warning, "A cached entry that is of no use could not be removed.", EventName = "CacheEntryNotRemoved")]
    public partial void LogNotRemoved(Exception cause);

    private static string NameOf(WireFormat format) => format == WireFormat.Json ? "json" : "binary";

    private static TagList Tags(Flow flow, WireFormat format) => new() { { "format", NameOf(format) }, { "flow", Flows[(int)flow] } };

    private static string KindOf(Exception cause) => cause switch
    {
        BinaronException fault => fault.Kind.ToString().ToLowerInvariant(),
        BadHttpRequestException { StatusCode: StatusCodes.Status413PayloadTooLarge } => "limit",
        JsonException => "malformed",
        _ => "other",
    };

    [LoggerMessage(1, LogLevel.Information, "A {Format} body for {Type} was rejected at {Path}, with status {StatusCode}.", EventName = "BodyRejected")]
    private partial void LogRejected(string format, Type type, string path, int statusCode, Exception cause);
}
