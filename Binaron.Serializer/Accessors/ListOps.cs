using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Accessors;

/// <summary>A codec that lets a lane loop over its list, by setting <see cref="Encoder{TWriter}.Items"/> or <see cref="Decoder{TReader}.Items"/>.</summary>
internal interface IListCodec
{
    /// <summary>Defers the rest of a list that was begun with <paramref name="count"/> items: from <paramref name="next"/> on, or after its complement.</summary>
    bool Stop(CallContext context, object list, int count, int next);
}

/// <summary>The steps of the loop that <see cref="ListEmitter"/> emits for writing. Invariant: a slot's items are of exactly <typeparamref name="T"/>.</summary>
internal static class ListWriteOps<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private static Form Form => TWriter.IsText ? Form.Open : Form.Counted;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Begin(ref TWriter writer, List<T> list, out ReadOnlySpan<T> items, WriteSlot<TWriter>[] slots, int index)
    {
        items = CollectionsMarshal.AsSpan(list);
        return Slot.At(slots, index).Encoder.Items is not null && list.GetType() == typeof(List<T>) && writer.TryBeginSequence(items.Length);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Reach(ref TWriter writer, ReadOnlySpan<T> items, int next)
    {
        if ((uint)next >= (uint)items.Length || writer.Context.IsFull)
        {
            return false;
        }

        writer.BeginElement(Form);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> Codec(WriteSlot<TWriter>[] slots, int index) => Unsafe.As<Encoder<TWriter, T>>(Slot.At(slots, index).Encoder.Items!).Fastest;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Item(ReadOnlySpan<T> items, int next) => items[next];

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool End(ref TWriter writer, List<T> list, ReadOnlySpan<T> items, int next, WriteSlot<TWriter>[] slots, int index)
    {
        if (next != items.Length || list.Count != next)
        {
            return ((IListCodec)slots[index].Encoder).Stop(writer.Context, list, items.Length, next);
        }

        writer.EndSequence(Form);
        return true;
    }
}

/// <summary>As <see cref="ListWriteOps{TWriter, T}"/>, for reading.</summary>
internal static class ListReadOps<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Begin(ref TReader reader, ref List<T> list, out Span<T> items, ReadSlot<TReader>[] slots, int index)
    {
        items = default;
        if (Slot.At(slots, index).Decoder!.Items is null || reader.TryBeginShortSequence() is not (>= 0 and int count))
        {
            return false;
        }

        var created = new List<T>(count);
        CollectionsMarshal.SetCount(created, count);
        items = CollectionsMarshal.AsSpan(list = created);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Reach(ref TReader reader, Span<T> items, int next) => (uint)next < (uint)items.Length;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Decoder<TReader, T> Codec(ReadSlot<TReader>[] slots, int index) => Unsafe.As<Decoder<TReader, T>>(Slot.At(slots, index).Decoder!.Items!).Fastest;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ref T Item(Span<T> items, int next) => ref items[next];

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool End(ref TReader reader, List<T> list, Span<T> items, int next, ReadSlot<TReader>[] slots, int index) =>
        next < 0 ? ((IListCodec)slots[index].Decoder!).Stop(reader.Context, list, items.Length, next) : reader.TryEndObject();
}
