using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Whether a message can be read into an object that exists.</summary>
internal enum Mutability
{
    /// <summary>No member takes a value, so reading changes nothing.</summary>
    Stateless,

    Mutable,

    /// <summary>Its users cannot change it and may share it, or only its constructor can restore it.</summary>
    Immutable,
}

internal static class Mutabilities
{
    public static Mutability Of<TReader>(ReadLayout<TReader> layout)
        where TReader : struct, IWireReader, allows ref struct
    {
        (bool stores, bool isOpen) = (layout.Contract.ExtensionData is not null, layout.Contract.ExtensionData is not null);
        foreach (MemberSlot<TReader> slot in layout.Slots)
        {
            bool isRestored = slot.Restoration is not (Restoration.None or Restoration.Verify);
            if (slot is { Member: not null, Parameter: not null } && !isRestored)
            {
                return Mutability.Immutable;
            }

            stores |= isRestored;
            isOpen |= isRestored && (slot.Restoration == Restoration.Set ? IsOpen(slot.Member!.Model) : slot.Parameter is null && HoldsState(slot.Member!.Model.Type) && slot.Member.OwnsInitial);
        }

        return isOpen ? Mutability.Mutable : stores ? Mutability.Immutable : Mutability.Stateless;
    }

    private static bool IsOpen(MemberModel member) =>
        member.Setter is { } setter
            ? setter.IsPublic && !member.IsInitOnly
            : member.IsPublic;

    private static bool HoldsState(Type type) => !type.IsValueType && type != typeof(string);
}
