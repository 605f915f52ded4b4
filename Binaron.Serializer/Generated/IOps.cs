using System.ComponentModel;

namespace Binaron.Serializer.Generated;

/// <summary>For generated code only: takes the value of a member. False means that the body must stop.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IWriteOps<TWriter>
    where TWriter : allows ref struct
{
    /// <summary>Whether the member has to go to <see cref="Detour"/>, without its getter being called.</summary>
    static abstract bool Detours(object slots, int index);

    /// <summary>Any member, which the library gets by itself.</summary>
    static abstract bool Detour(ref TWriter writer, ref byte owner, object slots, int index);

    /// <summary>A struct or an enum.</summary>
    static abstract bool Value<T>(ref TWriter writer, T value, object slots, int index);

    /// <summary>A nullable struct.</summary>
    static abstract bool Nullable<T>(ref TWriter writer, T? value, object slots, int index)
        where T : struct;

    /// <summary>A string.</summary>
    static abstract bool Text(ref TWriter writer, string? value, object slots, int index);

    /// <summary>Any other class or struct.</summary>
    static abstract bool Composite<T>(ref TWriter writer, T value, object slots, int index);
}

/// <summary>For generated code only: gives the value of a member.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public interface IReadOps<TReader>
    where TReader : allows ref struct
{
    /// <summary>Whether this member is the next in the message.</summary>
    static abstract bool IsNext(ref TReader reader, object slots, int index);

    /// <summary>Whether no more arguments can come: this member is the next, or there is no such member and the object has ended.</summary>
    static abstract bool IsComplete(ref TReader reader, object slots, int index);

    /// <summary>Whether the member has to go to <see cref="Detour"/> or, before there is an instance, to <see cref="Hold"/>.</summary>
    static abstract bool Detours(object slots, int index);

    /// <summary>Any member, which the library sets by itself. False means that the body must stop.</summary>
    static abstract bool Detour(ref TReader reader, ref byte owner, object slots, int index);

    /// <summary>Any member, whose value goes to <see cref="AssignHeld"/> once there is an instance.</summary>
    static abstract MemberOutcome Hold(ref TReader reader, ref object? value, object slots, int index);

    /// <summary>False means that the body must stop.</summary>
    static abstract bool AssignHeld(ref TReader reader, ref byte owner, object? value, object slots, int index);

    /// <summary>Whether <see cref="Composite"/> needs the member's present value.</summary>
    static abstract bool WantsInitial(object slots, int index);

    /// <summary>A struct or an enum.</summary>
    static abstract MemberOutcome Value<T>(ref TReader reader, ref T value, object slots, int index);

    /// <summary>A nullable struct.</summary>
    static abstract MemberOutcome Nullable<T>(ref TReader reader, ref T? value, object slots, int index)
        where T : struct;

    /// <summary>A string.</summary>
    static abstract MemberOutcome Text(ref TReader reader, ref string? value, object slots, int index);

    /// <summary>Any other class or struct.</summary>
    static abstract MemberOutcome Composite<T>(ref TReader reader, ref T value, object slots, int index);

    /// <summary>The value of an argument that is absent.</summary>
    static abstract T Absent<T>(ref TReader reader, object slots, int index);

    /// <summary>The argument for a parameter that takes no member, if there is one.</summary>
    static abstract bool Supply<T>(ref TReader reader, out T value, object slots, int parameter);

    /// <summary>Takes a value from a body that gives up before the constructor has run.</summary>
    static abstract void Spill<T>(ref TReader reader, T value, int index);
}
