using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Caching;

internal sealed class CacheSerializerFactory : IHybridCacheSerializerFactory
{
    private readonly SerializerOptions _writing;
    private readonly DeserializerOptions _reading;

    public CacheSerializerFactory(IOptions<BinaronOptions> options)
    {
        (_writing, _reading) = (options.Value.SerializerOptions.Clone(), options.Value.DeserializerOptions.Clone());

        // The size limit is meant for requests; the cache has its own. What was written has to read back.
        (_reading.Format, _reading.MaxMessageSize) = (_writing.Format, null);
        _reading.PreserveReferences |= _writing.PreserveReferences;
    }

    public bool TryCreateSerializer<T>([NotNullWhen(true)] out IHybridCacheSerializer<T>? serializer)
    {
        serializer = new CacheSerializer<T>(_writing, _reading);
        return true;
    }

    private sealed class CacheSerializer<T>(SerializerOptions writing, DeserializerOptions reading) : IHybridCacheSerializer<T>
    {
        public T Deserialize(ReadOnlySequence<byte> source) => BinaronConvert.Deserialize<T>(source, reading)!;

        public void Serialize(T value, IBufferWriter<byte> target) => BinaronConvert.Serialize(value, target, writing);
    }
}
