using System.Collections;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Writes a map: as an object if it goes from strings to objects, and in JSON as pairs if its keys have no names.</summary>
internal sealed class MapEncoder<TWriter, TMap, TKey, TValue>(
    Rules rules, CollectionKind<TMap, KeyValuePair<TKey, TValue>> kind, ComparerCheck<TMap, KeyValuePair<TKey, TValue>>? comparers = null)
    : CollectionEncoder<TWriter, TMap, KeyValuePair<TKey, TValue>>(rules, kind, comparers)
    where TWriter : struct, IWireWriter, allows ref struct
    where TKey : notnull
{
    private readonly Type? _dictionary = kind.Items is null && typeof(TKey) != typeof(object) ? typeof(Dictionary<TKey, TValue>) : null;
    private readonly Scratch<string>? _names = !TWriter.IsText && typeof(TKey) == typeof(string) && typeof(TValue) == typeof(object) ? new() : null;
    private Parts? _parts;

    private Encoder<TWriter, ArraySegment<KeyValuePair<TKey, TValue>>> Pairs =>
        field ??= new SequenceEncoder<TWriter, ArraySegment<KeyValuePair<TKey, TValue>>, KeyValuePair<TKey, TValue>>(Rules, new() { Memory = static pairs => pairs });

    [MethodImpl(MethodImplOptions.NoInlining)]
    public override bool Write(ref TWriter writer, TMap value)
    {
        if (Open(ref writer, value) is not Step.Item and var step)
        {
            return step == Step.End;
        }

        Parts parts = _parts ?? Resolve();
        Entries entries = default;
        if (!typeof(TMap).IsValueType && value!.GetType() == _dictionary && (!TWriter.IsText || parts.Names is not null))
        {
            entries.Dictionary = Storage.As<TMap, Dictionary<TKey, TValue>>(value);
            entries.Enumerator = entries.Dictionary.GetEnumerator();
            entries.Count = entries.Dictionary.Count;
        }
        else if (!Admits(writer.Context, value) || !TakeSnapshot(writer.Context, value, ref entries))
        {
            return false;
        }
        else if (TWriter.IsText && (parts.Names is null || !HaveNames(in entries)))
        {
            return Pairs.Write(ref writer, new(entries.Snapshot ?? [], 0, entries.Count));
        }

        if (parts.Policy is not null && !Rules.FollowsJsonContract && FindClash(parts, entries) is { } clash)
        {
            return writer.Context.Fail($"The DictionaryKeyPolicy gives two keys the name '{clash}', so one of their values would be lost.");
        }

        Form form = _names is not null && parts.Key.Kind == ScalarKind.String ? BeginObject(ref writer, parts, entries) : writer.BeginMap(entries.Count);
        return form != Form.Failed && WriteEntries(ref writer, parts, ref entries, form);
    }

    protected override Encoder<TWriter> With(ComparerCheck<TMap, KeyValuePair<TKey, TValue>> comparers) => new MapEncoder<TWriter, TMap, TKey, TValue>(Rules, Kind, comparers);

    /// <summary>Copies the entries, so that their number is certain whatever the map claims and whoever changes it.</summary>
    private bool TakeSnapshot(WriteContext context, TMap value, ref Entries entries)
    {
        if (Kind.Items is null && !typeof(TMap).IsValueType && SourceOf(value!).Tree is { } copy)
        {
            entries.Snapshot = Scratch.Rent(CountOf(value), context.Spares);
            entries.Count = copy(value!, entries.Snapshot, 0);
            return true;
        }

        foreach (KeyValuePair<TKey, TValue> entry in Kind.Items?.Invoke(value) ?? (IEnumerable<KeyValuePair<TKey, TValue>>)value!)
        {
            if (entry.Key is null)
            {
                return context.Refuse(Refusal.Describe(typeof(TMap), "it has a null key"));
            }

            if (entries.Count == (entries.Snapshot?.Length ?? 0))
            {
                entries.Snapshot = Scratch.Grow(entries.Snapshot, entries.Count, context.Spares);
            }

            entries.Snapshot![entries.Count++] = entry;
        }

        entries.Source = Kind.Items is null || value is IDictionary ? value : null;
        return true;
    }

    /// <summary>Keys declared as <see cref="object"/> have names only if all are one type of scalar: 1 and "1" would clash.</summary>
    private bool HaveNames(in Entries entries)
    {
        if (typeof(TKey) != typeof(object) || entries.Count == 0)
        {
            return true;
        }

        Type type = entries.Snapshot![0].Key.GetType();
        foreach (KeyValuePair<TKey, TValue> entry in entries.Snapshot.AsSpan(0, entries.Count))
        {
            if (entry.Key.GetType() != type)
            {
                return false;
            }
        }

        return Keys.IsPlain(type, Rules.Encoder<TWriter>(type).AllowsShortcut);
    }

    private static string? FindClash(Parts parts, Entries entries)
    {
        var names = new HashSet<string>(entries.Count);
        while (entries.Index < entries.Count)
        {
            if (Storage.As<TKey, string>(parts.Rename(entries.Next().Key)) is var name && !names.Add(name))
            {
                return name;
            }
        }

        return null;
    }

    private Form BeginObject(ref TWriter writer, Parts parts, Entries entries)
    {
        string[] rented = _names!.Rent(entries.Count);
        Span<string> names = Storage.Of(rented)[..entries.Count];
        foreach (ref string name in names)
        {
            name = Storage.As<TKey, string>(parts.Rename(entries.Next().Key));
        }

        Form form = writer.BeginObject(names, default);
        _names.Return(rented, names.Length, null);
        return form;
    }

    private bool WriteEntries(ref TWriter writer, Parts parts, scoped ref Entries entries, Form form)
    {
        WriteContext context = writer.Context;
        while (entries.Dictionary is null || entries.Dictionary.Count == entries.Count)
        {
            if (entries.Index == entries.Count)
            {
                if (entries.Dictionary is null && !GiveBack(context, in entries))
                {
                    break;
                }

                writer.EndObject(form);
                return true;
            }

            if (context.IsFull)
            {
                return Defer(context, entries, form, null, valueFollows: false);
            }

            KeyValuePair<TKey, TValue> entry = entries.Next();
            bool hasKey = TWriter.IsText || form == Form.Named ? parts.Names!.WriteKey(ref writer, entry.Key)
                : form == Form.Positional || parts.Key.Write(ref writer, parts.Rename(entry.Key));
            if (!hasKey || !parts.Value.Write(ref writer, entry.Value))
            {
                return Defer(context, entries, form, entry, valueFollows: !hasKey);
            }
        }

        return Changed(context);
    }

    /// <summary>Ends a snapshot. False means that its source no longer has as many entries.</summary>
    private bool GiveBack(WriteContext context, in Entries entries)
    {
        Scratch.Return(entries.Snapshot, entries.Count, context.Spares);
        int count = CountOf(entries.Source);
        return count < 0 || count == entries.Count || SourceOf(entries.Source!).IsConcurrent;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Defer(WriteContext context, in Entries stopped, Form form, KeyValuePair<TKey, TValue>? entry, bool valueFollows)
    {
        Entries entries = stopped;
        return context.Defer(entry is null ? default : Keys.StepOf(entry.Value.Key, entries.Index - 1), (ref TWriter writer) =>
            !valueFollows || _parts!.Value.Write(ref writer, entry!.Value.Value)
                ? WriteEntries(ref writer, _parts!, ref entries, form)
                : Defer(context, entries, form, entry, valueFollows: false));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Parts Resolve()
    {
        var parts = _parts = new Parts(Rules);
        bool hasPlainKeys = parts.Policy is null && (TWriter.IsText ? parts.Names is not null : TWriter.IsPositional && _names is null);
        if (hasPlainKeys && !typeof(TMap).IsValueType && _dictionary is not null && Kind is { Fault: null, IsNull: null })
        {
            Fastest = new Lane(this, parts);
        }

        return parts;
    }

    /// <summary>Writes a plain dictionary that needs nothing else. It keeps its place in locals until it has to stop.</summary>
    private sealed class Lane(MapEncoder<TWriter, TMap, TKey, TValue> owner, Parts parts) : Encoder<TWriter, TMap>
    {
        /// <summary>The types of two objects compare in one step, even in code that is shared between types.</summary>
        private readonly Dictionary<TKey, TValue> _sample = [];
        private readonly bool _keysAreNames = parts.Key.Kind == ScalarKind.String;

        /// <summary>The comparer that says nothing, where another may have to be written.</summary>
        private readonly object? _usual = owner.ComparerCheck is not null ? EqualityComparer<TKey>.Default : null;

        private static Form Form => TWriter.IsText ? Form.Named : Form.Counted;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public override bool Write(ref TWriter writer, TMap value)
        {
            if (Storage.As<TMap, Dictionary<TKey, TValue>?>(value) is not { } map || map.GetType() != _sample.GetType() || writer.Context.TracksReferences)
            {
                return owner.Write(ref writer, value);
            }

            bool hasComparer = !TWriter.IsText && _usual is not null
                && map.Comparer is var comparer && !ReferenceEquals(comparer, _usual) && !owner.ComparerCheck!.IsExpected(comparer);
            if (hasComparer && !owner.ComparerCheck!.Write(ref writer, map))
            {
                return false;
            }

            int count = map.Count, index = 0;
            if (writer.BeginMap(count) == Form.Failed)
            {
                return false;
            }

            Dictionary<TKey, TValue>.Enumerator entries = map.GetEnumerator();
            for (; index < count && map.Count == count && !writer.Context.IsFull && entries.MoveNext(); index++)
            {
                (TKey key, TValue item) = entries.Current;
                bool hasKey = !TWriter.IsText ? parts.Key.Write(ref writer, key)
                    : !typeof(TKey).IsValueType && _keysAreNames ? writer.WriteName(Storage.As<TKey, string>(key))
                    : parts.Names!.WriteKey(ref writer, key);
                if (!hasKey || !parts.Value.Write(ref writer, item))
                {
                    return Stop(writer.Context, map, entries, count, index + 1, inEntry: true, valueFollows: !hasKey);
                }
            }

            if (index < count || map.Count != count)
            {
                return Stop(writer.Context, map, entries, count, index, inEntry: false, valueFollows: false);
            }

            writer.EndObject(Form);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool Stop(WriteContext context, Dictionary<TKey, TValue> map, Dictionary<TKey, TValue>.Enumerator at, int count, int index, bool inEntry, bool valueFollows) =>
            owner.Defer(context, new Entries { Dictionary = map, Enumerator = at, Count = count, Index = index }, Form, inEntry ? at.Current : null, valueFollows);
    }

    private sealed class Parts(Rules rules)
    {
        public JsonNamingPolicy? Policy { get; } = typeof(TKey) == typeof(string) ? rules.JsonOptions?.DictionaryKeyPolicy : null;

        public ElementEncoder<TWriter, TKey> Key { get; } = new(rules.ForKeys.Encoder<TWriter, TKey>());

        public ElementEncoder<TWriter, TValue> Value { get; } = new(rules.Encoder<TWriter, TValue>());

        public IKeyEncoder<TWriter, TKey>? Names { get; } = TWriter.IsText || typeof(TKey) == typeof(string) ? Keys.Encoder<TWriter, TKey>(rules.ForKeys) : null;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public TKey Rename(TKey key) =>
            typeof(TKey).IsValueType || Policy is null ? key : Storage.As<string, TKey>(Policy.ConvertName(Storage.As<TKey, string>(key)));
    }

    /// <summary>A place among the entries of a plain dictionary, or else of a snapshot.</summary>
    private struct Entries
    {
        public Dictionary<TKey, TValue>? Dictionary;
        public Dictionary<TKey, TValue>.Enumerator Enumerator;
        public KeyValuePair<TKey, TValue>[]? Snapshot;

        /// <summary>The map that the snapshot was taken of, if its count is that of its entries.</summary>
        public object? Source;
        public int Count;
        public int Index;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public KeyValuePair<TKey, TValue> Next()
        {
            if (Dictionary is null)
            {
                return Snapshot![Index++];
            }

            Index++;
            return Enumerator.MoveNext() ? Enumerator.Current : throw new InvalidOperationException("A dictionary was changed while it was being written.");
        }
    }
}
