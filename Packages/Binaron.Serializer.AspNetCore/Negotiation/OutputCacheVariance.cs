using Microsoft.AspNetCore.Builder;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.OutputCaching;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Net.Http.Headers;

namespace Binaron.Serializer.AspNetCore.Negotiation;

/// <summary>Output caching ignores the Vary header, so on its own it would hand a stored binary response to a JSON client.</summary>
/// <param name="inner">The endpoint's own policy, whose place this one takes.</param>
internal sealed class OutputCacheVariance(IOutputCachePolicy? inner = null) : IOutputCachePolicy
{
    private const string Key = "binaron";

    /// <summary>False if the app cannot have output caching, so that no response needs <see cref="Protect"/>.</summary>
    public static bool MayCache(IServiceProvider services) => services.GetService<IServiceProviderIsService>()?.IsService(typeof(IOutputCacheStore)) ?? true;

    /// <summary>Must run after the app's conventions, since only an endpoint's last policy counts. It turns no caching on.</summary>
    public static void AddTo(EndpointBuilder endpoint)
    {
        IOutputCachePolicy? last = endpoint.Metadata.OfType<IOutputCachePolicy>().LastOrDefault();
        if (last is not OutputCacheVariance && MayCache(endpoint.ApplicationServices))
        {
            endpoint.Metadata.Add(new OutputCacheVariance(last));
        }
    }

    /// <summary>Keeps a binary response out of the cache unless its key tells it from JSON.</summary>
    public static void Protect(HttpContext context)
    {
        if (context.Features.Get<IOutputCacheFeature>()?.Context is { } cache
            && !cache.CacheVaryByRules.VaryByValues.ContainsKey(Key)
            && !cache.CacheVaryByRules.HeaderNames.Contains(HeaderNames.Accept, StringComparer.OrdinalIgnoreCase))
        {
            cache.AllowCacheStorage = false;
        }
    }

    public ValueTask CacheRequestAsync(OutputCacheContext context, CancellationToken cancellation)
    {
        if (AcceptHeader.Choose(context.HttpContext.Request) == Preference.Binary)
        {
            context.CacheVaryByRules.VaryByValues[Key] = Key;
        }

        return inner?.CacheRequestAsync(context, cancellation) ?? default;
    }

    public ValueTask ServeFromCacheAsync(OutputCacheContext context, CancellationToken cancellation) => inner?.ServeFromCacheAsync(context, cancellation) ?? default;

    public ValueTask ServeResponseAsync(OutputCacheContext context, CancellationToken cancellation) => inner?.ServeResponseAsync(context, cancellation) ?? default;
}
