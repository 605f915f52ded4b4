using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Caching;

internal sealed class CacheSerializerFactory(IOptions<BinaronCacheOptions> options) : IHybridCacheSerializerFactory
{
    public bool TryCreateSerializer<T>([NotNullWhen(true)] out IHybridCacheSerializer<T>? serializer)
    {
        serializer = new CacheSerializer<T>(options.Value);
        return true;
    }

    private sealed class CacheSerializer<T>(BinaronCacheOptions options) : IHybridCacheSerializer<T>
    {
        public T Deserialize(ReadOnlySequence<byte> source) => BinaronConvert.Deserialize<T>(source, options.DeserializerOptions)!;

        public void Serialize(T value, IBufferWriter<byte> target) => BinaronConvert.Serialize(value, target, options.SerializerOptions);
    }
}
