using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

// Writes structs straight from their memory: as packed rows, and vectors also as ordinary objects.
internal ref partial struct BinaryWireWriter
{
    public static RowFormat? CreateRows(RowStep[] steps, int size) => PackedRows.Create(steps, size);

    /// <summary>It stops where a frame might have to end, so the bytes are those that writing token by token gives.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int TryWriteComponents<T, TComponent>(Shape shape, scoped ReadOnlySpan<T> values)
    {
        long number = _shapes.Find(shape);
        ref byte target = ref _out.Position;
        int size = ComponentTokens<T, TComponent>.Size;
        if (!FitsObject(ref target, size, number))
        {
            return 0;
        }

        int count = 1;
        if (values.Length == 1)
        {
            ComponentTokens<T, TComponent>.WriteOne(ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(values)), (byte)(Tag.NearShape + number), ref target);
        }
        else
        {
            count = Math.Min(values.Length, (int)_out.RoomAt(ref target) / size);
            ComponentTokens<T, TComponent>.Write(values[..count], (byte)(Tag.NearShape + number), ref target);
        }

        _out.MoveTo(ref Raw.At(ref target, count * size));
        return count;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryWriteVector<T>(T value)
    {
        long number = _shapes.Find(VectorShape<T>.Shape);
        ref byte target = ref _out.Position;
        if (!FitsObject(ref target, ComponentTokens<T, float>.Size, number))
        {
            return false;
        }

        ComponentTokens<T, float>.WriteVector(value, (byte)(Tag.NearShape + number), ref target);
        _out.MoveTo(ref Raw.At(ref target, ComponentTokens<T, float>.Size));
        return true;
    }

    /// <summary>Whether an object of this size can be written whole, with one byte for the shape of this number.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private readonly bool FitsObject(ref byte target, int size, long number) => (ulong)number < Tag.NearShapeCount && _at.Depth < _at.FreeDepth && _out.RoomAt(ref target) >= size;

    /// <summary>Writes the token that begins the rows, or an ordinary sequence's if the shapes may run out.</summary>
    private Form BeginRows(long count, PackedRows rows)
    {
        if (_shapes.Count + rows.Objects > Framing.Shapes)
        {
            WriteTag(Tag.Sequence, count);
            return Form.Counted;
        }

        if (_at.Depth + rows.Depth > _at.FreeDepth && !_context.CheckDepth(_at.Depth + rows.Depth - 1))
        {
            return Form.Failed;
        }

        WriteTag(Tag.Rows, count);
        foreach (RowStep step in rows.Steps)
        {
            Join();
            if (step.Shape is { } shape)
            {
                TryWriteShape(shape, _shapes.Find(shape));
            }
            else
            {
                WriteTag((int)step.Kind);
            }
        }

        _at.Rows = rows;
        return Form.Block;
    }
}
