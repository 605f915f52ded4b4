using Binaron.Serializer.AspNetCore;
using Binaron.Serializer.AspNetCore.Caching;
using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.OutputCaching;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.DependencyInjection.Extensions;

namespace Microsoft.Extensions.DependencyInjection;

/// <summary>Registers Binaron's services.</summary>
public static class BinaronServiceCollectionExtensions
{
    /// <summary>
    /// Configures Binaron for minimal APIs, which work without this call too. It also lets output caching store both
    /// formats, and gives problem documents to clients that accept only binary.
    /// </summary>
    public static IServiceCollection AddBinaron(this IServiceCollection services, Action<BinaronOptions>? configure = null)
    {
        Configure(services, configure);
        if (!services.Any(service => service.ImplementationType == typeof(BinaryClientProblemWriter)))
        {
            services.AddSingleton<IProblemDetailsWriter, BinaryClientProblemWriter>();
            services.Configure<OutputCacheOptions>(options => options.AddBasePolicy(new OutputCacheVariance()));
        }

        return services;
    }

    /// <summary>Makes <see cref="HybridCache"/> store its entries in the binary format, under Binaron's own rules.</summary>
    public static IServiceCollection AddBinaronHybridCacheSerializer(this IServiceCollection services, Action<BinaronCacheOptions>? configure = null)
    {
        Configure(services, configure);
        services.TryAddEnumerable(ServiceDescriptor.Singleton<IHybridCacheSerializerFactory, CacheSerializerFactory>());
        return services;
    }

    private static void Configure<TOptions>(IServiceCollection services, Action<TOptions>? configure)
        where TOptions : class
    {
        ArgumentNullException.ThrowIfNull(services);
        services.AddOptions();
        if (configure is not null)
        {
            services.Configure(configure);
        }
    }
}
