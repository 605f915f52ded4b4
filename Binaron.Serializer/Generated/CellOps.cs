using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Generated;

/// <summary>Lets a generated body get or set one member, with a cell in place of the message.</summary>
internal readonly struct CellOps : IWriteOps<Cell>, IReadOps<Cell>
{
    public static bool Detours(object slots, int index) => false;

    public static bool Value<T>(ref Cell writer, T value, object slots, int index)
    {
        writer.Set(value);
        return true;
    }

    public static bool Nullable<T>(ref Cell writer, T? value, object slots, int index)
        where T : struct => Value(ref writer, value, slots, index);

    public static bool Text(ref Cell writer, string? value, object slots, int index) => Value(ref writer, value, slots, index);

    public static bool Composite<T>(ref Cell writer, T value, object slots, int index) => Value(ref writer, value, slots, index);

    public static bool WantsInitial(object slots, int index) => false;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static MemberOutcome Value<T>(ref Cell reader, ref T value, object slots, int index)
    {
        value = reader.Get<T>();
        return MemberOutcome.Value;
    }

    public static MemberOutcome Nullable<T>(ref Cell reader, ref T? value, object slots, int index)
        where T : struct => Value(ref reader, ref value, slots, index);

    public static MemberOutcome Text(ref Cell reader, ref string? value, object slots, int index) => Value(ref reader, ref value, slots, index);

    public static MemberOutcome Composite<T>(ref Cell reader, ref T value, object slots, int index) => Value(ref reader, ref value, slots, index);

    // A single member that the body can move needs none of the rest.

    [ExcludeFromCodeCoverage]
    public static bool IsNext(ref Cell reader, object slots, int index) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static bool IsComplete(ref Cell reader, object slots, int index) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static bool Detour(ref Cell wire, ref byte owner, object slots, int index) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static MemberOutcome Hold(ref Cell reader, ref object? value, object slots, int index) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static bool AssignHeld(ref Cell reader, ref byte owner, object? value, object slots, int index) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static T Absent<T>(ref Cell reader, object slots, int index) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static bool Supply<T>(ref Cell reader, out T value, object slots, int parameter) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public static void Spill<T>(ref Cell reader, T value, int index) => throw new UnreachableException();
}
