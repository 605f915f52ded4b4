using System.Text;
using static Binaron.Serializer.Tests.Corpus.State.Sample;
using Tunable = Binaron.Serializer.Tests.Corpus.State.NotDataSamples.Tunable;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>State that reading cannot bring back. The reader notices if a member depends on it, and otherwise the writer does.</summary>
public sealed class LossSamples
{
    public interface IRanked
    {
        int Rank { get; }
    }

    public Sample<Money> ScaledField => NotRead(Money.Of(1234), "_cents");

    public Sample<Money> ScaledFieldThatIsZero => Keeps(Money.Of(0), money => money.Amount);

    public Sample<Answer> FailureThatWouldReadAsSuccess => NotRead(Answer.Denied(), "_errors");

    public Sample<Answer> Success => Keeps(Answer.Of("yes"), answer => (answer.IsError, answer.Value));

    public Sample<Checked> FlagThatAGetterChecks => NotRead(Checked.Of(7), "_isMade");

    public Sample<Door> StateObject => NotRead(new Door(), "_state", model => model.Shut());

    public Sample<Door> StateObjectAsItStarts => Keeps(new Door(), model => model.Status);

    public Sample<Visited> BehindACallback => NotWritten(new Visited(), "_count", model => model.Add());

    public Sample<Filtered> Filter => NotRead(new Filtered(), "_items", model => model.Put(2));

    public Sample<Filtered> FilterInALoop => NotRead(new Filtered(), "_odd", model => model.Put(1));

    public Sample<Nicknamed> StandIn => NotRead(new Nicknamed(), "_nickname", model => model.Call("Al"));

    public Sample<Nicknamed> StandInThatIsShown => Keeps(new Nicknamed(), model => model.Nickname);

    public Sample<Cached> CacheOfLostState => NotRead(new Cached(), "_units", model => model.Add(2));

    public Sample<Keyed> KeysOfADictionary => NotRead(new Keyed(), "_map", model => model.Put("a"));

    public Sample<Deaf> SetterThatDoesNothing => NotRead(new Deaf(), "_id", model => model.Assign(3));

    public Sample<Signed> MemberThatShowsTooLittle => NotWritten(new Signed(), "_balance", model => model.Add(5));

    public Sample<Signed> MemberThatShowsEnough => NotRead(new Signed(), "_balance", model => model.Add(-5));

    public Sample<Line> BehindAMethod => NotWritten(new Line(), "_units", model => model.Add(3));

    public Sample<Line> BehindAnInterface => NotWritten(new Line(), "_rank", model => model.Promote());

    public Sample<Line> BehindAnIndexer => NotWritten(new Line(), "_cells", model => model["a"] = 1);

    public Sample<Line> BehindAnOutParameter => NotWritten(new Line(), "_note", model => model.Note("n"));

    public Sample<Line> BehindAnIterator => NotWritten(new Line(), "_steps", model => model.Step(1));

    public Sample<Line> BehindALambda => NotWritten(new Line(), "_floor", model => model.Raise(1));

    public Sample<Line> BehindAnAsynchronousMethod => NotWritten(new Line(), "_pending", model => model.Defer(1));

    public Sample<Line> InAPrivateObject => NotWritten(new Line(), "_log", model => model.Log("l"));

    public Sample<Line> InAListThatIsHandedOut => NotWritten(new Line(), "_handed", model => model.GetHanded().Add(1));

    public Sample<Line> InACounter => NotWritten(new Line(), "_next", model => model.Next());

    public Sample<Line> InALatch => NotWritten(new Line(), "_isClosed", model => model.TryClose());

    public Sample<Line> InATableOfLists => NotWritten(new Line(), "_groups", model => model.Group("a").Add(1));

    public Sample<Line> InAPrivateProperty => NotWritten(new Line(), "Pin", model => model.SetPin(1));

    public Sample<Line> NothingSetYet => Keeps(new Line { Id = 1 }, model => (model.Id, model.GetUnits()));

    public Sample<Key> BehindARecordsEquality => NotWritten(Key.Of(1, 2), "_serial");

    public Sample<Bare> BehindAStructsEquality => NotWritten(Bare.Of(2), "_serial");

    public Sample<Cents> InACapturedParameter => NotWritten(new Cents(77), "amount");

    public Sample<Token> BehindAnOperator => NotWritten(Token.Builder.Build("t"), "_text");

    public Sample<Created> MadeByChance => NotWritten(new Created(), "_id");

    public Sample<Discounted> ChangedAfterTheSetter => NotWritten(new Discounted { Price = 10 }, "_final", model => model.Discount(2));

    public Sample<Discounted> AsTheSetterLeftIt => Keeps(new Discounted { Price = 10 }, model => model.Final());

    public Sample<Card> BehindAMask => NotWritten(new Card("4242 secret"), "_number");

    public Sample<Login> BehindASetterWithoutAGetter => NotWritten(new Login { Password = "p" }, "_hash");

    public Sample<Mapped> ComputedByAConstructorThatIsNotUsed => NotWritten(new Mapped("a"), "_upper");

    public Sample<Either<IRanked>> InATypeParameterThatIsAnInterface => NotWritten(Either<IRanked>.Of(new Line()), "_value");

    public Sample<Tunable> ZeroInPlaceOfAConstant => NotWritten(new Tunable(), "_retries", model => model.Tune(retries: 0));

    public Sample<Tunable> OtherFraction => NotWritten(new Tunable(), "_ratio", model => model.Tune(ratio: 1));

    public Sample<Tunable> OtherText => NotWritten(new Tunable(), "_mode", model => model.Tune(mode: ""));

    public Sample<Tunable> OtherStruct => NotWritten(new Tunable(), "_wait", model => model.Tune(wait: 0));

    public Sample<Tunable> OtherEnum => NotWritten(new Tunable(), "_day", model => model.Tune(day: DayOfWeek.Sunday));

    public Sample<Tunable> ZeroInPlaceOfNull => NotWritten(new Tunable(), "_limit", model => model.Tune(limit: 0));

    public Sample<Tunable> EmptiedCollection => NotWritten(new Tunable(), "_roles", model => model.Revoke("guest"));

    public Sample<Packed> BitThatNoSetterSets => NotRead(new Packed { IsOpen = true }, "_bits", model => model.Archive());

    public Sample<Packed> BitThatOnlyAMethodShows => NotWritten(new Packed(), "_bits", model => model.Lock());

    public Sample<Packed> BitsThatSettersSet => Keeps(new Packed { IsOpen = true }, model => (model.IsOpen, model.IsLocked()));

    public Sample<Open> EntryThatIsNoProperty => NotWritten(new Open("a"), "_values", model => model.Put("other", "b"));

    public Sample<Open> EntriesThatAreProperties => Keeps(new Open("a"), model => (model.Id, model.Retries(), model.Get("Name")), model => model.Put("Name", "b"));

    public Sample<Open> OptionalArgumentWithoutAMember => NotWritten(new Open("a", 0), "_retries");

    public Sample<Aging> ClockAndAFieldThatIsSet => NotWritten(new Aging(), "_since", model => model.Start());

    public Sample<Aging> ClockAndAFieldThatIsNotSet => Keeps(new Aging(), model => model.Age > TimeSpan.Zero);

    public sealed class Packed
    {
        private int _bits;

        public bool IsOpen { get => (_bits & 1) != 0; set => _bits = value ? _bits | 1 : _bits & ~1; }

        public bool IsArchived => (_bits & 2) != 0;

        public void Archive() => _bits |= 2;

        public void Lock() => _bits |= 4;

        public bool IsLocked() => (_bits & 4) != 0;
    }

    public sealed class Open
    {
        private readonly Dictionary<string, string?> _values = [];
        private readonly int _retries;

        public Open(string id, int retries = 3) => (Id, _retries) = (Sequences.NotNull(id), retries);

        public string Id { get; }

        public string? Name { get => Get(nameof(Name)); set => Put(nameof(Name), value); }

        public string? Title { get => Get(nameof(Title)); set => Put(nameof(Title), value); }

        public void Put(string key, string? value) => _values[key] = value;

        public string? Get(string key) => _values.GetValueOrDefault(key);

        public int Retries() => _retries;
    }

    public sealed class Aging
    {
        private DateTime _since;

        public TimeSpan Age => DateTime.UtcNow - _since;

        public void Start() => _since = DateTime.UtcNow;
    }

    public sealed class Money
    {
        private long _cents;

        private Money()
        {
        }

        public decimal Amount => _cents / 100m;

        public static Money Of(long cents) => new() { _cents = cents };

        public override string ToString() => $"{_cents}c";
    }

    public readonly struct Answer
    {
        private readonly List<string>? _errors;

        private Answer(List<string>? errors, string? value) => (_errors, Value) = (errors, value);

        public bool IsError => _errors is not null;

        public List<string> Errors => IsError ? _errors! : ["no error"];

        public string? Value { get; }

        public static Answer Denied() => new(["denied"], null);

        public static Answer Of(string value) => new(null, value);
    }

    public sealed class Filtered
    {
        private readonly List<int> _items = [], _odd = [];

        public IEnumerable<int> Even => _items.Where(item => item % 2 == 0);

        public List<int> Odd
        {
            get
            {
                List<int> odd = [];
                foreach (int item in _odd)
                {
                    if (item % 2 == 1)
                    {
                        odd.Add(item);
                    }
                }

                return odd;
            }
        }

        public void Put(int item)
        {
            _items.Add(item);
            _odd.Add(item);
        }
    }

    public sealed class Nicknamed
    {
        private string? _nickname;

        public string Nickname => _nickname ?? "none";

        public void Call(string nickname) => _nickname = nickname;
    }

    public sealed class Cached
    {
        private int _units;
        private string? _label;

        public string Label => _label ??= $"{_units} units";

        public void Add(int units) => (_units, _label) = (_units + units, null);
    }

    public sealed class Keyed
    {
        private readonly Dictionary<string, int> _map = [];

        public IEnumerable<string> Names => _map.Keys;

        public void Put(string name) => _map[name] = 1;
    }

    public sealed class Deaf
    {
        private int _id;

        public int Id
        {
            get => _id;
            set => _ = value;
        }

        public void Assign(int id) => _id = id;
    }

    public sealed class Signed
    {
        private int _balance;

        public bool IsOverdrawn => _balance < 0;

        public void Add(int amount) => _balance += amount;

        public override string ToString() => $"{_balance}";
    }

    public sealed class Line : IRanked
    {
        private readonly Dictionary<string, int> _cells = [];
        private readonly Dictionary<string, List<int>> _groups = [];
        private readonly List<int> _steps = [], _handed = [];
        private readonly StringBuilder _log = new();
        private int _units, _rank, _floor, _pending, _next;
        private string? _note;
        private bool _isClosed;

        public int Id { get; set; }

        int IRanked.Rank => _rank;

        private int Pin { get; set; }

        public int this[string name] { get => _cells[name]; set => _cells[name] = value; }

        public void Add(int units) => _units += units;

        public int GetUnits() => _units;

        public void Promote() => _rank++;

        public void Note(string note) => _note = note;

        public void ReadNote(out string? note) => note = _note;

        public void Step(int step) => _steps.Add(step);

        public IEnumerable<int> Walk()
        {
            foreach (int step in _steps)
            {
                yield return step + 1;
            }
        }

        public void Raise(int floor) => _floor = floor;

        public bool AnyAbove(int[] numbers, int margin) => numbers.Any(number => number > _floor + margin);

        public void Defer(int pending) => _pending = pending;

        public async Task<int> PendingAsync()
        {
            await Task.Yield();
            return _pending;
        }

        public void Log(string text) => _log.Append(text).Append(';');

        public string Dump() => _log.ToString();

        public List<int> GetHanded() => _handed;

        public int Next() => ++_next;

        public bool TryClose()
        {
            if (_isClosed)
            {
                return false;
            }

            return _isClosed = true;
        }

        public List<int> Group(string name)
        {
            if (!_groups.TryGetValue(name, out List<int>? group))
            {
                _groups[name] = group = [];
            }

            return group;
        }

        public void SetPin(int pin) => Pin = pin;

        public bool Opens(int pin) => Pin == pin;
    }

#pragma warning disable CS0414 // Only equality looks at the field.
    public record struct Key(int Stamp)
    {
        private int _serial;

        public static Key Of(int stamp, int serial) => new(stamp) { _serial = serial };
    }

    public struct Bare
    {
        private int _serial;

        public int Id { get; set; }

        public static Bare Of(int serial) => new() { _serial = serial };
    }
#pragma warning restore CS0414

    public readonly struct Cents(long amount)
    {
        public override string ToString() => amount + "c";
    }

    public sealed class Token
    {
        private string? _text;

        public static implicit operator string?(Token token) => token._text;

        public static class Builder
        {
            public static Token Build(string text) => new() { _text = text };
        }
    }

    public sealed class Created
    {
        private readonly Guid _id = Guid.NewGuid();

        public override string ToString() => $"{_id}";
    }

    public sealed class Discounted
    {
        private int _final;

        public int Price { get; set => field = _final = value; }

        public void Discount(int amount) => _final -= amount;

        public int Final() => _final;
    }

    public sealed class Card(string number)
    {
        private readonly string _number = number;

        public string Number => _number[..4] + "****";

        public bool Is(string other) => _number == other;
    }

    public sealed class Login
    {
        private int _hash;

        public string Password { set => _hash = value.Length; }

        public bool Accepts(string password) => _hash == password.Length;
    }

    public sealed class Mapped
    {
        private readonly string? _upper;

        public Mapped(string name) => (Name, _upper) = (name, name.ToUpperInvariant());

        private Mapped()
        {
        }

        public string? Name { get; private set; }

        public override string? ToString() => _upper;
    }

    public sealed class Either<T>
    {
        private T? _value;

        public static Either<T> Of(T value) => new() { _value = value };

        public TResult Match<TResult>(Func<T?, TResult> some) => some(_value);
    }

    public sealed class Checked
    {
        private bool _isMade;
        private int _number;

        public int Number => _isMade ? _number : throw new InvalidOperationException();

        public static Checked Of(int number) => new() { _isMade = true, _number = number };
    }

    public sealed class Door
    {
        private IState _state = new Opened();

        private interface IState
        {
            string Name { get; }
        }

        public string Status => _state.Name;

        public void Shut() => _state = _state is Opened ? new Closed() : _state;

        private sealed class Opened : IState
        {
            public string Name => "open";
        }

        private sealed class Closed : IState
        {
            public string Name => "shut";
        }
    }

    public sealed class Visited
    {
        private int _count;

        public void Add() => _count++;

        public void Visit(Action<int> visitor) => visitor(_count);
    }
}
