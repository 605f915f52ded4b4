using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Accessors;

/// <summary>
/// How a lane or a body gets each member's value.
/// Invariant: a slot's decoder is of exactly the member's type unless its step is a detour, and each operation is used only for the steps that it names.
/// </summary>
internal static class ReadOps<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Name(ref TReader reader, ReadSlot<TReader>[] slots, int index) => reader.TryReadName(in Slot.At(slots, index).Name, isFirst: index == 0);

    /// <summary>Stands where the name of one more member would.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool End(ref TReader reader, ReadSlot<TReader>[] slots, int index) => reader.TryEndObject();

    /// <summary>Moves to a member's value: past its name or, in a positional format, past any strangers. False there means that the rest of them was deferred.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Approach(ref TReader reader, ReadSlot<TReader>[] slots, int index) =>
        !TReader.IsPositional ? Name(ref reader, slots, index) : Slot.At(slots, index).Strangers is not { } strangers || Pass(ref reader, strangers, 0);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsMissing(ReadSlot<TReader>[] slots, int index) => (Slot.At(slots, index).Step & MemberStep.Missing) != 0;

    /// <summary>Whether the value passed to a reference's decoder has to be the member's present one rather than null.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool WantsInitial(ReadSlot<TReader>[] slots, int index) => Slot.At(slots, index).WantsInitial;

    // A direct member that is no reference is first tried with one of these three, and otherwise goes to Decline.

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Value<T>(ref TReader reader, out T value) => reader.TryRead(out value);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Spot Spot(ref TReader reader) => reader.Spot();

    /// <summary>As <see cref="Value"/>, for a scalar among others in a positional format.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool AtSpot<T>(ref TReader reader, out T value, scoped ref Spot spot) => reader.TryRead(out value, ref spot);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Nullable<T>(ref TReader reader, out T? value)
        where T : struct
    {
        if (reader.TryRead(out T present))
        {
            value = present;
            return true;
        }

        value = null;
        return reader.TryReadNull();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool String(ref TReader reader, out string? value) => (value = reader.TryReadString()) is not null || reader.TryReadNull();

    /// <summary>Consumes the mark of a member that was left out and may be.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsAbsent(ref TReader reader, ReadSlot<TReader>[] slots, int index) =>
        TReader.IsPositional && reader.MayBeAbsent && !Slot.At(slots, index).IsRequired && reader.TryReadAbsent();

    // Any other member that has a value goes to its decoder, which the caller calls itself, as it does an encoder.
    // Without one, a direct reference goes to NoValue and a coded member to Decline.

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool HasValue(ref TReader reader) => reader.HasValue;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Decoder<TReader, T> DecoderOf<T>(ReadSlot<TReader>[] slots, int index) => Unsafe.As<Decoder<TReader, T>>(Slot.At(slots, index).Decoder!).Fastest;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Outcome NoValue<T>(ref TReader reader, ref T value, ReadSlot<TReader>[] slots, int index)
    {
        if (!reader.TryReadNull())
        {
            return Decode(ref reader, ref value, slots[index]);
        }

        value = default!;
        return Outcome.Value;
    }

    /// <summary>Decodes into a variable of its own, so that the caller's can stay in a register.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Outcome Decline<T>(ref TReader reader, out T value, ReadSlot<TReader>[] slots, int index)
    {
        T decoded = default!;
        Outcome outcome = Decode(ref reader, ref decoded, slots[index]);
        value = decoded;
        return outcome;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool NotNull<T>(ref TReader reader, T value) => value is not null || reader.Context.Fail(Faults.NullRefused);

    /// <summary>Passes over a member's value. If that stops, the value counts as dropped.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool Skip(ref TReader reader, ReadSlot<TReader>[] slots, int index) =>
        SkipValue(ref reader) || reader.Context.Defer(default, static (ref TReader again) => again.Context.Drop());

    /// <summary>Serves any step. <paramref name="owner"/> is the variable that holds the instance.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool Detour(ref TReader reader, ref byte owner, ReadSlot<TReader>[] slots, int index)
    {
        ReadSlot<TReader> slot = slots[index];
        if ((slot.Step & (MemberStep.Skip | MemberStep.Missing)) != 0)
        {
            return IsMissing(slots, index) || Skip(ref reader, slots, index);
        }

        return slot.Detour.Read(ref reader, ref owner, index);
    }

    // Before the constructor has run, a detour's value is held as an object, and afterwards assigned.

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Outcome Hold(ref TReader reader, out object? value, ReadSlot<TReader>[] slots, int index)
    {
        value = null;
        ReadSlot<TReader> slot = slots[index];
        if ((slot.Step & (MemberStep.Skip | MemberStep.Missing)) != 0)
        {
            return IsMissing(slots, index) || Skip(ref reader, slots, index) ? Outcome.Absent : Outcome.Stop;
        }

        return Decode(ref reader, ref value, slot, slot.Decoder!.Boxed);
    }

    public static bool AssignHeld(ref TReader reader, ref byte owner, object? value, ReadSlot<TReader>[] slots, int index) =>
        slots[index].Detour.AssignEarly(reader.Context, ref owner, index, value);

    /// <summary>The value of an argument that is absent.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Absent<T>(ref TReader reader, ReadSlot<TReader>[] slots, int index) => Cell.Boxed(slots[index].Detour.AbsentArgument(reader.Context, index)).Get<T>();

    /// <summary>Gives the argument for a parameter that takes no member.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Supply<T>(ref TReader reader, out T value, ReadSlot<TReader>[] slots, int parameter)
    {
        bool isSupplied = Slot.At(slots, 0).Detour.TrySupply(reader.Context, parameter, out object? argument);
        value = argument is null ? default! : (T)argument;
        return isSupplied;
    }

    /// <summary>Hands over a value that was read, from a lane that gives up before the constructor has run.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Spill<T>(ref TReader reader, T value, int index) => reader.Context.Cells.Spill(index).Set(value);

    /// <summary>Passes over a value, or the mark of an absent one. False means a fault, or that the rest was deferred.</summary>
    public static bool SkipValue(ref TReader reader)
    {
        Step step = TReader.IsPositional && reader.MayBeAbsent ? reader.ReadAbsent() : Step.Item;
        return step == Step.Item ? Skipper<TReader>.Skip(ref reader) : step == Step.End || reader.Context.Defer<TReader>(default, SkipValue);
    }

    /// <summary>Waits to learn whether the member is absent, which then counts as a dropped value. Otherwise the decoder gives the value.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Outcome Retry<T>(ReadContext context, T initial, ReadSlot<TReader> slot, Decoder<TReader, T> decoder)
    {
        context.Defer(default, (ref TReader reader, ref T value) =>
        {
            value = initial;
            Outcome outcome = Decode(ref reader, ref value, slot, decoder);
            return outcome == Outcome.Value || (outcome == Outcome.Absent && context.Drop());
        });
        return Outcome.Stop;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Outcome Decode<T>(ref TReader reader, ref T value, ReadSlot<TReader> slot) => Decode(ref reader, ref value, slot, Unsafe.As<Decoder<TReader, T>>(slot.Decoder!));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Outcome Decode<T>(ref TReader reader, ref T value, ReadSlot<TReader> slot, Decoder<TReader, T> decoder)
    {
        Outcome outcome = TReader.IsPositional && reader.MayBeAbsent ? ReadAbsent(ref reader, slot) : Outcome.Value;
        if (outcome == Outcome.Value)
        {
            return decoder.Fastest.Read(ref reader, ref value) ? outcome : Outcome.Stop;
        }

        return outcome == Outcome.Absent ? outcome : Retry(reader.Context, value, slot, decoder);
    }

    private static Outcome ReadAbsent(ref TReader reader, ReadSlot<TReader> slot) => reader.ReadAbsent() switch
    {
        Step.Item => Outcome.Value,
        Step.End when !slot.IsRequired || reader.Context.Fail(Faults.Missing(slot.Text) with { IsOfOwner = true }) => Outcome.Absent,
        _ => Outcome.Stop,
    };

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Pass(ref TReader reader, string[] strangers, int from)
    {
        for (; from < strangers.Length; from++)
        {
            if (!SkipValue(ref reader))
            {
                return DeferPass(reader.Context, strangers, from);
            }
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferPass(ReadContext context, string[] strangers, int stopped) =>
        context.Defer(PathStep.Member(strangers[stopped]), (ref TReader reader) => Pass(ref reader, strangers, stopped + 1));
}
