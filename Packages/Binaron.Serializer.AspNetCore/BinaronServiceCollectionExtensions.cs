using System.Runtime.CompilerServices;
using Binaron.Serializer;
using Binaron.Serializer.AspNetCore;
using Binaron.Serializer.AspNetCore.Caching;
using Binaron.Serializer.AspNetCore.Negotiation;
using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.OutputCaching;
using Microsoft.AspNetCore.ResponseCompression;
using Microsoft.Extensions.Caching.Hybrid;

namespace Microsoft.Extensions.DependencyInjection;

/// <summary>Registers Binaron's services.</summary>
public static class BinaronServiceCollectionExtensions
{
    /// <summary>
    /// Configures Binaron for minimal APIs, which work without this call too. With it, a client that accepts only binary
    /// also gets problem documents for errors that arise before an endpoint is reached.
    /// </summary>
    public static IServiceCollection AddBinaron(this IServiceCollection services, Action<BinaronOptions>? configure = null)
    {
        Configure(services, configure);
        if (!services.Any(service => service.ImplementationType == typeof(BinaryClientProblemWriter)))
        {
            services.AddSingleton<IProblemDetailsWriter, BinaryClientProblemWriter>();
            services.Configure<OutputCacheOptions>(options => options.AddBasePolicy(new OutputCacheVariance()));
            services.PostConfigure<ResponseCompressionOptions>(CompressibleTypes.AddTo);
        }

        return services;
    }

    /// <summary>
    /// Makes <see cref="HybridCache"/> store its entries in the binary format, with every member that its JSON kept. Entries in JSON are
    /// still read. One that cannot be read is a logged miss, and a value that could not be read back is logged and not stored.
    /// </summary>
    public static IServiceCollection AddBinaronHybridCacheSerializer(this IServiceCollection services, Action<BinaronCacheOptions>? configure = null)
    {
        Configure(services, configure);
        CacheSetup.AddTo(services);
        return services;
    }

    /// <inheritdoc cref="AddBinaronHybridCacheSerializer(IServiceCollection, Action{BinaronCacheOptions})"/>
    [OverloadResolutionPriority(-1)]
    public static IServiceCollection AddBinaronHybridCacheSerializer(this IServiceCollection services, BinaronSerializer serializer)
    {
        ArgumentNullException.ThrowIfNull(serializer);
        return services.AddBinaronHybridCacheSerializer(options => options.Serializer = serializer);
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
