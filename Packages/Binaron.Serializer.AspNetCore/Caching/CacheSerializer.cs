using System.Buffers;
using Binaron.Serializer.AspNetCore.Diagnostics;
using Microsoft.Extensions.Caching.Hybrid;

namespace Binaron.Serializer.AspNetCore.Caching;

/// <summary>Stores only what it has read back: some types can be written but not constructed, and only reading tells.</summary>
internal sealed class CacheSerializer<T>(BinaronSerializer writer, BinaronSerializer reader, Lazy<IHybridCacheSerializer<T>?> former, Telemetry telemetry) : IHybridCacheSerializer<T>
{
    /// <summary>Whether what binary refuses is stored as JSON: the app's JSON options may be what it needs, or a refusal would fail the call.</summary>
    public bool FallsBackToJson { get; init; }

    public T Deserialize(ReadOnlySequence<byte> source)
    {
        WireFormat format = FormatOf(source);
        telemetry.Count(Flow.CacheRead, format, 1, source.Length);
        try
        {
            return Read(source, format);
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
        byte[]? entry;
        try
        {
            entry = Checked(writer.SerializeToBytes(value));
        }
        catch (Exception e) when (e is not OutOfMemoryException)
        {
            if ((entry = Substitute(value)) is null)
            {
                telemetry.CountFault(Flow.CacheWrite, writer.Format, e);
                throw ForgivingCache.Refuse(e, value);
            }
        }

        target.Write(entry);
        telemetry.Count(Flow.CacheWrite, FormatOf(new(entry)), 1, entry.Length);
    }

    /// <summary>No binary message begins as JSON does, but for one kind of list in version 4, which ends with a zero.</summary>
    private static WireFormat FormatOf(ReadOnlySequence<byte> entry) =>
        !entry.IsEmpty && "{[\"-0123456789tfn"u8.Contains(ByteAt(entry, 0)) && ByteAt(entry, entry.Length - 1) != 0 ? WireFormat.Json : WireFormat.Binary;

    private static byte ByteAt(ReadOnlySequence<byte> entry, long index)
    {
        new SequenceReader<byte>(entry).TryPeek(index, out byte found);
        return found;
    }

    private T Read(ReadOnlySequence<byte> entry, WireFormat format) =>
        format == WireFormat.Json && reader.Format != WireFormat.Json && former.Value is { } json ? json.Deserialize(entry) : reader.Deserialize<T>(entry)!;

    private byte[] Checked(byte[] entry)
    {
        Read(new(entry), FormatOf(new(entry)));
        return entry;
    }

    /// <summary>Another entry for a value that was refused, or null.</summary>
    private byte[]? Substitute(T value)
    {
        if (former.Value is { } json && TryEntry(target => json.Serialize(value, target)) is { } text)
        {
            return FallsBackToJson ? text : null;
        }

        // JSON kept nothing of this value, so a member that other libraries ignore, such as a link to a parent, can stay out.
        return TryEntry(target => (writer with { KeepJsonMembers = false }).Serialize(value, target));
    }

    private byte[]? TryEntry(Action<IBufferWriter<byte>> write)
    {
        try
        {
            var entry = new ArrayBufferWriter<byte>();
            write(entry);
            return Checked(entry.WrittenSpan.ToArray());
        }
        catch (Exception e) when (e is not OutOfMemoryException)
        {
            return null;
        }
    }
}
