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

/// <summary>
/// Does in the general way what a lane has no code for. Invariant: <c>owner</c> is a variable of the type that the slots were made for.
/// </summary>
internal abstract class ReadDetour<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Reads a member that is not absent into the instance. False is as a decoder's, and the value is then the caller's to take.</summary>
    public abstract bool Read(ref TReader reader, ref byte owner, int member);

    /// <summary>Gets a value that was read before the constructor ran into its member. False means a fault.</summary>
    public abstract bool AssignEarly(ReadContext context, ref byte owner, int member, object? value);

    /// <summary>Gives the argument for a parameter that takes no written member, if the message cannot have a say in it.</summary>
    public abstract bool TrySupply(ReadContext context, int parameter, out object? argument);

    /// <summary>The argument for a member that the message lacks; null stands for <c>default</c>.</summary>
    public abstract object? AbsentArgument(ReadContext context, int member);
}

/// <summary>What reading one member needs. A lane has one slot more than it has members, which stands for the object's end.</summary>
internal class ReadSlot<TReader>(string text, ReadDetour<TReader> detour)
    where TReader : struct, IWireReader, allows ref struct
{
    public readonly EncodedName Name = TReader.EncodeName(text);

    public string Text { get; } = text;

    public ReadDetour<TReader> Detour { get; } = detour;

    public MemberStep Step { get; set; }

    /// <summary>Null if the member's value is never stored in an instance.</summary>
    public Decoder<TReader>? Decoder { get; set; }

    public bool IsRequired { get; set; }

    public bool WantsInitial { get; set; }

    public bool IsEnd { get; init; }

    /// <summary>For a lane that adapts: the names of the values that come before this one and are passed over.</summary>
    public string[]? Strangers { get; set; }

    public ReadSlot<TReader> Copy() => (ReadSlot<TReader>)MemberwiseClone();
}
