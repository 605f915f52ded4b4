using System.ComponentModel;

namespace Binaron.Serializer.Generated;

/// <summary>
/// For generated code only: moves the members of one type, as an emitted body does. Members are numbered as they were
/// given to <see cref="GeneratedCode.Body"/>. A call covers a run that starts at member <c>first</c>, from which
/// <c>from</c>, <c>until</c>, the slots and the result all count; <c>until</c> may lie beyond the last member.
/// <c>owner</c> is the variable that holds the instance.
/// </summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IBody
{
    /// <summary>Returns -1, or the member whose operation returned false.</summary>
    static abstract int Write<TWriter, TOps>(ref TWriter writer, ref byte owner, object slots, int first, int from, int until)
        where TWriter : allows ref struct
        where TOps : struct, IWriteOps<TWriter>;

    /// <summary>Returns the first member not begun, or the complement of the one that stopped.</summary>
    static abstract int Read<TReader, TOps>(ref TReader reader, ref byte owner, object slots, int first, int from, int until)
        where TReader : allows ref struct
        where TOps : struct, IReadOps<TReader>;

    /// <summary>
    /// Reads the constructor's arguments, numbered by position, calls it and returns <see cref="int.MaxValue"/>. If it
    /// cannot, it spills the arguments and returns what <see cref="Read"/> would.
    /// </summary>
    static abstract int Construct<TReader, TOps>(ref TReader reader, ref byte owner, object slots)
        where TReader : allows ref struct
        where TOps : struct, IReadOps<TReader>;
}

/// <summary>For generated code only: takes the value of a member. False means that the body must stop.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IWriteOps<TWriter>
    where TWriter : allows ref struct
{
    /// <summary>A struct or an enum.</summary>
    static abstract bool Value<T>(ref TWriter writer, T value, object slots, int index);

    /// <summary>A nullable struct.</summary>
    static abstract bool Nullable<T>(ref TWriter writer, T? value, object slots, int index)
        where T : struct;

    /// <summary>A string.</summary>
    static abstract bool Text(ref TWriter writer, string? value, object slots, int index);

    /// <summary>Any other reference.</summary>
    static abstract bool Reference<T>(ref TWriter writer, T value, object slots, int index);
}

/// <summary>For generated code only: gives the value of a member. The result is 0 to stop, 1 to assign it and 2 to leave the member alone.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IReadOps<TReader>
    where TReader : allows ref struct
{
    /// <summary>Whether this member is the next in the message.</summary>
    static abstract bool IsNext(ref TReader reader, object slots, int index);

    /// <summary>Whether <see cref="Reference"/> needs the member's present value.</summary>
    static abstract bool WantsInitial(object slots, int index);

    /// <summary>A struct or an enum.</summary>
    static abstract int Value<T>(ref TReader reader, ref T value, object slots, int index);

    /// <summary>A nullable struct.</summary>
    static abstract int Nullable<T>(ref TReader reader, ref T? value, object slots, int index)
        where T : struct;

    /// <summary>A string.</summary>
    static abstract int Text(ref TReader reader, ref string? value, object slots, int index);

    /// <summary>Any other reference.</summary>
    static abstract int Reference<T>(ref TReader reader, ref T value, object slots, int index);

    /// <summary>The value of an argument that is absent.</summary>
    static abstract T Absent<T>(object slots, int index);

    /// <summary>Whether no more arguments can come.</summary>
    static abstract bool IsComplete(ref TReader reader, object slots, int count);

    /// <summary>Takes an argument from a body that gives up with <paramref name="result"/>.</summary>
    static abstract void Spill<T>(ref TReader reader, T value, int index, int result);
}
