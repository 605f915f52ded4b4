using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Text;
using System.Text.Json.Serialization;
using static Binaron.Serializer.Tests.Corpus.State.Sample;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>Getters that give a field's whole content, however they are spelled.</summary>
public sealed class GetterSamples
{
    public Sample<Guarded> LocksAndProbes => Keeps(new Guarded(), model => model.All(), model => model.Put(3));

    public Sample<Delegated> LambdasThatAHelperCalls => Keeps(new Delegated(), model => (model.Items[0], model.Name), model => model.Put(3));

    public Sample<Attempt> GuardThatPasses => Keeps(Attempt.Of(5), attempt => (attempt.IsFailure, attempt.Value));

    public Sample<Attempt> GuardThatThrows => Keeps(Attempt.Failed("no"), attempt => (attempt.IsFailure, attempt.Error));

    public Sample<Helped> Helpers => Keeps(new Helped(), model => model.All(), model => model.Put(3));

    public Sample<Copied> Copies => Keeps(new Copied(), model => model.All(), model => model.Put(3).Put(1));

    public Sample<Copied> EmptyCopies => Keeps(new Copied(), model => model.All());

    public Sample<Late> FilledOnFirstUse => Keeps(new Late(), model => model.All(), model => model.Put(3));

    public Sample<Converted> Conversions => Keeps(new Converted(), model => model.All(), model => model.Put(3));

    public Sample<Shelf<string>> GenericBaseWithAVirtualHelper => Keeps(new Shelf<string>(), model => model.Items, model => model.Put("a"));

    public Sample<Forwarding> CollectionOfAPrivateObject => Keeps(new Forwarding(), model => model.Describe(), model => model.Items.Add(2));

    public Sample<Unmasked> ViewOfAnIgnoredProperty => Keeps(new Unmasked { Raw = { 4 } }, model => model.Items);

    public Sample<Wrapping> StoredWrappers => Keeps(new Wrapping(), model => new object[] { model.Has(2), model.Listed, model.Mapped, model.Put(5).Listed, model.Mapped }, model => model.Put(2));

    public Sample<Id> StructWithSeveralConstructors => Keeps(new Id(7), id => (id, id == new Id("7")));

    public sealed class Guarded
    {
        private static int s_hits;
        private readonly Lock _gate = new();
        private readonly ReaderWriterLockSlim _readers = new();
        private readonly List<int> _monitored = [], _locked = [], _read = [], _probed = [], _checked = [];
        private long _count;
        private string? _name;
        private bool _isClosed;

        public IReadOnlyList<int> Monitored
        {
            get
            {
                lock (_monitored)
                {
                    return _monitored.ToList();
                }
            }
        }

        public int[] Locked
        {
            get
            {
                int[] copy;
                lock (_gate)
                {
                    copy = _locked.ToArray();
                }

                return copy;
            }
        }

        public IReadOnlyList<int> Read
        {
            get
            {
                _readers.EnterReadLock();
                try
                {
                    return _read.AsReadOnly();
                }
                finally
                {
                    _readers.ExitReadLock();
                }
            }
        }

        public IEnumerable<int> Probed
        {
            get
            {
                Interlocked.Increment(ref s_hits);
                return s_hits < 0 ? _probed : _probed.AsReadOnly();
            }
        }

        public IReadOnlyList<int> Checked => _isClosed ? throw new ObjectDisposedException($"{_count}") : _checked;

        public long Count => Interlocked.Read(ref _count);

        public string? Name => Volatile.Read(ref _name);

        public void Close() => _isClosed = true;

        public void Put(int item)
        {
            new[] { _monitored, _locked, _read, _probed, _checked }.ToList().ForEach(list => list.Add(item));
            (_count, _name) = (item, "name");
        }

        public object?[] All() => [_monitored, _locked, _read, _probed, _checked, _count, _name];
    }

    public sealed class Helped
    {
        private readonly List<int> _own = [], _static = [], _extended = [], _local = [], _property = [], _checked = [];

        public IReadOnlyList<int> Own => Snapshot();

        public IReadOnlyList<int> Static => Wrap(_static);

        public IReadOnlyList<int> Extended => _extended.Frozen();

        public IReadOnlyList<int> Local
        {
            get
            {
                return Copy();

                List<int> Copy() => new(_local);
            }
        }

        public IEnumerable<int> Property => Inner;

        public IReadOnlyList<int> Checked => Sequences.NotNull(_checked);

        private List<int> Inner => _property;

        public void Put(int item) => Array.ForEach([_own, _static, _extended, _local, _property, _checked], list => list.Add(item));

        public object[] All() => [_own, _static, _extended, _local, _property, _checked];

        private static ReadOnlyCollection<T> Wrap<T>(IList<T> items) => new(items);

        private int[] Snapshot() => [.. _own];
    }

    public sealed class Copied
    {
        private readonly List<int> _looped = [], _yielded = [], _spread = [], _ranged = [], _kept = [], _sparse = [];
        private readonly HashSet<int> _set = [];
        private readonly Dictionary<string, int> _map = [];
        private readonly StringBuilder _text = new();
        private byte[] _bytes = [];
        private int[]? _snapshot;

        public List<int> Looped
        {
            get
            {
                var copy = new List<int>(_looped.Count);
                foreach (int item in _looped)
                {
                    copy.Add(item);
                }

                return copy;
            }
        }

        public IEnumerable<int> Yielded
        {
            get
            {
                foreach (int item in _yielded)
                {
                    yield return item;
                }
            }
        }

        public List<int> Spread => [.. _spread];

        public List<int> Ranged
        {
            get
            {
                List<int> copy = [];
                copy.AddRange(_ranged);
                return copy;
            }
        }

        public byte[] Bytes
        {
            get
            {
                byte[] copy = new byte[_bytes.Length];
                Array.Copy(_bytes, copy, copy.Length);
                return copy;
            }
        }

        public IReadOnlyList<int> Kept => _snapshot ??= _kept.ToArray();

        public IReadOnlyList<int> Sparse => _sparse.Count == 0 ? Array.Empty<int>() : _sparse.ToImmutableArray();

        public int[] Set => [.. _set];

        public IReadOnlyDictionary<string, int> Map => new Dictionary<string, int>(_map, StringComparer.Ordinal);

        public string Text => _text.ToString();

        public Copied Put(int item)
        {
            Array.ForEach([_looped, _yielded, _spread, _ranged, _kept, _sparse], list => list.Add(item));
            _set.Add(item);
            _text.Append(item);
            (_map[$"{item}"], _bytes, _snapshot) = (item, [.. _bytes, (byte)item], null);
            return this;
        }

        public object[] All() => [_looped, _yielded, _spread, _ranged, _kept, _sparse, _set, _map, _text, _bytes, Kept];
    }

    public sealed class Late
    {
        private List<int>? _helped, _exchanged, _ensured;
        private Guid? _id;

        public List<int> Helped => Ensure(ref _helped);

        public List<int> Exchanged
        {
            get
            {
                if (_exchanged is null)
                {
                    Interlocked.CompareExchange(ref _exchanged, [], null);
                }

                return _exchanged;
            }
        }

        public List<int> Ensured => LazyInitializer.EnsureInitialized(ref _ensured, () => []);

        public Guid? Key => _id ??= Guid.NewGuid();

        public void Put(int item) => Array.ForEach([Helped, Exchanged, Ensured], list => list.Add(item));

        public object?[] All() => [_helped, _exchanged, _ensured, _id];

        private static List<int> Ensure(ref List<int>? list) => list ??= [];
    }

    public sealed class Converted
    {
        private int _day;
        private ImmutableArray<int> _frozen;
        private int[]? _optional;

        public DayOfWeek Day => (DayOfWeek)_day;

        public ImmutableArray<int> Frozen => _frozen.IsDefault ? ImmutableArray<int>.Empty : _frozen;

        public IReadOnlyList<int> Optional => _optional is { } items ? items : [];

        public void Put(int item) => (_day, _frozen, _optional) = (item, [item], [item]);

        public object?[] All() => [_day, _frozen, _optional];
    }

    public abstract class Store<T>
    {
        public IReadOnlyList<T> Items => Source().AsReadOnly();

        protected abstract List<T> Source();
    }

    public sealed class Shelf<T> : Store<T>
    {
        private readonly List<T> _items = [];

        public void Put(T item) => _items.Add(item);

        protected override List<T> Source() => _items;
    }

    public sealed class Forwarding
    {
        private readonly Inner _inner = new();

        public List<int> Items => _inner.Items;

        public int Count => _inner.Items.Count;

        public string Describe() => string.Join(' ', _inner.Items);

        private sealed class Inner
        {
            public List<int> Items { get; } = [];
        }
    }

    public sealed class Unmasked
    {
        [JsonIgnore]
        public List<int> Raw { get; } = [];

        public IReadOnlyList<int> Items => Raw;
    }

    public sealed class Wrapping
    {
        private readonly List<int> _list = [];
        private readonly Dictionary<int, int> _map = [];

        public Wrapping() => (Listed, Mapped) = (_list.AsReadOnly(), new ReadOnlyDictionary<int, int>(_map));

        public IReadOnlyList<int> Listed { get; }

        public IReadOnlyDictionary<int, int> Mapped { get; }

        public bool Has(int item) => _list.Contains(item) && _map.ContainsKey(item);

        public Wrapping Put(int item)
        {
            _list.Add(_map[item] = item);
            return this;
        }
    }

    public readonly record struct Id
    {
        private readonly int _number;

        public Id(int number) => _number = number;

        public Id(string text) => _number = text[0] - '0';

        public int Number => Get(in this);

        private static int Get(in Id id) => id._number;
    }

    public sealed class Delegated
    {
        private readonly Lock _gate = new();
        private readonly List<int> _items = [];
        private string? _name;

        public IReadOnlyList<int> Items => Locked(() => _items.ToArray());

        public string? Name => Twice(() => _name);

        public void Put(int item)
        {
            _items.Add(item);
            _name = $"#{item}";
        }

        private T Twice<T>(Func<T> read) => Locked(read);

        private T Locked<T>(Func<T> read)
        {
            lock (_gate)
            {
                return read();
            }
        }
    }

    public readonly struct Attempt
    {
        private readonly int _value;
        private readonly string? _error;

        private Attempt(bool isFailure, int value, string? error) => (IsFailure, _value, _error) = (isFailure, value, error);

        public bool IsFailure { get; }

        public int Value => IsFailure ? throw new InvalidOperationException() : _value;

        public string? Error
        {
            get
            {
                if (!IsFailure)
                {
                    Refuse();
                }

                return _error;
            }
        }

        public static Attempt Of(int value) => new(false, value, null);

        public static Attempt Failed(string error) => new(true, 0, error);

        private static void Refuse() => throw new InvalidOperationException();
    }
}

internal static class Sequences
{
    public static IReadOnlyList<T> Frozen<T>(this IEnumerable<T> items) => items.ToImmutableList();

    public static T NotNull<T>(T? value) => value ?? throw new ArgumentNullException(nameof(value));
}
