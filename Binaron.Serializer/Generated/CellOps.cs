using System.Diagnostics;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Generated;

/// <summary>Lets a generated body move values to and from cells.</summary>
internal readonly struct CellOps : IWriteOps<Span<Cell>>, IReadOps<Span<Cell>>
{
    public static bool Value<T>(ref Span<Cell> writer, T value, object slots, int index)
    {
        writer[index].Set(value);
        return true;
    }

    public static bool Nullable<T>(ref Span<Cell> writer, T? value, object slots, int index)
        where T : struct => Value(ref writer, value, slots, index);

    public static bool Text(ref Span<Cell> writer, string? value, object slots, int index) => Value(ref writer, value, slots, index);

    public static bool Reference<T>(ref Span<Cell> writer, T value, object slots, int index) => Value(ref writer, value, slots, index);

    public static bool IsNext(ref Span<Cell> reader, object slots, int index) => true;

    public static bool IsComplete(ref Span<Cell> reader, object slots, int count) => true;

    public static T Absent<T>(object slots, int index) => throw new UnreachableException();

    public static void Spill<T>(ref Span<Cell> reader, T value, int index, int result) => throw new UnreachableException();

    public static bool WantsInitial(object slots, int index) => false;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Value<T>(ref Span<Cell> reader, ref T value, object slots, int index)
    {
        value = reader[index].Get<T>();
        return (int)Outcome.Value;
    }

    public static int Nullable<T>(ref Span<Cell> reader, ref T? value, object slots, int index)
        where T : struct => Value(ref reader, ref value, slots, index);

    public static int Text(ref Span<Cell> reader, ref string? value, object slots, int index) => Value(ref reader, ref value, slots, index);

    public static int Reference<T>(ref Span<Cell> reader, ref T value, object slots, int index) => Value(ref reader, ref value, slots, index);
}
