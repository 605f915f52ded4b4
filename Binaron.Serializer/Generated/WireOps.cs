using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Generated;

// What generated bodies call. Invariant: slots is the array that the body was given, which it only passes on.

internal readonly struct WireWriteOps<TWriter> : IWriteOps<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Value<T>(ref TWriter writer, T value, object slots, int index) =>
        WriteOps<TWriter>.Value(ref writer, value, Unsafe.As<WriteSlot<TWriter>[]>(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Nullable<T>(ref TWriter writer, T? value, object slots, int index)
        where T : struct =>
        WriteOps<TWriter>.Nullable(ref writer, value, Unsafe.As<WriteSlot<TWriter>[]>(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Text(ref TWriter writer, string? value, object slots, int index) =>
        WriteOps<TWriter>.String(ref writer, value, Unsafe.As<WriteSlot<TWriter>[]>(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Reference<T>(ref TWriter writer, T value, object slots, int index)
    {
        if (value is null)
        {
            return WriteOps<TWriter>.Null(ref writer, Unsafe.As<WriteSlot<TWriter>[]>(slots), index);
        }

        WriteOps<TWriter>.Name(ref writer, Unsafe.As<WriteSlot<TWriter>[]>(slots), index);
        return WriteOps<TWriter>.EncoderOf<T>(Unsafe.As<WriteSlot<TWriter>[]>(slots), index).Write(ref writer, value) && WriteOps<TWriter>.After(ref writer);
    }
}

internal readonly struct WireReadOps<TReader> : IReadOps<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsNext(ref TReader reader, object slots, int index) =>
        TReader.IsPositional || ReadOps<TReader>.Name(ref reader, Unsafe.As<ReadSlot<TReader>[]>(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool WantsInitial(object slots, int index) =>
        ReadOps<TReader>.WantsInitial(Unsafe.As<ReadSlot<TReader>[]>(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Value<T>(ref TReader reader, ref T value, object slots, int index) =>
        ReadOps<TReader>.Value(ref reader, out value) ? (int)Outcome.Value : Decline(ref reader, out value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Nullable<T>(ref TReader reader, ref T? value, object slots, int index)
        where T : struct =>
        ReadOps<TReader>.Nullable(ref reader, out value) ? (int)Outcome.Value : Decline(ref reader, out value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Text(ref TReader reader, ref string? value, object slots, int index) =>
        ReadOps<TReader>.String(ref reader, out value) ? (int)Outcome.Value : Decline(ref reader, out value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Reference<T>(ref TReader reader, ref T value, object slots, int index) =>
        (int)(!reader.HasValue ? ReadOps<TReader>.NoValue(ref reader, ref value, Unsafe.As<ReadSlot<TReader>[]>(slots), index)
            : ReadOps<TReader>.DecoderOf<T>(Unsafe.As<ReadSlot<TReader>[]>(slots), index).Read(ref reader, ref value) ? Outcome.Value
            : Outcome.Stop);

    public static T Absent<T>(object slots, int index) => ReadOps<TReader>.Absent<T>(Unsafe.As<ReadSlot<TReader>[]>(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsComplete(ref TReader reader, object slots, int count) =>
        count == Unsafe.As<ReadSlot<TReader>[]>(slots).Length ? reader.TryEndObject() : IsNext(ref reader, slots, count);

    public static void Spill<T>(ref TReader reader, T value, int index, int result) => ReadOps<TReader>.Spill(ref reader, value, index, result);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Decline<T>(ref TReader reader, out T value, object slots, int index) =>
        (int)ReadOps<TReader>.Decline(ref reader, out value, Unsafe.As<ReadSlot<TReader>[]>(slots), index);
}
