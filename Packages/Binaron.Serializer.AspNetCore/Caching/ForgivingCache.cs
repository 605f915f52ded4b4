using System.Runtime.CompilerServices;
using Binaron.Serializer.AspNetCore.Diagnostics;
using Microsoft.Extensions.Caching.Hybrid;

namespace Binaron.Serializer.AspNetCore.Caching;

/// <summary>Turns an entry that cannot be read into a miss, and a value that cannot be stored into one that is only returned.</summary>
internal sealed class ForgivingCache(HybridCache inner, Telemetry telemetry) : HybridCache
{
    /// <summary>The cache's <c>SetAsync</c> swallows what a serializer throws, so that is also left here.</summary>
    private static readonly AsyncLocal<StrongBox<EntryException?>> Refusal = new();

    public static EntryException Refuse(Exception cause, object? value)
    {
        var refusal = new EntryException(cause, value, isWriting: true);
        Refusal.Value?.Value = refusal;
        return refusal;
    }

    public override async ValueTask<T> GetOrCreateAsync<TState, T>(
        string key,
        TState state,
        Func<TState, CancellationToken, ValueTask<T>> factory,
        HybridCacheEntryOptions? options = null,
        IEnumerable<string>? tags = null,
        CancellationToken cancellationToken = default)
    {
        for (bool isFirst = true; ; isFirst = false)
        {
            try
            {
                return await inner.GetOrCreateAsync(key, state, factory, options, tags, cancellationToken).ConfigureAwait(false);
            }
            catch (EntryException e) when (e.IsWriting)
            {
                telemetry.LogNotStored(typeof(T), e.Path!, e.InnerException!);
                return (T)e.Unstored!;
            }
            catch (EntryException e) when (isFirst)
            {
                telemetry.LogUnreadable(typeof(T), e.Path!, e.InnerException!);
                await EvictAsync(key, cancellationToken).ConfigureAwait(false);
            }
            catch (EntryException)
            {
                // The entry could not be removed, or another instance has written it again.
                bool mayCreate = options?.Flags?.HasFlag(HybridCacheEntryFlags.DisableUnderlyingData) != true;
                return mayCreate ? await factory(state, cancellationToken).ConfigureAwait(false) : default!;
            }
        }
    }

    public override async ValueTask SetAsync<T>(
        string key, T value, HybridCacheEntryOptions? options = null, IEnumerable<string>? tags = null, CancellationToken cancellationToken = default)
    {
        StrongBox<EntryException?> refusal = Refusal.Value = new();
        await inner.SetAsync(key, value, options, tags, cancellationToken).ConfigureAwait(false);
        if (refusal.Value is { } e)
        {
            // The value that this one was to replace must not be served any longer.
            telemetry.LogNotStored(typeof(T), e.Path!, e.InnerException!);
            await EvictAsync(key, cancellationToken).ConfigureAwait(false);
        }
    }

    public override ValueTask RemoveAsync(string key, CancellationToken cancellationToken = default) => inner.RemoveAsync(key, cancellationToken);

    public override ValueTask RemoveAsync(IEnumerable<string> keys, CancellationToken cancellationToken = default) => inner.RemoveAsync(keys, cancellationToken);

    public override ValueTask RemoveByTagAsync(string tag, CancellationToken cancellationToken = default) => inner.RemoveByTagAsync(tag, cancellationToken);

    public override ValueTask RemoveByTagAsync(IEnumerable<string> tags, CancellationToken cancellationToken = default) => inner.RemoveByTagAsync(tags, cancellationToken);

    /// <summary>A store that fails does not fail the call, as in the cache itself.</summary>
    private async ValueTask EvictAsync(string key, CancellationToken cancellationToken)
    {
        try
        {
            await inner.RemoveAsync(key, cancellationToken).ConfigureAwait(false);
        }
        catch (Exception e) when (e is not OperationCanceledException)
        {
            telemetry.LogNotRemoved(e);
        }
    }
}
