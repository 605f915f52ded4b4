using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Reads any sequence into one type of collection.</summary>
internal sealed partial class SequenceDecoder<TReader, TCollection, T>(
    Rules rules, CollectionKind<TCollection, T> kind, FillMode? fillMode = null, Decoder<TReader, T>? elements = null)
    : CollectionDecoder<TReader, TCollection, T>(rules, kind, fillMode), IListCodec, IListFiller<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>The memory that one byte of input may claim before it has been looked at.</summary>
    private const int MemoryPerByte = 16;

    private readonly Layout _layout = fillMode is null && kind.Fault is null ? kind.Layout : Layout.Other;
    private ElementDecoder<TReader, T>? _element;

    /// <summary>Reads a map or an object, if the items are pairs.</summary>
    private Decoder<TReader, TCollection> Entries
    {
        get
        {
            field ??= (Decoder<TReader, TCollection>)Binding.Create(typeof(PairsBinding<,,>), [typeof(TCollection), .. typeof(T).GenericTypeArguments]).CreateDecoder<TReader>(Rules);
            return Mode is { } mode ? (Decoder<TReader, TCollection>)field.Filler(mode) : field;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    [BypassReadyToRun]
    public override bool Read(ref TReader reader, ref TCollection value)
    {
        if (!TReader.IsPositional || typeof(TCollection).IsValueType || Unsafe.SizeOf<T>() > Scratch<T>.LargestSmallItem || _layout == Layout.Other)
        {
            return ReadAny(ref reader, ref value);
        }

        if (typeof(T).IsValueType && TryReadShortBlock(ref reader) is { IsEmpty: false } bytes)
        {
            value = Storage.As<object, TCollection>(Allocate(bytes.Length / Unsafe.SizeOf<T>(), out Span<T> room));
            bytes.CopyTo(Raw.Bytes<T>(room));
            return true;
        }

        int count = reader.TryBeginShortSequence();
        return count < 0 ? ReadAny(ref reader, ref value) : ReadShort(ref reader, count, out value);
    }

    /// <summary>Reads an array or list that <see cref="IWireReader.TryBeginShortSequence"/> has begun.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    public bool ReadShort(ref TReader reader, int count, out TCollection value)
    {
        object result = Allocate(count, out Span<T> room);
        value = Storage.As<object, TCollection>(result);
        return ReadShortItems(ref reader, result, room);
    }

    public Step TryFill(ref TReader reader, object? list)
    {
        if (!TReader.IsPositional || Unsafe.SizeOf<T>() > Scratch<T>.LargestSmallItem || _layout != Layout.List || list?.GetType() != typeof(List<T>))
        {
            return Step.End;
        }

        List<T> items = Storage.As<object, List<T>>(list);
        if (items.Count > 0)
        {
            return Step.End;
        }

        if (typeof(T).IsValueType && TryReadShortBlock(ref reader) is { IsEmpty: false } bytes)
        {
            bytes.CopyTo(Raw.Bytes<T>(Reserve(items, bytes.Length / Unsafe.SizeOf<T>())));
            return Step.Item;
        }

        int count = reader.TryBeginShortSequence();
        if (count < 0)
        {
            return Step.End;
        }

        return ReadShortItems(ref reader, items, Reserve(items, count)) ? Step.Item : Step.Stop;
    }

    /// <summary>An array may stand in for the list. Only an item can stop a short sequence.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool Stop(CallContext context, object list, int count, int next)
    {
        int index = ~next;
        var container = new Container { Kind = TokenKind.Sequence, Count = count, Index = index + 1 };
        var progress = new Progress { Container = container, List = list as List<T>, Items = list as T[], Count = index, IsExact = true };
        Room(in progress)[index] = default!;
        return DeferItems((ReadContext)context, progress, inElement: true);
    }

    /// <summary>Gives an empty list just the room that it needs.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Span<T> Reserve(List<T> list, int count)
    {
        if (list.Capacity < count)
        {
            list.Capacity = count;
        }

        return Resize(list, count);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Span<T> Resize(List<T> list, int count)
    {
        CollectionsMarshal.SetCount(list, count);
        return CollectionsMarshal.AsSpan(list);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private ReadOnlySpan<byte> TryReadShortBlock(ref TReader reader) =>
        reader.Context.ConvertsDates ? default : reader.TryReadShortBlock((_element ?? Resolve()).Kind);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    private bool ReadShortItems(ref TReader reader, object result, scoped Span<T> room)
    {
        int read = ReadEach(ref reader, _element ?? Resolve(), room);
        return read < room.Length ? Stop(reader.Context, result, room.Length, ~read) : reader.TryEndObject();
    }

    /// <summary>Reads items that a positional format has counted, and so has nothing between. Returns how many came before one that stopped.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [BypassReadyToRun]
    private static int ReadEach(ref TReader reader, ElementDecoder<TReader, T> element, scoped Span<T> room)
    {
        int read = 0;
        while ((uint)read < (uint)room.Length && element.Read(ref reader, ref room[read]))
        {
            read++;
        }

        return read;
    }

    /// <summary>The array or list that is the result, at its final size. Only one that <paramref name="isShared"/> can be seen before it is filled.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private object Allocate(int count, out Span<T> room, bool isShared = false)
    {
        if (_layout == Layout.Array)
        {
            T[] array = count == 0 ? [] : typeof(T).IsValueType && !isShared ? GC.AllocateUninitializedArray<T>(count) : new T[count];
            room = Storage.Of(array);
            return array;
        }

        var list = new List<T>(count);
        room = Resize(list, count);
        return list;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadAny(ref TReader reader, ref TCollection value)
    {
        TokenKind token = reader.Peek();
        if (token != TokenKind.Sequence || Fault is not null)
        {
            if (token is TokenKind.Map or TokenKind.Object && Fault is null && !Rules.FollowsJsonContract && IsPair())
            {
                return Entries.Read(ref reader, ref value);
            }

            bool takesBase64 = typeof(T) == typeof(byte) && Fault is null && !(TReader.IsText && Rules.FollowsJsonContract);
            return takesBase64 && token == TokenKind.Scalar ? ReadBase64(ref reader, ref value) : ReadUnusual(ref reader, token, ref value);
        }

        Progress progress = default;
        return reader.Begin(out progress.Container) ? Start(ref reader, ref progress, ref value) : Retry(ref reader, value);
    }

    /// <summary>Reads a sequence that the caller has begun.</summary>
    public bool ReadBegun(ref TReader reader, in Container container, ref TCollection value)
    {
        Progress progress = default;
        progress.Container = container;
        return Start(ref reader, ref progress, ref value);
    }

    protected override CollectionDecoder<TReader, TCollection, T> Copy(FillMode? mode) => new SequenceDecoder<TReader, TCollection, T>(Rules, Kind, mode, elements);

    private static bool IsPair() => typeof(T).IsGenericType && typeof(T).GetGenericTypeDefinition() == typeof(KeyValuePair<,>);

    /// <summary>Whether the bytes are there for the declared number of items, in proportion to their size in memory.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool CanAllocate(ref TReader reader, scoped in Container container)
    {
        if (Unsafe.SizeOf<T>() <= MemoryPerByte)
        {
            return reader.CanAllocate(in container);
        }

        Container claim = container;
        claim.Count *= (Unsafe.SizeOf<T>() + MemoryPerByte - 1) / MemoryPerByte;
        return reader.CanAllocate(in claim);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Span<T> Room(in Progress progress) => progress.List is null ? Storage.Of(progress.Items) : CollectionsMarshal.AsSpan(progress.List);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Start(ref TReader reader, scoped ref Progress progress, ref TCollection value)
    {
        long count = progress.Container.Count;
        if (_layout != Layout.Other && (ulong)count <= (ulong)Array.MaxLength && CanAllocate(ref reader, in progress.Container))
        {
            progress.IsExact = true;
            object result = Allocate((int)count, out _, isShared: progress.Container.Id != 0);
            (progress.Items, progress.List) = _layout == Layout.Array ? (Storage.As<object, T[]>(result), (List<T>?)null) : (null, Storage.As<object, List<T>>(result));
            if (progress.Container.Id != 0)
            {
                reader.Context.Share(progress.Container.Id, result);
            }
        }
        else
        {
            progress.Value = value;
            if (!Prepare(reader.Context, ref progress))
            {
                return false;
            }
        }

        return ReadItems(ref reader, ref progress, ref value);
    }

    private bool ReadItems(ref TReader reader, scoped ref Progress progress, ref TCollection value)
    {
        ElementDecoder<TReader, T> element = _element ?? Resolve();
        if (typeof(T).IsValueType && IsBlock(reader.Context, in progress.Container, element.Kind) && !ReadBlock(ref reader, ref progress))
        {
            return DeferItems(reader.Context, progress, inElement: false);
        }

        Span<T> room = Room(in progress);
        if (TReader.IsPositional && progress.IsExact && element.Runs is null && !ReadCounted(ref reader, ref progress, element, room[progress.Count..]))
        {
            return DeferItems(reader.Context, progress, inElement: true);
        }

        Step step;
        while (true)
        {
            if (TReader.IsPositional && typeof(T).IsValueType && element.Runs is { } runs)
            {
                ReadRun(ref reader, ref progress, runs, room[progress.Count..]);
            }

            if ((step = reader.Next(ref progress.Container)) != Step.Item)
            {
                break;
            }

            if (progress.Count == room.Length)
            {
                if (!Grow(ref reader, ref progress))
                {
                    return false;
                }

                room = Storage.Of(progress.Items);
            }

            if (!element.Read(ref reader, ref room[progress.Count]))
            {
                room[progress.Count] = default!;
                return DeferItems(reader.Context, progress, inElement: true);
            }

            progress.Count++;
        }

        if (step == Step.Stop)
        {
            return DeferItems(reader.Context, progress, inElement: false);
        }

        if (typeof(TCollection).IsValueType || !progress.IsExact)
        {
            return Finish(reader.Context, ref progress, ref value);
        }

        if (progress.Count != room.Length && !Shorten(reader.Context, ref progress))
        {
            return false;
        }

        value = Storage.As<object?, TCollection>(progress.List ?? (object?)progress.Items);
        return true;
    }

    /// <summary>As much of the room as the container is known to have items for.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Span<T> Promised(Span<T> room, scoped in Container container) => room[..(int)Math.Clamp(container.Count - container.Index, 0, room.Length)];

    /// <summary>False means that an item stopped.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool ReadCounted(ref TReader reader, scoped ref Progress progress, ElementDecoder<TReader, T> element, scoped Span<T> room)
    {
        room = Promised(room, in progress.Container);
        int read = ReadEach(ref reader, element, room);
        progress.Count += read;
        progress.Container.Index += read;
        if (read < room.Length)
        {
            room[read] = default!;
            progress.Container.Index++;
        }

        return read == room.Length;
    }

    private static void ReadRun(ref TReader reader, scoped ref Progress progress, IRunDecoder<TReader, T> runs, scoped Span<T> room)
    {
        room = Promised(room, in progress.Container);
        int read = runs.TryReadRun(ref reader, room);
        if (read < room.Length)
        {
            room[read] = default!;
        }

        progress.Container.Index += read;
        progress.Count += read;
    }

    /// <summary>Gives up the room of elements that were dropped.</summary>
    private static bool Shorten(ReadContext context, ref Progress progress)
    {
        if (progress.List is not null)
        {
            CollectionsMarshal.SetCount(progress.List, progress.Count);
            return true;
        }

        Array.Resize(ref progress.Items, progress.Count);
        context.Share(progress.Container.Id, progress.Items);
        return !context.IsCited(progress.Container.Id) || context.Fail(Problem.Mismatch("An element cannot be dropped from an array that its own elements refer to."));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferItems(ReadContext context, in Progress stopped, bool inElement)
    {
        Progress progress = stopped;
        return context.Defer(inElement ? PathStep.Element(progress.Container.Index - 1) : default, (ref TReader reader, ref TCollection value) =>
        {
            if (inElement && context.TryTake(out T? item))
            {
                Room(in progress)[progress.Count++] = item!;
            }

            return ReadItems(ref reader, ref progress, ref value);
        });
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private ElementDecoder<TReader, T> Resolve()
    {
        Decoder<TReader, T> decoder = elements ?? Rules.Decoder<TReader, T>();
        Items = _layout == Layout.List ? decoder : null;
        return _element = new(decoder);
    }
}
