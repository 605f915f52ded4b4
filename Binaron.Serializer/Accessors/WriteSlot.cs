using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Writes one member of an object in the general way.</summary>
internal abstract class WriteDetour<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>Invariant: <paramref name="owner"/> is a variable of the type that the slots were made for.</summary>
    public abstract bool Write(ref TWriter writer, ref byte owner, int member);
}

/// <summary>What writing one member needs besides its value.</summary>
internal sealed class WriteSlot<TWriter>(MemberContract member, EncodedName name, Encoder<TWriter> encoder, WriteDetour<TWriter> detour, bool skipsNulls)
    where TWriter : struct, IWireWriter, allows ref struct
{
    public readonly EncodedName Name = name;

    public bool OmitsNull { get; } = member.Omission is Omission.WhenNull or Omission.WhenDefault || (member.Omission == Omission.ByOptions && skipsNulls);

    public MemberStep Step { get; } = StepOf(member, encoder);

    public bool RefusesNull { get; } = member.RefusesNullOnWrite;

    public MemberContract Member { get; } = member;

    public Encoder<TWriter> Encoder { get; } = encoder;

    public WriteDetour<TWriter> Detour { get; } = detour;

    public bool AllowsNull(WriteContext context) => !RefusesNull || context.Fail("The member does not allow null.");

    private static MemberStep StepOf(MemberContract member, Encoder<TWriter> encoder)
    {
        MemberStep step = encoder.AllowsShortcut ? MemberStep.Direct : MemberStep.Coded;
        if ((member.ShouldWrite ?? member.HoldsNothing) is not null || (step == MemberStep.Coded && member.RefusesNullOnWrite))
        {
            return MemberStep.Detour;
        }

        bool omitsDefault = member.Omission == Omission.WhenDefault && member.Model.Type.IsValueType && Nullable.GetUnderlyingType(member.Model.Type) is null;
        return omitsDefault ? step | MemberStep.UnlessDefault : step;
    }
}
