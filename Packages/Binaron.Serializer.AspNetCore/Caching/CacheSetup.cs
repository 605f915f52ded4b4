using Binaron.Serializer.AspNetCore.Diagnostics;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.DependencyInjection.Extensions;

namespace Binaron.Serializer.AspNetCore.Caching;

internal static class CacheSetup
{
    /// <summary>The package of the usual implementation, which is the app's to reference and to choose the version of.</summary>
    private const string Package = "Microsoft.Extensions.Caching.Hybrid";

    [ThreadStatic]
    private static bool t_isWrapping;

    /// <summary>Whether the cache that this thread is constructing will be wrapped. One that was registered after ours is not.</summary>
    public static bool IsWrapping => t_isWrapping;

    public static void AddTo(IServiceCollection services)
    {
        // A cache must be registered before it can be wrapped, and its JSON serializer before ours. The app's own call then adds nothing.
        if (!services.Any(service => service.ServiceType == typeof(HybridCache)))
        {
            Type.GetType("Microsoft.Extensions.DependencyInjection.HybridCacheServiceExtensions, " + Package)
                ?.GetMethod("AddHybridCache", [typeof(IServiceCollection)])?.Invoke(null, [services]);
        }

        services.TryAddEnumerable(ServiceDescriptor.Transient<IHybridCacheSerializerFactory, CacheSerializerFactory>());
        for (int i = 0; i < services.Count; i++)
        {
            if (services[i] is var cache && cache.ServiceType == typeof(HybridCache))
            {
                services[i] = cache.IsKeyedService
                    ? new(typeof(HybridCache), cache.ServiceKey, (provider, key) => Wrap(cache, provider, key), cache.Lifetime)
                    : new(typeof(HybridCache), provider => Wrap(cache, provider, null), cache.Lifetime);
            }
        }
    }

    /// <summary>Other implementations have serializers of their own.</summary>
    private static object Wrap(ServiceDescriptor registration, IServiceProvider services, object? key)
    {
        (bool wasWrapping, t_isWrapping) = (t_isWrapping, true);
        try
        {
            object cache = registration.Create(services, key);
            return cache.GetType().Assembly.GetName().Name == Package ? new ForgivingCache((HybridCache)cache, new Telemetry(services)) : cache;
        }
        finally
        {
            t_isWrapping = wasWrapping;
        }
    }
}
