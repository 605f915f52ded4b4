using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Generated;

// What generated bodies call. Invariant: slots is the array that the body was given, which it only passes on.

/// <summary>Emitted code has each member's step compiled in. Generated code cannot know them, so it is compiled twice.</summary>
internal interface ISteps
{
    /// <summary>Whether each slot has to be asked for its step. Otherwise every member that the body can move is direct.</summary>
    static abstract bool Vary { get; }
}

internal readonly struct DirectSteps : ISteps
{
    public static bool Vary => false;
}

internal readonly struct AnySteps : ISteps
{
    public static bool Vary => true;
}

internal readonly struct WireWriteOps<TWriter, TSteps> : IWriteOps<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
    where TSteps : struct, ISteps
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Detours(object slots, int index) => Has(MemberStep.Detour, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Detour(ref TWriter writer, ref byte owner, object slots, int index) => WriteOps<TWriter>.Detour(ref writer, ref owner, Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Value<T>(ref TWriter writer, T value, object slots, int index)
    {
        if (Has(MemberStep.UnlessDefault, slots, index) && WriteOps<TWriter>.OmitsDefault(ref writer, value))
        {
            return true;
        }

        if (!Has(MemberStep.Coded, slots, index))
        {
            return WriteOps<TWriter>.Value(ref writer, value, Of(slots), index);
        }

        // An enum is often coded, as a name. Other values seldom are, and the call keeps their code short.
        return typeof(T).IsEnum ? Encode(ref writer, value, slots, index) : Coded(ref writer, value, slots, index);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Nullable<T>(ref TWriter writer, T? value, object slots, int index)
        where T : struct =>
        Has(MemberStep.Coded, slots, index) ? Coded(ref writer, value, slots, index) : WriteOps<TWriter>.Nullable(ref writer, value, Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Text(ref TWriter writer, string? value, object slots, int index) =>
        Has(MemberStep.Coded, slots, index) ? Coded(ref writer, value, slots, index) : WriteOps<TWriter>.String(ref writer, value, Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Composite<T>(ref TWriter writer, T value, object slots, int index)
    {
        if (value is null)
        {
            return Has(MemberStep.Coded, slots, index) ? Coded(ref writer, value, slots, index) : WriteOps<TWriter>.Null(ref writer, Of(slots), index);
        }

        if (typeof(T).IsValueType && Has(MemberStep.UnlessDefault, slots, index) && WriteOps<TWriter>.OmitsDefault(ref writer, value))
        {
            return true;
        }

        return Encode(ref writer, value, slots, index) && (typeof(T).IsValueType || WriteOps<TWriter>.After(ref writer));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Coded<T>(ref TWriter writer, T value, object slots, int index) =>
        WriteOps<TWriter>.OmitsNull(ref writer, value, Of(slots), index) || Encode(ref writer, value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Encode<T>(ref TWriter writer, T value, object slots, int index)
    {
        WriteOps<TWriter>.Name(ref writer, Of(slots), index);
        return WriteOps<TWriter>.EncoderOf<T>(Of(slots), index).Write(ref writer, value);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Has(MemberStep step, object slots, int index) => TSteps.Vary && (Slot.At(Of(slots), index).Step & step) != 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static WriteSlot<TWriter>[] Of(object slots) => Unsafe.As<WriteSlot<TWriter>[]>(slots);
}

internal readonly struct WireReadOps<TReader, TSteps> : IReadOps<TReader>
    where TReader : struct, IWireReader, allows ref struct
    where TSteps : struct, ISteps
{
    private const MemberStep Unusual = MemberStep.Coded | MemberStep.NotNull | MemberStep.Missing;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsNext(ref TReader reader, object slots, int index) => (TReader.IsPositional && !TSteps.Vary) || ReadOps<TReader>.Approach(ref reader, Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsComplete(ref TReader reader, object slots, int index) => Slot.At(Of(slots), index).IsEnd ? IsEnd(ref reader, slots, index) : IsNext(ref reader, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsEnd(ref TReader reader, object slots, int index) => (!TReader.IsPositional || IsNext(ref reader, slots, index)) && reader.TryEndObject();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Detours(object slots, int index) => Has(MemberStep.Detour | MemberStep.Skip, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Detour(ref TReader reader, ref byte owner, object slots, int index) => ReadOps<TReader>.Detour(ref reader, ref owner, Of(slots), index);

    public static MemberOutcome Hold(ref TReader reader, ref object? value, object slots, int index) => (MemberOutcome)ReadOps<TReader>.Hold(ref reader, out value, Of(slots), index);

    public static bool AssignHeld(ref TReader reader, ref byte owner, object? value, object slots, int index) =>
        ReadOps<TReader>.AssignHeld(ref reader, ref owner, value, Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool WantsInitial(object slots, int index) => ReadOps<TReader>.WantsInitial(Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static MemberOutcome Value<T>(ref TReader reader, ref T value, object slots, int index) =>
        !Has(Unusual, slots, index) && ReadOps<TReader>.Value(ref reader, out value) ? MemberOutcome.Value
        : TSteps.Vary && typeof(T).IsEnum ? Composite(ref reader, ref value, slots, index)
        : Decline(ref reader, out value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static MemberOutcome Nullable<T>(ref TReader reader, ref T? value, object slots, int index)
        where T : struct =>
        !Has(Unusual, slots, index) && ReadOps<TReader>.Nullable(ref reader, out value) ? MemberOutcome.Value : Decline(ref reader, out value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static MemberOutcome Text(ref TReader reader, ref string? value, object slots, int index) =>
        !Has(Unusual, slots, index) && ReadOps<TReader>.String(ref reader, out value) ? MemberOutcome.Value : Decline(ref reader, out value, slots, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static MemberOutcome Composite<T>(ref TReader reader, ref T value, object slots, int index)
    {
        if (Has(MemberStep.NotNull | MemberStep.Missing, slots, index))
        {
            return Decode(ref reader, ref value, slots, index);
        }

        if (!reader.HasValue)
        {
            return typeof(T).IsValueType || Has(MemberStep.Coded, slots, index)
                ? Decode(ref reader, ref value, slots, index)
                : (MemberOutcome)ReadOps<TReader>.NoValue(ref reader, ref value, Of(slots), index);
        }

        return ReadOps<TReader>.DecoderOf<T>(Of(slots), index).Read(ref reader, ref value) ? MemberOutcome.Value : MemberOutcome.Stop;
    }

    public static T Absent<T>(ref TReader reader, object slots, int index) => ReadOps<TReader>.Absent<T>(ref reader, Of(slots), index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Supply<T>(ref TReader reader, out T value, object slots, int parameter) => ReadOps<TReader>.Supply(ref reader, out value, Of(slots), parameter);

    public static void Spill<T>(ref TReader reader, T value, int index) => ReadOps<TReader>.Spill(ref reader, value, index);

    /// <summary>Decodes into a variable of its own, so that the caller's can stay in a register.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static MemberOutcome Decline<T>(ref TReader reader, out T value, object slots, int index)
    {
        T decoded = default!;
        MemberOutcome outcome = Decode(ref reader, ref decoded, slots, index);
        value = decoded;
        return outcome;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static MemberOutcome Decode<T>(ref TReader reader, ref T value, object slots, int index)
    {
        if (Has(MemberStep.Missing, slots, index) || ReadOps<TReader>.IsAbsent(ref reader, Of(slots), index))
        {
            return MemberOutcome.Absent;
        }

        Outcome outcome = ReadOps<TReader>.Decode(ref reader, ref value, Slot.At(Of(slots), index), ReadOps<TReader>.DecoderOf<T>(Of(slots), index));
        return outcome == Outcome.Value && Has(MemberStep.NotNull, slots, index) && !ReadOps<TReader>.NotNull(ref reader, value) ? MemberOutcome.Stop : (MemberOutcome)outcome;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Has(MemberStep step, object slots, int index) => TSteps.Vary && (Slot.At(Of(slots), index).Step & step) != 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ReadSlot<TReader>[] Of(object slots) => Unsafe.As<ReadSlot<TReader>[]>(slots);
}
