using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// Moves structs of one type between their memory and rows. Only the bytes of members are written, and padding is read as zeros.
/// Invariant: the structs hold no references, and are as large as this was told.
/// </summary>
internal sealed class PackedRows : RowFormat
{
    /// <summary>A larger struct gains little, and would leave much of a frame unused.</summary>
    private const int LargestStruct = 2048;

    private readonly int _size;
    private readonly RowCopier _packer;
    private readonly RowCopier _unpacker;

    /// <summary>The scalars that have illegal bits, with their places in a row.</summary>
    private readonly (RowStep Step, int Place)[] _checked;

    private PackedRows(RowStep[] steps, int size, int[] packed, int[] unpacked, (RowStep, int)[] toCheck)
    {
        (Steps, _size, _checked, Width) = (steps, size, toCheck, packed.Length);
        (_packer, _unpacker) = (new(packed, size), new(unpacked, packed.Length));
        Objects = steps.Count(static step => step.Shape is not null);
        HasDates = Array.Exists(steps, static step => step.Kind == ScalarKind.DateTime);
        int next = 0;
        Depth = DepthOf(steps, ref next);
    }

    public RowStep[] Steps { get; }

    public override int Width { get; }

    /// <summary>The objects in a row, the row included.</summary>
    public int Objects { get; }

    public int Depth { get; }

    public bool HasDates { get; }

    /// <summary>Null if the layout does not fit into a token, or members share bytes.</summary>
    public static PackedRows? Create(RowStep[] steps, int size)
    {
        bool fits = size <= LargestStruct && steps.Sum(static step => step.Shape is null ? 1 : step.Shape.Definition?.Length ?? Framing.LargestFrame) <= Framing.LargestDefinition;
        if (!fits || (!DateTimeOffsetBits.AreSo && Array.Exists(steps, static step => step.Kind == ScalarKind.DateTimeOffset)))
        {
            return null;
        }

        List<int> packed = [];
        List<(RowStep, int)> toCheck = [];
        foreach (RowStep step in steps)
        {
            if (step.Kind is ScalarKind.Boolean or ScalarKind.Decimal or ScalarKind.DateTime or ScalarKind.DateOnly or ScalarKind.TimeOnly or ScalarKind.DateTimeOffset)
            {
                toCheck.Add((step, packed.Count));
            }

            packed.AddRange(step.Kind == ScalarKind.DateTimeOffset
                ? [.. Enumerable.Range(step.Offset + DateTimeOffsetBits.TicksOffset, sizeof(long)), step.Offset, step.Offset + 1]
                : Enumerable.Range(step.Offset, step.Kind.Width()));
        }

        int[] unpacked = new int[size];
        Array.Fill(unpacked, RowCopier.Zero);
        for (int place = 0; place < packed.Count; place++)
        {
            if (unpacked[packed[place]] != RowCopier.Zero)
            {
                return null;
            }

            unpacked[packed[place]] = place;
        }

        return new(steps, size, [.. packed], unpacked, [.. toCheck]);
    }

    /// <summary>The bytes of a column of this kind; 0 if there is none.</summary>
    public static int WidthOf(ScalarKind kind) => kind == ScalarKind.DateTimeOffset ? RawForms.WidthWithOffset : kind.Width();

    public override bool Holds(ref byte first, int count)
    {
        long bits = 0;
        foreach ((RowStep step, _) in _checked)
        {
            for (nint i = 0; step.Kind == ScalarKind.DateTime && i < count; i++)
            {
                bits |= Raw.Load<long>(ref first, (i * _size) + step.Offset);
            }
        }

        return !LocalTime.IsLocal(Raw.Cast<long, DateTime>(bits));
    }

    public void Pack(ReadOnlySpan<byte> structs, Span<byte> rows) => _packer.Copy(structs, rows);

    /// <summary>False means that a row holds illegal bits, and that nothing was copied.</summary>
    public bool Unpack(ReadOnlySpan<byte> rows, Span<byte> structs)
    {
        foreach ((RowStep step, int place) in _checked)
        {
            if (!AreLegal(step.Kind, rows[place..], Width))
            {
                return false;
            }
        }

        _unpacker.Copy(rows, structs);
        foreach ((RowStep step, _) in _checked)
        {
            // In memory an offset has four bytes, so its sign has to be extended.
            for (int at = step.Offset; step.Kind == ScalarKind.DateTimeOffset && at < structs.Length; at += _size)
            {
                MemoryMarshal.Write(structs[at..], (int)MemoryMarshal.Read<short>(structs[at..]));
            }
        }

        return true;
    }

    /// <summary>Checks the value at the start of <paramref name="column"/>, and the one every <paramref name="stride"/> bytes after it.</summary>
    public static bool AreLegal(ScalarKind kind, ReadOnlySpan<byte> column, int stride)
    {
        bool areLegal = true;
        for (nint at = 0, last = column.Length - WidthOf(kind); at <= last; at += stride)
        {
            ref byte value = ref Raw.At(ref MemoryMarshal.GetReference(column), at);
            areLegal &= kind switch
            {
                ScalarKind.Boolean => value <= 1,
                ScalarKind.Decimal => RawForms.IsDecimal(Raw.Load<uint>(ref value)),
                ScalarKind.DateTime => RawForms.IsDateTime(Raw.Load<long>(ref value)),
                ScalarKind.DateOnly => Raw.Load<uint>(ref value) <= RawForms.LastDay,
                ScalarKind.TimeOnly => Raw.Load<ulong>(ref value) < TimeSpan.TicksPerDay,
                ScalarKind.DateTimeOffset => RawForms.IsDateTimeOffset(Raw.Load<long>(ref value), Raw.Load<short>(ref value, sizeof(long))),
                _ => true,
            };
        }

        return areLegal;
    }

    private static int DepthOf(RowStep[] steps, ref int next)
    {
        if (steps[next++].Shape is not { } shape)
        {
            return 0;
        }

        int deepest = 0;
        for (int i = 0; i < shape.Names.Length; i++)
        {
            deepest = Math.Max(deepest, DepthOf(steps, ref next));
        }

        return deepest + 1;
    }
}
