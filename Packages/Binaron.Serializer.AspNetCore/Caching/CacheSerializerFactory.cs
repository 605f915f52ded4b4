using System.Diagnostics.CodeAnalysis;
using System.Text.Json;
using Binaron.Serializer.AspNetCore.Diagnostics;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Caching;

/// <summary>Each cache gets one of its own while it is constructed.</summary>
internal sealed class CacheSerializerFactory(IOptions<BinaronCacheOptions> options, IServiceProvider services) : IHybridCacheSerializerFactory
{
    private readonly bool _isWrapped = CacheSetup.IsWrapping;
    private readonly Telemetry _telemetry = new(services);
    private readonly SerializerPair _given =
        SerializerPair.Of(options.Value.Serializer, options.Value.SerializerOptions, options.Value.DeserializerOptions, nameof(BinaronCacheOptions));

    public bool TryCreateSerializer<T>([NotNullWhen(true)] out IHybridCacheSerializer<T>? serializer)
    {
        JsonSerializerOptions? json = services is IKeyedServiceProvider
            ? services.GetKeyedService<JsonSerializerOptions>(typeof(IHybridCacheSerializer<T>)) ?? services.GetKeyedService<JsonSerializerOptions>(typeof(IHybridCacheSerializer<>))
            : null;
        serializer = new CacheSerializer<T>(InPlaceOfJson(_given.Writer, json), InPlaceOfJson(_given.Reader, json), new(Former<T>), _telemetry)
        {
            FallsBackToJson = json is not null || !_isWrapped,
        };
        return true;
    }

    private static BinaronSerializer InPlaceOfJson(BinaronSerializer given, JsonSerializerOptions? json) => given is not { RuleSet: RuleSet.Binaron, Adapter: null } ? given : given with
    {
        KeepJsonMembers = true,
        JsonOptions = given.JsonOptions ?? (json is { IncludeFields: true } ? new() { IncludeFields = true } : null),
        DerivedObjects = given.DerivedObjects == DerivedObjectHandling.Refuse ? DerivedObjectHandling.DeclaredType : given.DerivedObjects,
    };

    /// <summary>The serializer that the cache would use without this one, with the app's JSON options for it.</summary>
    private IHybridCacheSerializer<T>? Former<T>()
    {
        foreach (IHybridCacheSerializerFactory factory in services.GetServices<IHybridCacheSerializerFactory>().Reverse())
        {
            if (factory is not CacheSerializerFactory && factory.TryCreateSerializer(out IHybridCacheSerializer<T>? serializer))
            {
                return serializer;
            }
        }

        return null;
    }
}
