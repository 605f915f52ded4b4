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
        int width = Unsafe.SizeOf<TComponent>();
        int components = Unsafe.SizeOf<T>() / width;
        int size = 1 + (components * (1 + width));
        long number = _shapes.Find(shape);
        ref byte target = ref _out.Position;
        if ((ulong)number >= Tag.NearShapeCount || _at.Depth >= _at.FreeDepth || !_out.HasRoomAt(ref target))
        {
            return 0;
        }

        int written = 0;
        for (; written < values.Length && _out.HasRoomAt(ref Raw.At(ref target, size)); written++)
        {
            ref byte source = ref Unsafe.As<T, byte>(ref Unsafe.Add(ref MemoryMarshal.GetReference(values), written));
            target = (byte)(Tag.NearShape + number);
            for (int i = 0; i < components; i++)
            {
                WriteComponent<TComponent>(ref Raw.At(ref source, i * width), ref Raw.At(ref target, 1 + (i * (1 + width))));
            }

            target = ref Raw.At(ref target, size);
        }

        _out.MoveTo(ref target);
        return written;
    }

    /// <summary>Stores bound the speed, so a float shares one with its tag. The three bytes too many fall into the slack.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void WriteComponent<TComponent>(ref byte source, ref byte target)
    {
        if (typeof(TComponent) == typeof(float))
        {
            Raw.Store(ref target, 0, ((ulong)Raw.Load<uint>(ref source) << 8) + (ulong)Tag.FixedOf<float>());
        }
        else
        {
            ScalarTokenWriter.Write(ref target, Raw.Load<TComponent>(ref source));
        }
    }

    /// <summary>Writes the token that begins the rows, or an ordinary sequence's if the shapes may run out.</summary>
    private Form BeginRows(long count, PackedRows rows)
    {
        if (_shapes.Count + rows.Objects > Framing.Shapes)
        {
            WriteTag(Tag.Sequence, count);
            return Form.Counted;
        }

        if (!_context.CheckDepth(_at.Depth + rows.Depth - 1))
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

        Saved.Rows = rows;
        return Form.Block;
    }
}
