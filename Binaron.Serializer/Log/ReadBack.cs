using System.Runtime.InteropServices;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binary;

namespace Binaron.Serializer.Log;

/// <summary>Keeps out of a log what its own serializer would refuse to read. Only a read can tell, so it is tried wherever a refusal is possible.</summary>
internal sealed class ReadBack<T>(BinaronSerializer serializer)
{
    /// <summary>The most that one byte of a usual batch counts against a reader's budget.</summary>
    private const int DearestByte = 4 * WriteContext.LongestUsualName;

    /// <summary>How many times larger a value may be as JSON text.</summary>
    private const int TextGrowth = 8;

    private readonly BinaronSerializer _settings = serializer with { Compression = null, MaxMessageSize = null };
    private readonly long _safeBatch = serializer.ExpansionAllowance / DearestByte;
    private readonly int _safeRecord = serializer.MaxValueSize / TextGrowth;

    /// <summary>Whether it depends on a record's state that it can be restored.</summary>
    public bool HasDoubts { get; } = Readability.Of(typeof(T), serializer).Any(static found => found.IsDoubt);

    public bool MayExceedLimits(WriteContext context, long batch, long record) =>
        context.IsUnusual || batch > _safeBatch || record > _safeRecord || context.Shapes.Count > _settings.MaxShapes;

    public void Check(T record)
    {
        byte[] message = _settings.SerializeToBytes(record);
        Refuse(FaultOf(() => _settings.Deserialize<T>(message)));
    }

    public void Check(ReadOnlyMemory<byte> batch) => Refuse(FaultOf(() => Read(batch)));

    public bool Accepts(ReadOnlyMemory<byte> batch) => FaultOf(() => Read(batch)) is null;

    private static BinaronException? FaultOf(Action read)
    {
        try
        {
            read();
            return null;
        }
        catch (BinaronException fault)
        {
            return fault;
        }
    }

    /// <summary>A writer that only gives identifiers leaves the factories to its readers.</summary>
    private void Refuse(BinaronException? fault)
    {
        if (fault is not null && (fault.Kind == BinaronErrorKind.Limit || _settings.Providers.Length <= _settings.Factories.Length))
        {
            throw new BinaronException($"The record was not appended, because it could not be read back. {fault.Message}", fault) { Kind = fault.Kind, Limit = fault.Limit, Path = fault.Path };
        }
    }

    private void Read(ReadOnlyMemory<byte> batch)
    {
        MemoryMarshal.TryGetArray(batch, out ArraySegment<byte> bytes);
        ReadContext context = ContextPool.BorrowReading();
        context.Begin(_settings);
        try
        {
            context.OpenSource(new MemoryStream(bytes.Array!, bytes.Offset, bytes.Count), false, default);
            var pump = new ItemPump<BinaryWireReader, T>(Roots.Decoder<BinaryWireReader, T>(_settings, RootType.Of<T>(), null), context);
            while (pump.MoveNext() != Step.End)
            {
            }
        }
        finally
        {
            context.End();
            ContextPool.Return(context);
        }
    }
}
