using System.Runtime;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Accessors;

/// <summary>The general encoder of an object, which does whatever its lane cannot.</summary>
internal abstract class WriteLaneOwner<TWriter, T> : Encoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>Writes a value that the lane has not begun.</summary>
    public abstract bool WriteAny(ref TWriter writer, T value);

    /// <summary>Defers what follows the member that returned false.</summary>
    public abstract bool DeferAfter(WriteContext context, T value, int index);
}

/// <summary>
/// Writes a usual object whole, in one method that is compiled for its exact type. An emitted or generated subclass puts
/// the members between <see cref="Begin"/> and <see cref="End"/>, and has no state.
/// </summary>
internal abstract class WriteLane<TWriter, T> : Encoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    public WriteSlot<TWriter>[] Slots = null!;

    private WriteLaneOwner<TWriter, T> _owner = null!;
    private Shape _shape = null!;

    /// <summary>The same code, for one contract.</summary>
    public WriteLane<TWriter, T> For(WriteLaneOwner<TWriter, T> owner, Shape shape, WriteSlot<TWriter>[] slots)
    {
        var lane = (WriteLane<TWriter, T>)MemberwiseClone();
        (lane._owner, lane._shape, lane.Slots, lane.Fastest) = (owner, shape, slots, lane);
        return lane;
    }

    /// <summary>The caller has seen that the value is of exactly the type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    public bool Begin(ref TWriter writer) => writer.TryBeginObject(_shape);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void End(ref TWriter writer) => writer.EndObject(TWriter.IsPositional ? Form.Positional : Form.Named);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Decline(ref TWriter writer, T value) => _owner.WriteAny(ref writer, value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Stop(ref TWriter writer, T value, int result) => _owner.DeferAfter(writer.Context, value, ~result);
}

/// <summary>
/// The general decoder of an object, which does whatever its lane cannot. A <c>result</c> is as <see cref="Slot"/> describes it.
/// In a positional format a lane ends before a member only if passing the strangers there was deferred.
/// </summary>
internal abstract class ReadLaneOwner<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Reads a value that the lane has not begun.</summary>
    public abstract bool ReadUnbegun(ref TReader reader, ref T value);

    /// <summary>Goes on with the instance.</summary>
    public abstract bool ReadOn(ref TReader reader, ref T value, int result);

    /// <summary>Goes on before the constructor has run. The values that were read have been spilled to the context.</summary>
    public abstract bool ReadSpilled(ref TReader reader, ref T value, int result);

    /// <summary>Does what is left once the object has ended.</summary>
    public abstract bool Finish(ReadContext context, ref T value);
}

/// <summary>
/// Reads a usual object whole, in one method that is compiled for its exact type. An emitted or generated subclass reads
/// the constructor's arguments into locals, calls it and sets the other members. It has no state.
/// </summary>
internal abstract class ReadLane<TReader, T> : Decoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    public ReadSlot<TReader>[] Slots = null!;

    private ReadLaneOwner<TReader, T> _owner = null!;
    private Shape _shape = null!;

    /// <summary>The same code, for one contract.</summary>
    public ReadLane<TReader, T> For(ReadLaneOwner<TReader, T> owner, Shape shape, ReadSlot<TReader>[] slots)
    {
        var lane = (ReadLane<TReader, T>)MemberwiseClone();
        (lane._owner, lane._shape, lane.Slots, lane.Fastest) = (owner, shape, slots, lane);
        return lane;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    public bool Begin(ref TReader reader) => reader.TryBeginObject(_shape);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Decline(ref TReader reader, ref T value) => _owner.ReadUnbegun(ref reader, ref value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Stop(ref TReader reader, ref T value, int result) => _owner.ReadOn(ref reader, ref value, result);

    public bool Finish(ref TReader reader, ref T value) => _owner.Finish(reader.Context, ref value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool StopEarly(ref TReader reader, ref T value, int result) => _owner.ReadSpilled(ref reader, ref value, result);
}
