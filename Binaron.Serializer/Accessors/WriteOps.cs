using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>What writing one member needs besides its value.</summary>
internal sealed class WriteSlot<TWriter>(MemberContract member, EncodedName name, Encoder<TWriter> encoder)
    where TWriter : struct, IWireWriter, allows ref struct
{
    public readonly EncodedName Name = name;

    private readonly bool _omitsNull = member.Omission is Omission.WhenNull or Omission.WhenDefault;
    private readonly bool _maySkipNull = member.Omission == Omission.ByOptions;
    private readonly bool _refusesNull = member.RefusesNullOnWrite;

    /// <summary>Whether only the call's options can keep a null from being written.</summary>
    public bool WritesNull { get; } = member is { Omission: Omission.ByOptions or Omission.Never, RefusesNullOnWrite: false };

    public MemberContract Member { get; } = member;

    public Encoder<TWriter> Encoder { get; } = encoder;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool OmitsNull(WriteContext context) => _omitsNull || (_maySkipNull && context.SkipsNulls);

    public bool AllowsNull(WriteContext context) => !_refusesNull || context.Fail("The member does not allow null.");
}

/// <summary>
/// What a body does with each member's value. Invariant: a slot's encoder is of exactly the member's type and allows shortcuts.
/// False means what it does for an encoder.
/// </summary>
internal static class WriteOps<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Value<T>(ref TWriter writer, T value, WriteSlot<TWriter>[] slots, int index)
    {
        Name(ref writer, slots, index);
        return writer.TryWrite(value) || Encode(ref writer, value, slots, index);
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
        if (!TWriter.IsPositional || !Slot.At(slots, index).WritesNull || writer.Context.SkipsNulls)
        {
            return OtherNull(ref writer, slots, index);
        }

        writer.WriteNull();
        return true;
    }

    // Any other reference is a Null, or has its Name, goes to its encoder, and then has its After. The caller makes
    // that call itself, so that each member has a profile of its own, from which the runtime can inline a small lane.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Encoder<TWriter, T> EncoderOf<T>(WriteSlot<TWriter>[] slots, int index) => Unsafe.As<Encoder<TWriter, T>>(Slot.At(slots, index).Encoder).Fastest;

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

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Encode<T>(ref TWriter writer, T value, WriteSlot<TWriter>[] slots, int index) =>
        Unsafe.As<Encoder<TWriter, T>>(slots[index].Encoder).Fastest.Write(ref writer, value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool OtherNull(ref TWriter writer, WriteSlot<TWriter>[] slots, int index)
    {
        WriteSlot<TWriter> slot = slots[index];
        if (!slot.OmitsNull(writer.Context))
        {
            Name(ref writer, slots, index);
            writer.WriteNull();
            return slot.AllowsNull(writer.Context);
        }

        if (TWriter.IsPositional)
        {
            writer.WriteAbsent();
        }

        return true;
    }
}
