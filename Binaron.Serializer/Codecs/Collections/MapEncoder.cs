using System.Collections;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Writes a map: as an object if it goes from strings to objects, and in JSON as pairs if its keys have no names.</summary>
internal sealed class MapEncoder<TWriter, TMap, TKey, TValue>(Rules rules, CollectionKind<TMap, KeyValuePair<TKey, TValue>> kind)
    : CollectionEncoder<TWriter, TMap, KeyValuePair<TKey, TValue>>(kind)
    where TWriter : struct, IWireWriter, allows ref struct
    where TKey : notnull
{
    private readonly Type? _dictionary = kind.Items is null && typeof(TKey) != typeof(object) ? typeof(Dictionary<TKey, TValue>) : null;
    private readonly Scratch<string>? _names = !TWriter.IsText && typeof(TKey) == typeof(string) && typeof(TValue) == typeof(object) ? new() : null;
    private Parts? _parts;

    private Encoder<TWriter, ArraySegment<KeyValuePair<TKey, TValue>>> Pairs =>
        field ??= new SequenceEncoder<TWriter, ArraySegment<KeyValuePair<TKey, TValue>>, KeyValuePair<TKey, TValue>>(rules, new() { Memory = static pairs => pairs });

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
        else if (!Admits(writer.Context, rules, value) || !TakeSnapshot(writer.Context, value, ref entries))
        {
            return false;
        }
        else if (TWriter.IsText && (parts.Names is null || !HaveNames(in entries)))
        {
            return Pairs.Write(ref writer, new(entries.Snapshot ?? [], 0, entries.Count));
        }

        Form form = _names is not null && parts.Key.Kind == ScalarKind.String ? BeginObject(ref writer, parts, entries) : writer.BeginMap(entries.Count);
        return form != Form.Failed && WriteEntries(ref writer, parts, ref entries, form);
    }

    /// <summary>Copies the entries, so that their number is certain whatever the map claims and whoever changes it.</summary>
    private bool TakeSnapshot(WriteContext context, TMap value, ref Entries entries)
    {
        foreach (KeyValuePair<TKey, TValue> entry in Kind.Items?.Invoke(value) ?? (IEnumerable<KeyValuePair<TKey, TValue>>)value!)
        {
            if (entry.Key is null)
            {
                return context.Refuse(Refusal.Describe(typeof(TMap), "it has a null key"));
            }

            if (entries.Count == (entries.Snapshot?.Length ?? 0))
            {
                entries.Snapshot = Scratch.Grow(entries.Snapshot, entries.Count, null);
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

        return Keys.IsPlain(type, rules.Encoder<TWriter>(type).AllowsShortcut);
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
                if (entries.Dictionary is null && !GiveBack(in entries))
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
    private bool GiveBack(in Entries entries)
    {
        Scratch.Return(entries.Snapshot, entries.Count, null);
        int count = CountOf(entries.Source);
        return count < 0 || count == entries.Count || IsConcurrent(entries.Source!);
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
    private Parts Resolve() => _parts = new Parts(rules);

    private sealed class Parts(Rules rules)
    {
        private readonly JsonNamingPolicy? _policy = typeof(TKey) == typeof(string) ? rules.JsonOptions?.DictionaryKeyPolicy : null;

        public ElementEncoder<TWriter, TKey> Key { get; } = new(rules.Encoder<TWriter, TKey>());

        public ElementEncoder<TWriter, TValue> Value { get; } = new(rules.Encoder<TWriter, TValue>());

        public IKeyEncoder<TWriter, TKey>? Names { get; } = TWriter.IsText || typeof(TKey) == typeof(string) ? Keys.Encoder<TWriter, TKey>(rules) : null;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public TKey Rename(TKey key) =>
            typeof(TKey).IsValueType || _policy is null ? key : Storage.As<string, TKey>(_policy.ConvertName(Storage.As<TKey, string>(key)));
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
