using System.Collections;
using System.Collections.ObjectModel;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Writes a sequence: from a span where its items lie side by side, and otherwise as they are enumerated.</summary>
internal partial class SequenceEncoder<TWriter, TCollection, T>(
    Rules rules, CollectionKind<TCollection, T> kind, Encoder<TWriter, T>? elements = null, ComparerCheck<TCollection, T>? comparers = null)
    : CollectionEncoder<TWriter, TCollection, T>(rules, kind, comparers), IListCodec
    where TWriter : struct, IWireWriter, allows ref struct
{
    private volatile ElementEncoder<TWriter, T>? _element;
    private SequenceInfo _spanInfo;

    protected ElementEncoder<TWriter, T> Element => _element ?? Resolve();

    private static Form LaneForm => TWriter.IsText ? Form.Open : Form.Counted;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public override bool Write(ref TWriter writer, TCollection value) =>
        Open(ref writer, value) is not Step.Item and var step ? step == Step.End : WriteOpened(ref writer, value);

    /// <summary>An array may stand in for the list.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Stop(CallContext context, object list, int count, int next) =>
        DeferItems((WriteContext)context, list is T[] array ? new Run { Memory = new ReadOnlyMemory<T>(array) } : new Run { List = (List<T>)list }, count, LaneForm, next);

    [MethodImpl(MethodImplOptions.NoInlining)]
    protected virtual bool WriteOpened(ref TWriter writer, TCollection value)
    {
        Run run = default;
        if (Kind.Memory is { } memory)
        {
            run.Memory = memory(value);
        }
        else
        {
            IEnumerable items = Kind.Items?.Invoke(value) ?? (IEnumerable)value!;
            if (!TryGetRun(items, ref run))
            {
                return WriteScattered(ref writer, value, items);
            }
        }

        return WriteRun(ref writer, in run, run.Span);
    }

    protected override Encoder<TWriter> With(ComparerCheck<TCollection, T> comparers) => new SequenceEncoder<TWriter, TCollection, T>(Rules, Kind, elements, comparers);

    protected Form BeginEnumerated(ref TWriter writer, int count)
    {
        _ = Element;
        return writer.BeginSequence(count, _spanInfo with { OffersBlock = false });
    }

    private static bool TryGetRun(IEnumerable items, ref Run run)
    {
        if (items.GetType() == typeof(List<T>))
        {
            run.List = (List<T>)items;
            return true;
        }

        // A failing cast to an array is slow, and the test for any array is not.
        if (items is Array and T[] array)
        {
            run.Memory = new ReadOnlyMemory<T>(array);
            return true;
        }

        return false;
    }

    /// <summary>Writes items that do not lie side by side: from a snapshot where that is faster or safer, and otherwise as they come.</summary>
    private bool WriteScattered(ref TWriter writer, TCollection value, IEnumerable items)
    {
        SourceType<T> source = SourceOf(items);
        int count = CountOf(items);
        Run run = default;
        _ = Element;
        if (source.CanCopy)
        {
            if (!Snapshots<T>.TryCopy(items, Borrow(writer.Context, ref run, items, count), count))
            {
                return Changed(writer.Context);
            }
        }
        else if (source.Tree is { } copy)
        {
            copy(items, Borrow(writer.Context, ref run, null, count), 0);
            run.IsTagged = _spanInfo.Rows is null;
        }
        else if (!Admits(writer.Context, value))
        {
            return false;
        }
        else if (source.IsConcurrent && count >= 0)
        {
            run.List = [];
            foreach (T item in items.Cast<T>())
            {
                run.List.Add(item);
            }
        }
        else if (source.Type == typeof(ReadOnlyCollection<T>) && TryGetRun(Wrapped<T>.ListOf((ReadOnlyCollection<T>)items), ref run))
        {
            // The list that it wraps is written in its place.
        }
        else if (source.Type != typeof(ReadOnlyCollection<T>) && (_spanInfo.Rows is null || count <= 0))
        {
            Form form = BeginEnumerated(ref writer, count);
            return form != Form.Failed && WriteEnumerated(ref writer, items.Cast<T>().GetEnumerator(), form, 0, count);
        }
        else if (Snapshots<T>.Enumerate(items.Cast<T>(), Borrow(writer.Context, ref run, items, count), count) != count)
        {
            return Changed(writer.Context);
        }

        return WriteRun(ref writer, in run, run.Span);
    }

    private T[] Borrow(WriteContext context, ref Run run, object? source, int count)
    {
        run.Source = source;
        run.Borrowed = Scratch.Rent(count, context.Spares);
        run.Memory = new ReadOnlyMemory<T>(run.Borrowed, 0, count);
        return run.Borrowed;
    }

    private bool WriteRun(ref TWriter writer, scoped in Run run, scoped ReadOnlySpan<T> items)
    {
        ElementEncoder<TWriter, T> element = Element;
        Form form = run.IsTagged || (TWriter.IsPositional && typeof(T).IsValueType && !FitsBlock(items))
            ? BeginEnumerated(ref writer, items.Length)
            : writer.BeginSequence(items.Length, in _spanInfo);
        return form != Form.Failed && WriteItems(ref writer, element, in run, items, form, 0);
    }

    /// <summary>A block has no room for the offset of a local time, and no rows need no layout.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool FitsBlock(scoped ReadOnlySpan<T> items)
    {
        if (typeof(T) == typeof(DateTime))
        {
            return !LocalTime.IsAnyLocal(MemoryMarshal.CreateReadOnlySpan(in Unsafe.As<T, DateTime>(ref MemoryMarshal.GetReference(items)), items.Length));
        }

        return _spanInfo.Rows is not { } rows || (!items.IsEmpty && rows.Holds(ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(items)), items.Length));
    }

    /// <summary>Returns the index to go on from, or the complement of the one whose encoder stopped.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    private static int WriteSpan(ref TWriter writer, ElementEncoder<TWriter, T> element, scoped ReadOnlySpan<T> items, Form form, int next)
    {
        if (typeof(T).IsValueType && form == Form.Block)
        {
            return next + (next < items.Length ? Math.Max(0, writer.WriteBlock(items[next..])) : 0);
        }

        for (; (uint)next < (uint)items.Length && !writer.Context.IsFull; next++)
        {
            if (TWriter.IsPositional && typeof(T).IsValueType && element.Runs is { } runs && (next += runs.TryWriteRun(ref writer, items[next..])) == items.Length)
            {
                break;
            }

            writer.BeginElement(form);
            if (!element.Write(ref writer, items[next]))
            {
                return ~next;
            }
        }

        return next;
    }

    private bool WriteItems(ref TWriter writer, ElementEncoder<TWriter, T> element, scoped in Run run, scoped ReadOnlySpan<T> items, Form form, int next)
    {
        WriteContext context = writer.Context;
        if ((next = WriteSpan(ref writer, element, items, form, next)) != items.Length)
        {
            return DeferItems(context, run, items.Length, form, next);
        }

        if (run.List is not null ? run.List.Count != items.Length : run.Borrowed is not null && !GiveBack(context, in run))
        {
            return Changed(context);
        }

        writer.EndSequence(form);
        return true;
    }

    /// <summary>Ends a snapshot. False means that its source no longer has as many items.</summary>
    private bool GiveBack(WriteContext context, in Run run)
    {
        Scratch.Return(run.Borrowed, run.Memory.Length, context.Spares);
        return run.Source is null || CountOf(run.Source) == run.Memory.Length;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferItems(WriteContext context, in Run at, int count, Form form, int next)
    {
        Run run = at;
        return context.Defer(next < 0 ? PathStep.Element(~next) : default, (ref TWriter writer) =>
            run.Span.Length == count ? WriteItems(ref writer, Element, in run, run.Span, form, next < 0 ? ~next + 1 : next) : Changed(context));
    }

    private bool WriteEnumerated(ref TWriter writer, IEnumerator<T> items, Form form, long index, int count)
    {
        WriteContext context = writer.Context;
        ElementEncoder<TWriter, T> element = Element;
        IEnumerator<T>? owned = items;
        try
        {
            for (; !context.IsFull; index++)
            {
                bool hasItem = items.MoveNext();
                if (count >= 0 && hasItem == (index == count))
                {
                    return Changed(context);
                }

                if (!hasItem)
                {
                    writer.EndSequence(form);
                    return true;
                }

                writer.BeginElement(form);
                if (!element.Write(ref writer, items.Current))
                {
                    owned = null;
                    return DeferEnumerated(context, items, form, index + 1, count, PathStep.Element(index));
                }
            }

            owned = null;
            return DeferEnumerated(context, items, form, index, count, default);
        }
        finally
        {
            owned?.Dispose();
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferEnumerated(WriteContext context, IEnumerator<T> items, Form form, long index, int count, PathStep at) =>
        context.Defer(at, (ref TWriter writer) => WriteEnumerated(ref writer, items, form, index, count), items);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private ElementEncoder<TWriter, T> Resolve()
    {
        Encoder<TWriter, T> encoder = elements ?? Rules.Encoder<TWriter, T>();
        var element = new ElementEncoder<TWriter, T>(encoder);
        ScalarKind scalars = Kind.IsBytes ? ScalarKind.Byte : element.Kind;

        // A reader without the type takes a block of bytes for a byte[], which JSON has as Base64 and not as numbers.
        if (TWriter.IsPositional && Rules.FollowsJsonContract && scalars == ScalarKind.Byte && !Kind.IsBytes)
        {
            scalars = ScalarKind.None;
        }

        bool mayPack = TWriter.IsPositional && Rules.Key.PacksStructs && elements is null && element.Kind == ScalarKind.None && !Kind.IsBytes && !RuntimeHelpers.IsReferenceOrContainsReferences<T>();
        RowFormat? rows = mayPack && StructRows.Describe(Rules, typeof(T), TWriter.CreateShape, isReading: false) is { } steps ? TWriter.CreateRows(steps, Unsafe.SizeOf<T>()) : null;
        _spanInfo = new SequenceInfo(
            scalars,
            typeof(T).IsEnum,
            typeof(ICollection).IsAssignableFrom(typeof(TCollection)) || Kind.IsBytes,
            typeof(ICollection<T>).IsAssignableFrom(typeof(TCollection)) || Kind.IsBytes,
            OffersBlock: scalars.Width() > 0 || rows is not null,
            Kind.IsBytes)
        { Rows = rows };
        if (!typeof(TCollection).IsValueType && Kind is { Layout: Layout.Array or Layout.List, Fault: null, IsNull: null } && !(TWriter.IsText ? Kind.IsBytes : _spanInfo.OffersBlock))
        {
            Fastest = Kind.Layout == Layout.List ? new ListLane(this, element) : new ArrayLane(this, element);
            Items = Kind.Layout == Layout.List ? encoder : null;
        }
        else if (typeof(T).IsValueType && TWriter.IsPositional && Kind is { Layout: Layout.Array, Fault: null } && rows is not null && !Rules.Key.PreservesReferences)
        {
            Fastest = new RowLane(this);
        }

        return _element = element;
    }

    /// <summary>Where items lie side by side, in a form that outlives a pause: a list, or else memory.</summary>
    private struct Run
    {
        public List<T>? List;
        public ReadOnlyMemory<T> Memory;

        /// <summary>The collection that <see cref="Borrowed"/> is a snapshot of, if it can change.</summary>
        public object? Source;
        public T[]? Borrowed;

        /// <summary>Whether scalars are written one by one, as they are when the same collection is enumerated.</summary>
        public bool IsTagged;

        public readonly ReadOnlySpan<T> Span => List is null ? Memory.Span : CollectionsMarshal.AsSpan(List);
    }
}
