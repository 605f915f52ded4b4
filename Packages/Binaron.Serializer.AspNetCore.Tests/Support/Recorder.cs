using System.Collections.Concurrent;
using System.Diagnostics.Metrics;
using Microsoft.Extensions.Logging;

namespace Binaron.Serializer.AspNetCore.Tests.Support;

/// <summary>Keeps what one app logs and counts under Binaron's name.</summary>
public sealed class Recorder : ILoggerProvider, ILogger
{
    private const string Name = "Binaron.Serializer.AspNetCore";

    private readonly List<MeterListener> _listeners = [];

    public ConcurrentQueue<(string Message, Exception? Cause)> Entries { get; } = [];

    /// <summary>By the instrument's name and the values of its tags.</summary>
    public ConcurrentDictionary<string, long> Counts { get; } = [];

    public void AddTo(IServiceCollection services) => services.AddMetrics().AddLogging(logging => logging.AddProvider(this));

    public void Listen(IServiceProvider services)
    {
        var factory = services.GetRequiredService<IMeterFactory>();
        var listener = new MeterListener();
        _listeners.Add(listener);
        listener.InstrumentPublished = (instrument, _) =>
        {
            if (instrument.Meter.Name == Name && instrument.Meter.Scope == factory)
            {
                listener.EnableMeasurementEvents(instrument);
            }
        };
        listener.SetMeasurementEventCallback<long>((instrument, value, tags, _) =>
            Counts.AddOrUpdate($"{instrument.Name} {string.Join(' ', tags.ToArray().Select(tag => tag.Value))}", value, (_, sum) => sum + value));
        listener.Start();
    }

    public ILogger CreateLogger(string categoryName) => categoryName == Name ? this : Microsoft.Extensions.Logging.Abstractions.NullLogger.Instance;

    public IDisposable? BeginScope<TState>(TState state)
        where TState : notnull => null;

    public bool IsEnabled(LogLevel logLevel) => true;

    public void Log<TState>(LogLevel logLevel, EventId eventId, TState state, Exception? exception, Func<TState, Exception?, string> formatter) =>
        Entries.Enqueue((formatter(state, exception), exception));

    public void Dispose() => _listeners.ForEach(listener => listener.Dispose());
}
