using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Accessors;

/// <summary>
/// What a lane or a body does with each member's value. False means what it does for an encoder.
/// Invariant: a slot's encoder is of exactly the member's type, and each operation is used only for the steps that it names.
/// </summary>
internal static class WriteOps<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    // A direct member that is no reference, or is a string, goes to one of these three.

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Value<T>(ref TWriter writer, T value, WriteSlot<TWriter>[] slots, int index)
    {
        Name(ref writer, slots, index);
        return writer.TryWrite(value) || Encode(ref writer, value, slots, index);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Spot Spot(ref TWriter writer) => writer.Spot();

    /// <summary>As <see cref="Value"/>, for a scalar among others in a positional format.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool AtSpot<T>(ref TWriter writer, T value, scoped ref Spot spot, WriteSlot<TWriter>[] slots, int index)
    {
        if (writer.TryWrite(value, ref spot))
        {
            return true;
        }

        bool isWritten = Encode(ref writer, value, slots, index);
        spot.At = ref Unsafe.AsRef(in writer.Spot().At);
        return isWritten;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Nullable<T>(ref TWriter writer, T? value, WriteSlot<TWriter>[] slots, int index)
        where T : struct
    {
        if (!value.HasValue)
        {
            return Null(ref writer, slots, index);
        }

        Name(ref writer, slots, index);
        return writer.TryWrite(value.GetValueOrDefault()) || Encode(ref writer, value, slots, index);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool String(ref TWriter writer, string? value, WriteSlot<TWriter>[] slots, int index)
    {
        if (value is null)
        {
            return Null(ref writer, slots, index);
        }

        Name(ref writer, slots, index);
        return writer.WriteString(value);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Null(ref TWriter writer, WriteSlot<TWriter>[] slots, int index)
    {
        WriteSlot<TWriter> slot = Slot.At(slots, index);
        if (!TWriter.IsPositional || slot.RefusesNull)
        {
            return OtherNull(ref writer, slots, index);
        }

        writer.WriteNull(slot.OmitsNull);
        return true;
    }

    // Any other value has its Name, goes to its encoder, and then has its After. The caller makes that call itself,
    // so that each member has a profile of its own, from which the runtime can inline a small lane or a conversion.

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> EncoderOf<T>(WriteSlot<TWriter>[] slots, int index) =>
        Unsafe.As<Encoder<TWriter, T>>(Slot.At(slots, index).Encoder).Fastest;

    /// <summary>A tree of objects has no loop that would pause for a full destination, so this does.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool After(ref TWriter writer) => !writer.Context.IsFull;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Name(ref TWriter writer, WriteSlot<TWriter>[] slots, int index)
    {
        if (!TWriter.IsPositional)
        {
            writer.WriteName(in Slot.At(slots, index).Name);
        }
    }

    /// <summary>Leaves a coded member out if it is null and the slot says so. Otherwise its encoder gets the null.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool OmitsNull<T>(ref TWriter writer, T value, WriteSlot<TWriter>[] slots, int index) =>
        value is null && Slot.At(slots, index).OmitsNull && Omit(ref writer);

    /// <summary>Leaves a struct out if it is the default.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool OmitsDefault<T>(ref TWriter writer, T value) => EqualityComparer<T>.Default.Equals(value, default) && Omit(ref writer);

    /// <summary>Serves any step. <paramref name="owner"/> is the variable that holds the instance.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Detour(ref TWriter writer, ref byte owner, WriteSlot<TWriter>[] slots, int index) => Slot.At(slots, index).Detour.Write(ref writer, ref owner, index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Omit(ref TWriter writer)
    {
        if (TWriter.IsPositional)
        {
            writer.WriteAbsent();
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Encode<T>(ref TWriter writer, T value, WriteSlot<TWriter>[] slots, int index) => EncoderOf<T>(slots, index).Write(ref writer, value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool OtherNull(ref TWriter writer, WriteSlot<TWriter>[] slots, int index)
    {
        WriteSlot<TWriter> slot = slots[index];
        if (slot.OmitsNull)
        {
            return Omit(ref writer);
        }

        Name(ref writer, slots, index);
        writer.WriteNull();
        return slot.AllowsNull(writer.Context);
    }
}
