using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

// The short ways for plain arrays and lists, which hand anything else back to the encoder.
internal partial class SequenceEncoder<TWriter, TCollection, T>
{
    /// <summary>Writes the items of an array or a list that needs nothing else.</summary>
    private abstract class Lane(SequenceEncoder<TWriter, TCollection, T> owner, ElementEncoder<TWriter, T> element) : Encoder<TWriter, TCollection>
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        protected bool Decline(ref TWriter writer, TCollection value) => owner.Write(ref writer, value);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected bool WriteBegun(ref TWriter writer, TCollection value, scoped ReadOnlySpan<T> items, List<T>? list)
        {
            int next = WriteSpan(ref writer, element, items, LaneForm, 0);
            if (next != items.Length || (list is not null && list.Count != next))
            {
                return owner.Stop(writer.Context, value!, items.Length, next);
            }

            writer.EndSequence(LaneForm);
            return true;
        }
    }

    private sealed class ArrayLane(SequenceEncoder<TWriter, TCollection, T> owner, ElementEncoder<TWriter, T> element) : Lane(owner, element)
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public override bool Write(ref TWriter writer, TCollection value) =>
            Storage.As<TCollection, T[]?>(value) is { } array && writer.TryBeginSequence(array.Length)
                ? WriteBegun(ref writer, value, new ReadOnlySpan<T>(array), null)
                : Decline(ref writer, value);
    }

    /// <summary>Packs an array with as few steps around the copy as there can be.</summary>
    private sealed class RowLane(SequenceEncoder<TWriter, TCollection, T> owner) : Encoder<TWriter, TCollection>
    {
        public override bool Write(ref TWriter writer, TCollection value)
        {
            if (Storage.As<TCollection, T[]?>(value) is not { } array || writer.Context.IsAsync || !owner.FitsBlock(array))
            {
                return owner.Write(ref writer, value);
            }

            Form form = writer.BeginSequence(array.Length, in owner._spanInfo);
            if (form != Form.Block)
            {
                return form != Form.Failed && owner.WriteItems(ref writer, owner.Element, new Run { Memory = array }, array, form, 0);
            }

            writer.WriteBlock<T>(array);
            writer.EndSequence(form);
            return true;
        }
    }

    private sealed class ListLane(SequenceEncoder<TWriter, TCollection, T> owner, ElementEncoder<TWriter, T> element) : Lane(owner, element)
    {
        /// <summary>The types of two objects compare in one step, even in code that is shared between types.</summary>
        private readonly List<T> _sample = [];

        [MethodImpl(MethodImplOptions.NoInlining)]
        public override bool Write(ref TWriter writer, TCollection value)
        {
            if (Storage.As<TCollection, List<T>?>(value) is not { } list || list.GetType() != _sample.GetType())
            {
                return Decline(ref writer, value);
            }

            ReadOnlySpan<T> items = CollectionsMarshal.AsSpan(list);
            return writer.TryBeginSequence(items.Length) ? WriteBegun(ref writer, value, items, list) : Decline(ref writer, value);
        }
    }
}
