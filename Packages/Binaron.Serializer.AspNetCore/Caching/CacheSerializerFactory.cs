using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.AspNetCore.Diagnostics;
using Microsoft.Extensions.Caching.Hybrid;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Caching;

internal sealed class CacheSerializerFactory(IOptions<BinaronCacheOptions> options, IServiceProvider services) : IHybridCacheSerializerFactory
{
    private readonly Telemetry _telemetry = new(services);
    private readonly SerializerPair _serializers =
        SerializerPair.Of(options.Value.Serializer, options.Value.SerializerOptions, options.Value.DeserializerOptions, nameof(BinaronCacheOptions));

    public bool TryCreateSerializer<T>([NotNullWhen(true)] out IHybridCacheSerializer<T>? serializer)
    {
        serializer = new CacheSerializer<T>(this, _serializers.Writer, _serializers.Reader, _telemetry);
        return true;
    }

    /// <summary>No binary message begins as JSON does, but for one kind of list in version 4, which ends with a zero.</summary>
    private static bool IsJson(ReadOnlySequence<byte> entry) =>
        !entry.IsEmpty && "{[\"-0123456789tfn"u8.Contains(ByteAt(entry, 0)) && ByteAt(entry, entry.Length - 1) != 0;

    private static byte ByteAt(ReadOnlySequence<byte> entry, long index)
    {
        new SequenceReader<byte>(entry).TryPeek(index, out byte found);
        return found;
    }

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

    private sealed class CacheSerializer<T>(CacheSerializerFactory owner, BinaronSerializer writer, BinaronSerializer reader, Telemetry telemetry) : IHybridCacheSerializer<T>
    {
        private IHybridCacheSerializer<T>? Former => field ??= owner.Former<T>();

        public T Deserialize(ReadOnlySequence<byte> source)
        {
            WireFormat format = IsJson(source) ? WireFormat.Json : WireFormat.Binary;
            telemetry.Count(Flow.CacheRead, format, 1, source.Length);
            try
            {
                bool isFormer = format == WireFormat.Json && reader.Format != WireFormat.Json;
                return isFormer && Former is { } former ? former.Deserialize(source) : reader.Deserialize<T>(source)!;
            }
            catch (Exception e) when (e is not OutOfMemoryException)
            {
                // A model's own constructor or setter may refuse what an older version stored.
                telemetry.CountFault(Flow.CacheRead, format, e);
                throw new EntryException(e);
            }
        }

        public void Serialize(T value, IBufferWriter<byte> target)
        {
            byte[] entry;
            try
            {
                // Some types can be written but not constructed, and only reading tells.
                entry = writer.SerializeToBytes(value);
                reader.Deserialize<T>(entry);
            }
            catch (Exception e) when (e is not OutOfMemoryException)
            {
                telemetry.CountFault(Flow.CacheWrite, writer.Format, e);
                throw ForgivingCache.Refuse(e, value);
            }

            target.Write(entry);
            telemetry.Count(Flow.CacheWrite, writer.Format, 1, entry.Length);
        }
    }
}
