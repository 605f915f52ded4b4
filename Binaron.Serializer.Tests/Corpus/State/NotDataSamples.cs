using System.Collections.Concurrent;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;
using static Binaron.Serializer.Tests.Corpus.State.Sample;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>Private state that is not data. None of these needs an attribute to be accepted.</summary>
public sealed class NotDataSamples
{
    public Sample<Screen> ViewModel => Keeps(new Screen { Title = "a", Size = 2 }, model => (model.Title, model.Heading), model =>
    {
        model.PropertyChanged += (_, _) => { };
        model.Save();
    });

    public Sample<Stamped> SettersThatStampOtherMembers => Keeps(new Stamped { Name = "a" }, model => (model.Name, model.IsDirty, model.Version), model =>
    {
        model.Name = "b";
        model.Accept();
    });

    public Sample<Name> CachedTextAndHash => Keeps(new Name("A", "B"), model => (model.Full, model.GetHashCode(), model.Initials(), model.Length), model => _ = (model.GetHashCode(), model.Initials()));

    public Sample<Ledger> CachesThatAreInvalidated => Keeps(new Ledger(), model => (model.Total, model.Largest(), model.Find(2), model.Scaled(3)), model =>
    {
        model.Add(2);
        _ = (model.Total, model.Largest(), model.Find(2), model.Scaled(3));
    });

    public Sample<Folded> ComputedBySettersAndKeptInStep => Keeps(new Folded { Name = "a" }, model => model.Matches("B"), model => model.Rename("b"));

    public Sample<Basket> ComputedByTheConstructorAndKeptInStep => Keeps(new Basket([1]), model => model.Sum(), model => model.Add(2));

    public Sample<Indexed> ComputedByACallback => Keeps(new Indexed { Words = ["a"] }, model => model.Has("a"), model => model.Rebuild());

    public Sample<Aggregate> DomainEventsBehindAnIgnoredMember => Keeps(new Aggregate(), model => model.Total, model => model.Add(2));

    public Sample<Serviced> Services => Keeps(new Serviced { Due = DateTimeOffset.UnixEpoch }, model => (model.Due, model.Label(), model.IsLate));

    public Sample<Settled> Constants => Keeps(new Settled(1) { Text = "a b" }, model => (model.Describe(), model.Masked, model.Deadline));

    public Sample<Tunable> StillAtItsInitialValues => Keeps(new Tunable(), model => model.ToString());

    public Sample<Scaled> SetterAndGetterThatUndoEachOther => Keeps(new Scaled { Amount = 1.5m, IsOpen = true }, model => model.ToString(), model => model.Add(5));

    public Sample<Priced> ConstructorAndGetterThatUndoEachOther => Keeps(new Priced(1.25m), model => model.ToString());

    public Sample<Bagged> PropertiesInADictionary => Keeps(new Bagged { Name = "a", Age = 3 }, model => model.ToString());

    public Sample<Quiet> StateThatNothingShows => Keeps(new Quiet { Id = 1 }, model => model.Clone().Id, model => model.Note("secret"));

    public Sample<Derived> Records => Keeps(new Derived(1, "a"), model => (model, model.Upper, model == new Derived(1, "a")));

    public Sample<LeftOut> LeftOutOnPurpose => Keeps(new LeftOut { Id = 1, Password = "p" }, model => model.Id, model => model.Count());

    public Sample<Included> CarriedOnPurpose => Keeps(new Included(), model => (model.Amount, model.ToString()), model => model.Add(150));

    public Sample<Entity> EntityWithEquality => Keeps(new Entity(4, "a"), model => (model.Id, model.Name, model.GetHashCode(), model.Tags.Count), model => _ = model.GetHashCode());

    public Sample<Sorting> LazyOfALaterMember => Keeps(new Sorting { Items = [2, 1] }, model => model.Sorted);

    public sealed class Sorting
    {
        private readonly Lazy<IReadOnlyList<int>> _sorted;

        public Sorting() => _sorted = new(() => [.. Items.Order()]);

        public IReadOnlyList<int> Sorted => _sorted.Value;

        public List<int> Items { get; init; } = [];
    }

    public abstract class Observable : INotifyPropertyChanged
    {
        private readonly HashSet<string> _changed = [];

        public event PropertyChangedEventHandler? PropertyChanged;

        public bool HasChanges => _changed.Count > 0;

        public bool Save()
        {
            bool hadChanges = HasChanges;
            _changed.Clear();
            return hadChanges;
        }

        protected void Set<T>(ref T field, T value, [CallerMemberName] string name = "")
        {
            if (!EqualityComparer<T>.Default.Equals(field, value))
            {
                field = value;
                _changed.Add(name);
                PropertyChanged?.Invoke(this, new(name));
            }
        }
    }

    public sealed class Screen : Observable
    {
        private string? _title;

        public string? Title { get => _title; set => Set(ref _title, value); }

        public int Size { get; set => Set(ref field, value); }

        public string Heading => $"{_title} ({Size})";
    }

    public sealed class Stamped
    {
        private bool _isDirty;
        private int _edits;

        public bool IsDirty => _isDirty;

        public int Version { get; private set; }

        public string? Name
        {
            get;
            set
            {
                (field, _isDirty) = (value, true);
                Version++;
                _edits++;
            }
        }

        public void Accept() => _isDirty = false;

        public bool WasEdited() => _edits > 0;
    }

    public sealed class Name(string first, string last)
    {
        private readonly Lazy<int> _length = new(() => first.Length + last.Length);
        private string? _full, _initials;
        private int _hash;

        public string First { get; } = first;

        public string Last { get; } = last;

        public string Full => _full ??= $"{First} {Last}";

        public int Length => _length.Value;

        public string Initials() => _initials = _initials ?? First[..1] + Last[..1];

        public override bool Equals(object? obj) => obj is Name other && other.Full == Full;

        public override int GetHashCode()
        {
            int hash = _hash;
            if (hash == 0)
            {
                hash = 17;
                hash = (hash * 31) + First.Length;
                _hash = hash;
            }

            return hash;
        }
    }

    public sealed class Ledger
    {
        private readonly List<int> _entries = [];
        private readonly Dictionary<int, int> _scaled = [];
        private readonly ConcurrentDictionary<int, string> _labels = [];
        private Dictionary<int, int>? _index;
        private int? _total;
        private int _largest;
        private bool _isStale = true;

        public IReadOnlyList<int> Entries => _entries;

        public int Total => _total ??= _entries.Sum();

        public void Add(int entry)
        {
            _entries.Add(entry);
            _scaled.Clear();
            (_total, _index, _isStale) = (null, null, true);
        }

        public int Largest()
        {
            if (_isStale)
            {
                (_largest, _isStale) = (_entries.Max(), false);
            }

            return _largest;
        }

        public int Find(int entry)
        {
            if (_index is null)
            {
                _index = [];
                for (int i = 0; i < _entries.Count; i++)
                {
                    _index[_entries[i]] = i;
                }
            }

            return _index[entry];
        }

        public string Scaled(int factor)
        {
            if (!_scaled.TryGetValue(factor, out int scaled))
            {
                _scaled[factor] = scaled = Total * factor;
            }

            return _labels.GetOrAdd(scaled, number => $"#{number}");
        }
    }

    public sealed class Folded
    {
        private string _name = "", _upper = "";

        public string Name { get => _name; set => (_name, _upper) = (value, value.ToUpperInvariant()); }

        public void Rename(string name) => (_name, _upper) = (name, name.ToUpperInvariant());

        public bool Matches(string upper) => _upper == upper;
    }

    public sealed class Basket(List<int> items)
    {
        private int _sum = items.Sum();

        public List<int> Items { get; } = items;

        public void Add(int item)
        {
            Items.Add(item);
            _sum += item;
        }

        public int Sum() => _sum;
    }

    public sealed class Indexed
    {
        private HashSet<string> _index = [];

        public List<string> Words { get; set; } = [];

        public void Rebuild() => _index = [.. Words];

        public bool Has(string word) => _index.Contains(word);

        [OnDeserialized]
        private void Read(StreamingContext context) => Rebuild();
    }

    public abstract class Root
    {
        private readonly List<object> _events = [];

        [JsonIgnore]
        public IReadOnlyCollection<object> Events => _events.AsReadOnly();

        public object[] TakeEvents() => [.. _events];

        protected void Raise(object happening) => _events.Add(happening);
    }

    public sealed class Aggregate : Root
    {
        private readonly object _gate = new();

        public int Total { get; private set; }

        public int Add(int amount)
        {
            lock (_gate)
            {
                Raise(amount);
                return Total += amount;
            }
        }
    }

    public sealed class Serviced
    {
        private readonly TimeProvider _clock = TimeProvider.System;
        private readonly Func<DateTimeOffset, string> _format = due => $"{due.Year}";
        private readonly SemaphoreSlim _turn = new(1);

        public DateTimeOffset Due { get; set; }

        public TimeSpan Left => Due - _clock.GetUtcNow();

        public bool IsLate => Due < DateTimeOffset.UtcNow;

        public string Label() => _turn.Wait(0) || true ? _format(Due) : "";
    }

    public sealed class Settled
    {
        private readonly string _number = "4242 secret";
        private readonly TimeSpan _grace = TimeSpan.FromDays(2);
        private readonly char[] _separators = [' ', ','];
        private readonly Dictionary<string, int> _weights = new() { ["a"] = 2 };
        private readonly decimal _rate = 1.5m;

        public Settled()
        {
        }

        public Settled(int id) => Id = id;

        public int Id { get; set; }

        public string Text { get; set; } = "";

        public string Masked => _number[..4];

        public DateTime Deadline => DateTime.UnixEpoch + _grace;

        public string Describe() => $"{_weights[Text.Split(_separators)[0]] * _rate} {_grace}";
    }

    public sealed class Tunable
    {
        private readonly List<int> _notes = [];
        private readonly List<string> _roles = ["guest"];
        private int _retries = 3;
        private double _ratio = 0.5;
        private string _mode = "fast";
        private TimeSpan _wait = TimeSpan.FromSeconds(1);
        private DayOfWeek _day = DayOfWeek.Friday;
        private Guid _owner;
        private int? _limit;

        public int Id { get; set; }

        public void Tune(int retries = 3, double ratio = 0.5, string mode = "fast", int wait = 1, DayOfWeek day = DayOfWeek.Friday, Guid owner = default, int? limit = null) =>
            (_retries, _ratio, _mode, _wait, _day, _owner, _limit) = (retries, ratio, mode, TimeSpan.FromSeconds(wait), day, owner, limit);

        public void Note(int note) => _notes.Add(note);

        public bool Revoke(string role) => _roles.Remove(role);

        public override string ToString() => $"{_retries} {_ratio} {_mode} {_wait} {_day} {_owner} {_limit} {_notes.Count} {_roles.Count}";
    }

    public sealed class Scaled
    {
        private long _cents;
        private int _flags;

        public decimal Amount { get => _cents / 100m; set => _cents = (long)(value * 100); }

        public bool IsOpen { get => (_flags & 1) != 0; set => _flags = value ? _flags | 1 : _flags & ~1; }

        public void Add(long cents) => _cents += cents;

        public override string ToString() => $"{_cents} {_flags}";
    }

    public readonly struct Priced(decimal amount)
    {
        private readonly long _cents = (long)(amount * 100);

        public decimal Amount => _cents / 100m;

        public override string ToString() => $"{_cents}";
    }

    public sealed class Bagged
    {
        private readonly Dictionary<string, object?> _values = [];

        public string? Name { get => Get<string>(); set => _values[nameof(Name)] = value; }

        public int Age { get => Get<int>(); set => _values[nameof(Age)] = value; }

        public override string ToString() => string.Join(' ', _values);

        private T? Get<T>([CallerMemberName] string name = "") => _values.TryGetValue(name, out object? value) ? (T?)value : default;
    }

    public sealed class Quiet
    {
        private string? _note;

        public int Id { get; set; }

        public void Note(string note) => _note = note;

        public Quiet Clone() => new() { Id = Id, _note = _note };

        public int Checked() => Id < 0 ? throw new InvalidOperationException(_note) : Id;
    }

    public record Base(int Id);

    public sealed record Derived(int Id, string Text) : Base(Id)
    {
        private readonly string _upper = Text.ToUpperInvariant();

        public string Upper => _upper + "!";
    }

    public sealed class LeftOut
    {
        [IgnoreDataMember]
        private int _calls;

        public int Id { get; set; }

        [JsonIgnore]
        public string? Password { get; set; }

        public bool HasPassword => Password is not null;

        public int Twice => 2 * _calls;

        public int Count() => ++_calls;
    }

    public sealed class Included
    {
        [JsonInclude]
        private long _cents;

        public decimal Amount => _cents / 100m;

        public void Add(long cents) => _cents += cents;

        public override string ToString() => $"{_cents}";
    }

    public sealed class Entity
    {
        private readonly List<string> _tags = [];
        private int? _requestedHash;

        public Entity(int id, string name)
        {
            (Id, Name) = (id, name);
            _tags.Add(name);
        }

        private Entity()
        {
        }

        public int Id { get; private set; }

        public string? Name { get; private set; }

        public IReadOnlyCollection<string> Tags => _tags.AsReadOnly();

        public override bool Equals(object? obj) => obj is Entity other && other.Id == Id;

        public override int GetHashCode()
        {
            if (Id == 0)
            {
                return base.GetHashCode();
            }

            if (!_requestedHash.HasValue)
            {
                _requestedHash = Id.GetHashCode() ^ 31;
            }

            return _requestedHash.Value;
        }
    }
}
