using System.Runtime.CompilerServices;
using System.Text;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

// Elements that come in one piece: raw arrays, packed rows and Base64.
internal sealed partial class SequenceDecoder<TReader, TCollection, T>
{
    /// <summary>What an array of bytes takes besides its bytes, with its place in a list.</summary>
    private const int ArrayOverhead = 48;

    private StrongBox<RowFormat?>? _rows;

    /// <summary>Whether the elements are raw or packed, and need no conversion.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool IsBlock(ReadContext context, in Container container, ScalarKind wanted)
    {
        if (container.Block != ScalarKind.None)
        {
            return container.Block == (Kind.IsBytes ? ScalarKind.Byte : wanted) && !(wanted == ScalarKind.DateTime && context.ConvertsDates);
        }

        return TReader.IsPositional && (container.Traits & Traits.IsPacked) != 0 && (_rows ??= FindRows()).Value is { } rows && TReader.TryUseRows(context, rows);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private StrongBox<RowFormat?> FindRows() =>
        new(elements is null && !RuntimeHelpers.IsReferenceOrContainsReferences<T>() && StructRows.Describe(Rules, typeof(T), TReader.CreateShape, isReading: true) is { } steps
            ? TReader.CreateRows(steps, Unsafe.SizeOf<T>())
            : null);

    /// <summary>Copies what is left of a block. False means stop.</summary>
    private bool ReadBlock(ref TReader reader, scoped ref Progress progress)
    {
        // Only a struct with fields that do not travel can be much larger than its row.
        long surplus = progress.Container.Block == ScalarKind.None ? Math.Max(0, Unsafe.SizeOf<T>() - (MemoryPerByte * _rows!.Value!.Width)) : 0;
        while (progress.Container.Index < progress.Container.Count)
        {
            if (progress.Count == Room(in progress).Length && !Grow(ref reader, ref progress))
            {
                return false;
            }

            Span<T> room = Room(in progress)[progress.Count..];
            int copied = reader.ReadBlock(ref progress.Container, room[..(int)Math.Min(room.Length, progress.Container.Count - progress.Container.Index)]);
            if (copied == 0 || (surplus > 0 && !reader.Context.Budget.Spend(copied * surplus, reader.Offset)))
            {
                return false;
            }

            progress.Count += copied;
        }

        return true;
    }

    private bool ReadBase64(ref TReader reader, ref TCollection value)
    {
        long offset = reader.Offset;
        ReadOnlySpan<byte> text = reader.PeekText(int.MaxValue);
        if (_layout != Layout.Other && Base64Text.LengthOf(text) is > 0 and int count)
        {
            object result = Allocate(count, out Span<T> room);
            if (Base64Text.TryDecode(text, Raw.Bytes<T>(room)))
            {
                reader.SkipText(text.Length);
                value = Storage.As<object, TCollection>(result);
                return true;
            }
        }

        Scalar scalar = default;
        if (text.IsEmpty && !reader.ReadScalar(out scalar))
        {
            return Retry(ref reader, value);
        }

        if (!text.IsEmpty)
        {
            reader.SkipText(text.Length);
        }
        else if (!TReader.IsText && scalar is { Kind: ScalarKind.String, Chars.Length: > 0 and int length }
            && !reader.Context.Budget.SpendOnText(length + ArrayOverhead, reader.Offset))
        {
            // A shared string gives new bytes each time that it is cited.
            return false;
        }

        using Base64Text decoded = text.IsEmpty ? new(scalar) : new(text);
        return decoded.Length >= 0
            ? Assemble(reader.Context, new Progress { Value = value }, ((T[])(object)decoded.Bytes).AsSpan(0, decoded.Length), ref value)
            : reader.Context.Mismatch(Base64Text.Explain(text.IsEmpty ? scalar : Scalar.FromString(Encoding.Latin1.GetString(text))), offset);
    }
}
