using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>An array of several dimensions travels as nested sequences, the first dimension outermost.</summary>
internal sealed class GridBinding<TArray, T> : Binding
{
    private readonly int _rank = typeof(TArray).GetArrayRank();

    public override Outline Describe(Rules rules, Type type) => new SequenceOutline(new(rules, typeof(T)), _rank);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules)
    {
        Encoder<TWriter, Row> rows = new SequenceEncoder<TWriter, Row, T>(rules, new() { Memory = static row => row.Elements });
        for (int level = 2; level < _rank; level++)
        {
            rows = new SequenceEncoder<TWriter, Row, Row>(rules, new() { Memory = static row => row.Split() }, rows);
        }

        return new GridEncoder<TWriter>(rules, rows);
    }

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules)
    {
        Decoder<TReader, Row> rows = new SequenceDecoder<TReader, Row, T>(rules, new() { Build = static (items, _) => new Row(items.ToArray(), [items.Length]) });
        for (int level = 2; level < _rank; level++)
        {
            int rank = level;
            rows = new SequenceDecoder<TReader, Row, Row>(rules, new() { Build = (parts, _) => Row.Join(parts, rank) }, null, rows);
        }

        return new SequenceDecoder<TReader, TArray, Row>(rules, new() { Build = (parts, _) => ToArray(Row.Join(parts, _rank)), Fault = RankFault }, null, rows);
    }

    private static string? RankFault =>
        typeof(TArray).GetArrayRank() == 1 ? Refusal.Describe(typeof(TArray), "its indices do not start at zero") : null;

    private static TArray ToArray(Row whole)
    {
        var array = Array.CreateInstanceFromArrayType(typeof(TArray), whole.Lengths);
        whole.Elements.Span.CopyTo(Storage.Flat<T>(array));
        return (TArray)(object)array;
    }

    private static ReadOnlyMemory<Row> RowsOf(TArray value)
    {
        var array = (Array)(object)value!;
        return new Row(Storage.Flat<T>(array).ToArray(), [.. Enumerable.Range(0, array.Rank).Select(array.GetLength)]).Split();
    }

    /// <summary>A part of the array: its elements and the lengths of its own dimensions.</summary>
    private readonly record struct Row(ReadOnlyMemory<T> Elements, int[] Lengths)
    {
        public static Row Join(ReadOnlySpan<Row> parts, int rank)
        {
            int[] inner = parts.IsEmpty ? new int[rank - 1] : parts[0].Lengths;
            int size = parts.IsEmpty ? 0 : parts[0].Elements.Length;
            foreach (Row part in parts)
            {
                if (!part.Lengths.AsSpan().SequenceEqual(inner) || (long)size * parts.Length > Array.MaxLength)
                {
                    throw new UnfitItemsException($"The rows of {Faults.Name(typeof(TArray))} differ in length, or are more than an array can hold.");
                }
            }

            var elements = new T[size * parts.Length];
            for (int i = 0; i < parts.Length; i++)
            {
                parts[i].Elements.Span.CopyTo(elements.AsSpan(i * size));
            }

            return new Row(elements, [parts.Length, .. inner]);
        }

        public Row[] Split()
        {
            var parts = new Row[Lengths[0]];
            int[] inner = Lengths[1..];
            for (int i = 0; i < parts.Length; i++)
            {
                int size = Elements.Length / parts.Length;
                parts[i] = new Row(Elements.Slice(i * size, size), inner);
            }

            return parts;
        }
    }

    private sealed class GridEncoder<TWriter>(Rules rules, Encoder<TWriter, Row> rows)
        : SequenceEncoder<TWriter, TArray, Row>(rules, new() { Memory = RowsOf, Fault = RankFault }, rows)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        protected override bool WriteOpened(ref TWriter writer, TArray value)
        {
            var array = (Array)(object)value!;
            for (int i = 0; i < array.Rank; i++)
            {
                if (array.GetLowerBound(i) != 0 || (i > 0 && array.GetLength(i - 1) == 0 && array.GetLength(i) != 0))
                {
                    return writer.Context.Refuse(Refusal.Describe(
                        typeof(TArray), "nested sequences can show neither indices that do not start at zero nor the lengths that follow an empty dimension"));
                }
            }

            return base.WriteOpened(ref writer, value);
        }
    }
}
