using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Accessors;

/// <summary>What became of reading one member.</summary>
internal enum Outcome
{
    /// <summary>As a decoder's false.</summary>
    Stop,

    /// <summary>The value is to be assigned.</summary>
    Value,

    /// <summary>The member keeps the value that it has.</summary>
    Absent,
}

/// <summary>What reading one member needs.</summary>
internal class ReadSlot<TReader>(string text)
    where TReader : struct, IWireReader, allows ref struct
{
    public readonly EncodedName Name = TReader.EncodeName(text);

    public string Text { get; } = text;

    /// <summary>Null if the member's value is never stored in an instance.</summary>
    public Decoder<TReader>? Decoder { get; init; }

    public bool IsRequired { get; init; }

    public bool WantsInitial { get; init; }

    /// <summary>An absent argument's value; null stands for <c>default</c>.</summary>
    public object? Default { get; init; }
}

/// <summary>How a body gets each member's value. Invariant: a slot's decoder is of exactly the member's type and allows shortcuts.</summary>
internal static class ReadOps<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Name(ref TReader reader, ReadSlot<TReader>[] slots, int index) => reader.TryReadName(in Slot.At(slots, index).Name, isFirst: false);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool FirstName(ref TReader reader, ReadSlot<TReader>[] slots, int index) => reader.TryReadName(in Slot.At(slots, index).Name, isFirst: true);

    /// <summary>Stands where the name of one more member would.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool End(ref TReader reader, ReadSlot<TReader>[] slots, int index) => reader.TryEndObject();

    /// <summary>Whether the value passed to a reference's decoder has to be the member's present one rather than null.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool WantsInitial(ReadSlot<TReader>[] slots, int index) => Slot.At(slots, index).WantsInitial;

    // A member that is no reference is first tried with one of these three, and otherwise goes to Decline.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Value<T>(ref TReader reader, out T value) => reader.TryRead(out value);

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

    // A reference that has a value goes to its decoder, which the caller calls itself, as it does an encoder. Any other goes to NoValue.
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

    /// <summary>The value of an argument that is absent.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Absent<T>(ReadSlot<TReader>[] slots, int index) => Cell.Boxed(slots[index].Default).Get<T>();

    /// <summary>Hands over an argument if it is among those that the body's <paramref name="result"/> says it has read.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Spill<T>(ref TReader reader, T value, int index, int result)
    {
        int count = Slot.Finished(result);
        if (index < count)
        {
            reader.Context.Spilled(count)[index].Set(value);
        }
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

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Outcome Decode<T>(ref TReader reader, ref T value, ReadSlot<TReader> slot)
    {
        Outcome outcome = TReader.IsPositional && reader.MayBeAbsent ? ReadAbsent(ref reader, slot) : Outcome.Value;
        if (outcome == Outcome.Value)
        {
            return Unsafe.As<Decoder<TReader, T>>(slot.Decoder!).Fastest.Read(ref reader, ref value) ? outcome : Outcome.Stop;
        }

        return outcome == Outcome.Absent ? outcome : Retry(reader.Context, value, slot);
    }

    private static Outcome ReadAbsent(ref TReader reader, ReadSlot<TReader> slot) => reader.ReadAbsent() switch
    {
        Step.Item => Outcome.Value,
        Step.End when !slot.IsRequired || reader.Context.Fail(Faults.Missing(slot.Text)) => Outcome.Absent,
        _ => Outcome.Stop,
    };

    /// <summary>Waits to learn whether the member is absent, which then counts as a dropped value.</summary>
    private static Outcome Retry<T>(ReadContext context, T initial, ReadSlot<TReader> slot)
    {
        context.Defer(default, (ref TReader reader, ref T value) =>
        {
            value = initial;
            Outcome outcome = Decode(ref reader, ref value, slot);
            return outcome == Outcome.Value || (outcome == Outcome.Absent && context.Drop());
        });
        return Outcome.Stop;
    }
}
