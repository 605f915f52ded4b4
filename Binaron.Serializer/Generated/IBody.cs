using System.ComponentModel;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Generated;

/// <summary>
/// For generated code only: moves the members of one type, as emitted code does. Members are numbered as they were given to
/// <see cref="GeneratedCode.Body"/>, and member <c>i</c> has the slot <c>i - offset</c>. <c>from</c>, <c>until</c> and the result
/// count slots, and <c>until</c> may lie beyond the last member. <c>owner</c> is the variable that holds the instance.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IBody
{
    /// <summary>Writes members, and is then done or has stopped in one.</summary>
    static abstract BodyResult Write<TWriter, TOps>(ref TWriter writer, ref byte owner, object slots, int offset, int from, int until)
        where TWriter : allows ref struct
        where TOps : struct, IWriteOps<TWriter>;

    /// <summary>Reads members into the instance, and ends before one or in one.</summary>
    static abstract BodyResult Read<TReader, TOps>(ref TReader reader, ref byte owner, object slots, int offset, int from, int until)
        where TReader : allows ref struct
        where TOps : struct, IReadOps<TReader>;

    /// <summary>Reads the members up to the constructor's last argument, calls it and is done. If it cannot, it spills what it has read.</summary>
    static abstract BodyResult Construct<TReader, TOps>(ref TReader reader, ref byte owner, object slots)
        where TReader : allows ref struct
        where TOps : struct, IReadOps<TReader>;

    /// <summary>Calls the constructor.</summary>
    static abstract void Create(ref byte owner, ConstructorArguments arguments);
}

/// <summary>For generated code only: where a body has ended.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly struct BodyResult
{
    private BodyResult(int code) => Code = code;

    /// <summary>There is nothing left to do.</summary>
    public static BodyResult Done => new(Slot.Done);

    /// <summary>Nothing supplies an argument that takes no member.</summary>
    public static BodyResult Unsupplied => new(Slot.Unsupplied);

    internal int Code { get; }

    /// <summary>This slot has not been begun.</summary>
    public static BodyResult Before(int slot) => new(slot);

    /// <summary>The operation for this slot has stopped.</summary>
    public static BodyResult In(int slot) => new(~slot);
}

/// <summary>For generated code only: what became of reading one member.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public enum MemberOutcome
{
    /// <summary>The body must stop.</summary>
    Stop = Outcome.Stop,

    /// <summary>The value is to be assigned.</summary>
    Value = Outcome.Value,

    /// <summary>The member is left alone.</summary>
    Absent = Outcome.Absent,
}

/// <summary>For generated code only: one value for each parameter of a constructor.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public readonly ref struct ConstructorArguments
{
    private readonly Span<Cell> _cells;

    internal ConstructorArguments(Span<Cell> cells) => _cells = cells;

    /// <summary>The argument at a position.</summary>
    public T Get<T>(int position) => _cells[position].Get<T>();
}
