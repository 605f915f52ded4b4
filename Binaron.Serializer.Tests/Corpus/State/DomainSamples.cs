using static Binaron.Serializer.Tests.Corpus.State.Sample;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>State that domain models keep in less plain places: in a type, a closure, an identity or a refusal.</summary>
public sealed class DomainSamples
{
    public interface IMeans;

    public Sample<Reply> GuardOverAutoProperties => Keeps(new Reply { Error = "e" }, model => model.Error);

    public Sample<Reply> GuardOverAutoPropertiesThatPasses => Keeps(new Reply { Raw = 3 }, model => (model.Value, model.Twice));

    public Sample<Bill> SmartEnumThatAGetterCompares => Keeps(new Bill { Stage = Stage.Paid }, model => (model.IsPaid, model.Label));

    public Sample<Bill> CopyOfASmartEnum => Keeps(new Bill { Stage = new(2) }, model => (model.IsPaid, model.Label));

    public Sample<Mark> SmartEnumInAStruct => Keeps(new Mark(Stage.Paid), model => model.IsPaid);

    public Sample<Guest> NullObject => NotRead(Guest.Nobody, "IsNobody");

    public Sample<Guest> OtherThanTheNullObject => Keeps(new Guest { Name = "a" }, model => model.IsNobody);

    public Sample<Promise> InAClosure => NotRead(Promise.Of(5), "_value");

    public Sample<Promise> ClosureAsItStarts => Keeps(new Promise(), model => model.Value);

    public Sample<Payment> InAnAbstractRecord => NotWritten(new Payment(), "_price", model => model.Charge(new Flat(3)));

    public Sample<Payment> InTheKindOfAnObject => NotRead(new Payment(), "_means", model => model.Choose(new Cash()));

    public Sample<Decorated> ServiceThatIsWrapped => Keeps(new Decorated(new Cash()) { Id = 1 }, model => model.Id);

    public Sample<Shipment> OnlyMakesAMethodThrow => NotWritten(new Shipment(), "_isCancelled", model => model.Cancel());

    public Sample<Careful> FrozenBusyDisposedOrVersioned => Keeps(new Careful { Name = "a" }, model => (model.Name, model.Items), model =>
    {
        model.Add(1);
        model.Subscribe(_ => { });
        model.Freeze();
        model.Dispose();
    });

    public Sample<Member> BehindAnExtensionMethod => NotWritten(new Member(), "Points", model => model.Earn(4));

    public Sample<Journal> BesideAForwardedCollection => NotWritten(new Journal(), "_book", model => model.Add(3));

    public Sample<Journal> ForwardedCollectionAlone => Keeps(new Journal(), model => model.Entries, model => model.Entries.Add(3));

    public Sample<Slider> SetterThatClampsToALaterMember => Keeps(new Slider { Most = 200, Value = 150 }, model => model.Value);

    public sealed class Reply
    {
        public int Raw { get; init; }

        public string? Error { get; init; }

        public int Value => Error is null ? Raw : throw new InvalidOperationException(Error);

        public int Twice => 2 * Value;
    }

    public sealed class Stage(int id)
    {
        public static Stage Open { get; } = new(1);

        public static Stage Paid { get; } = new(2);

        public int Id { get; } = id;
    }

    public sealed class Bill
    {
        public Stage Stage { get; set; } = Stage.Open;

        public string Label => ReferenceEquals(Stage, Stage.Open) ? "open" : "other";

        public bool IsPaid => Stage == Stage.Paid;
    }

    public readonly record struct Mark(Stage Stage)
    {
        public bool IsPaid => Stage == Stage.Paid;
    }

    public sealed class Guest
    {
        public static readonly Guest Nobody = new();

        public string? Name { get; init; }

        public bool IsNobody => ReferenceEquals(this, Nobody);
    }

    public sealed class Promise
    {
        private Func<int> _value = () => 0;

        public int Value => _value();

        public static Promise Of(int value) => new() { _value = () => value };
    }

    public abstract record Price;

    public sealed record Flat(int Amount) : Price;

    public sealed class Cash : IMeans;

    public sealed class Payment
    {
        private Price? _price;
        private IMeans? _means;

        public bool IsCash => _means is Cash;

        public void Charge(Price price) => _price = price;

        public void Choose(IMeans means) => _means = means;

        public override string ToString() => $"{_price}";
    }

    public sealed class Decorated
    {
        private readonly Func<string?>? _name;

        public Decorated(IMeans means) => _name = () => means.ToString();

        private Decorated()
        {
        }

        public int Id { get; set; }

        public string? Describe() => _name?.Invoke();
    }

    public sealed class Shipment
    {
        private bool _isCancelled;

        public bool IsSent { get; private set; }

        public void Cancel() => _isCancelled = true;

        public void Send() => IsSent = _isCancelled ? throw new InvalidOperationException() : true;
    }

    public sealed class Careful : IDisposable
    {
        private readonly List<int> _items = [];
        private readonly List<Action<int>> _subscribers = [];
        private bool _isFrozen, _isBusy, _isDisposed;
        private int _version;

        public string? Name { get; set => field = _isFrozen ? throw new InvalidOperationException() : value; }

        public IReadOnlyList<int> Items => _items;

        public void Add(int item)
        {
            if (_isFrozen || _isBusy || _isDisposed)
            {
                throw new InvalidOperationException();
            }

            _isBusy = true;
            _items.Add(item);
            _version++;
            _isBusy = false;
        }

        public IEnumerable<int> Walk()
        {
            int version = _version;
            foreach (int item in _items)
            {
                yield return version == _version ? item : throw new InvalidOperationException();
            }
        }

        public int Subscribe(Action<int> subscriber)
        {
            _subscribers.Add(subscriber);
            return _subscribers.Count;
        }

        public void Freeze() => _isFrozen = true;

        public void Dispose() => _isDisposed = true;
    }

    public sealed class Member
    {
        public int Id { get; set; }

        internal int Points { get; private set; }

        public void Earn(int points) => Points += points;
    }

    public sealed class Journal
    {
        private readonly Book _book = new();

        public List<int> Entries => _book.Entries;

        public void Add(int entry)
        {
            _book.Entries.Add(entry);
            _book.Revision++;
        }

        public int GetRevision() => _book.Revision;

        private sealed class Book
        {
            public List<int> Entries { get; } = [];

            public int Revision { get; set; }
        }
    }

    public sealed class Slider
    {
        public int Value { get; set => field = Math.Min(value, Most); }

        public int Most { get; set; } = 100;
    }
}

public static class MemberExtensions
{
    public static bool IsGold(this DomainSamples.Member member) => member.Points > 3;
}
