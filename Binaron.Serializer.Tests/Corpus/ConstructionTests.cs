using System.Collections.ObjectModel;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public class ConstructionTests
{
    [Theory, BothFormats]
    public void AnonymousTypesRoundTrip(WireFormat format) => Trip.Check(new { Id = 1, id = 2, Inner = new { Names = new[] { "a" } } }, format);

    [Theory, BothFormats]
    public void AbsentParametersTakeTheirDefaults(WireFormat format)
    {
        Deep.Equal(new Defaults(), As<Defaults>(new { }, format));
        Assert.Equal(new Person(null!, 3), As<Person>(new { Age = 3 }, format));
        Assert.Equal(new Sized(1, 5, 2), As<Sized>(new { Width = 1 }, format));
    }

    [Theory, BothFormats]
    public void AbsentMembersKeepTheirInitialValues(WireFormat format)
    {
        Deep.Equal(new NonZero(), As<NonZero>(new { }, format));
        Assert.Equal(5, As<StartsAtFive>(new { Text = "t" }, format).Value);
        Assert.Empty(As<Employee>(new { Name = "n" }, format).Skills);
        Assert.Equal("none", As<Waived>(new { }, format).Name);
    }

    [Theory, BothFormats]
    public void AnAbsentRequiredMemberIsAnError(WireFormat format)
    {
        BinaronException error = Fails<Demanding[]>(new[] { new { Name = "n" } }, format);
        Assert.Contains("Count", error.Message);
        Assert.StartsWith("$[0]", error.Path);
    }

    [Theory, BothFormats]
    public void MembersMayComeBeforeTheConstructorsArguments(WireFormat format)
    {
        ByConstructor read = As<ByConstructor>(new { Extra = true, Unknown = new[] { 1 }, Numbers = new[] { 4 }, NAME = "n" }, format);
        Deep.Equal(new ByConstructor("n", [4], default) { Extra = true }, read);
    }

    [Theory, BothFormats]
    public void AMemberThatTheConstructorTookIsNotSetAgain(WireFormat format) => Assert.Equal("ADA", As<Shouting>(new { Name = "ada" }, format).Name);

    [Theory, BothFormats]
    public void SettersRun(WireFormat format) => Assert.Equal("a", As<FieldKeyword>(new { Trimmed = " a " }, format).Trimmed);

    [Theory, BothFormats]
    public void TheParameterlessConstructorComesBeforeAnother(WireFormat format) => Assert.False(As<Either>(new { Value = 1 }, format).UsedArguments());

    [Theory, BothFormats]
    public void AParameterWithNoMemberIsReadByName(WireFormat format)
    {
        Assert.Equal(6, As<Secretive>(new { Seed = 3 }, format).Doubled);
        Assert.Contains("seed", Fails<Secretive>(new Secretive(3), format).Message);
    }

    [Theory, BothFormats]
    public void TypesThatCannotBeConstructedAreStillWritten(WireFormat format)
    {
        Check(new Ambiguous(1), "several public constructors");
        Check(Closed.Instance, "no constructor");
        Check(new MarkedTwice(), "more than one");
        Check(new FromSpan("ab"), "ref struct");

        void Check<T>(T value, string reason)
        {
            Assert.Equal("Value", NamesOf(value, format));
            string message = Fails<T>(value, format).Message;
            Assert.Contains(typeof(T).Name, message);
            Assert.Contains(reason, message);
        }
    }

    [Theory, BothFormats]
    public void ALongTupleNeedsItsRest(WireFormat format)
    {
        Assert.Contains("Rest", Fails<Tuple<int, int, int, int, int, int, int, Tuple<int>>>(new { Item1 = 1 }, format).Message);
        Assert.Contains("Rest", Fails<Tuple<int, int, int, int, int, int, int, Tuple<int>>>(new { Rest = (object?)null }, format).Message);
    }

    [Theory, BothFormats]
    public void ASettableCollectionIsReplacedAndAGetOnlyOneIsFilled(WireFormat format)
    {
        Kept read = As<Kept>(new { Settable = new[] { 3 }, GetOnly = new[] { 4 } }, format);
        Assert.Equal([3], read.Settable);
        Assert.Equal([4], read.GetOnly);
        Assert.Equal([1], read.Initial().Settable);
        Assert.Same(read.GetOnly, read.Initial().GetOnly);
    }

    [Theory, BothFormats]
    public void ACollectionKeepsTheComparerOfItsInitialInstance(WireFormat format)
    {
        var message = new { Map = new { Key = 1 } };
        Assert.Equal(1, As<GetOnlyCollections>(message, format).Map["KEY"]);
        Assert.Equal(1, As<Insensitive>(message, format).Map["KEY"]);
        Assert.Equal(1, As<InsensitiveRecord>(message, format).Map["KEY"]);
    }

    [Theory, BothFormats]
    public void CollectionsBehindOtherGettersAreFilled(WireFormat format)
    {
        var model = new Indirect { Coalesced = { 1 }, Checked = { ["k"] = 2 }, Initialized = { 3 }, Forwarded = { 4 }, Deferred = { 5 } };
        Indirect read = Trip.Convert<Indirect, Indirect>(model, format);
        Assert.Equal([1, 2, 3, 4, 5], [.. read.Coalesced, read.Checked["K"], .. read.Initialized, .. read.Forwarded, .. read.Deferred]);
    }

    [Theory, BothFormats]
    public void ComputedPropertiesAreWrittenAndSkipped(WireFormat format)
    {
        Assert.Equal("Words Cached Either Shared Keys Switched Large Text", NamesOf(new Computed { Text = "a b" }, format));
        Computed read = As<Computed>(new { Words = new[] { "x" }, Cached = new[] { "x" }, Shared = new[] { 9 }, Large = 1, Text = "c d" }, format);
        Assert.Equal(["c", "d"], read.Cached);
        Assert.Empty(read.Shared);
        Assert.Contains("_second", Fails<Computed>(new { Either = new[] { 9 } }, format).Message);
        Assert.Contains("_map", Fails<Computed>(new { Keys = new[] { 9 } }, format).Message);
    }

    [Theory, BothFormats]
    public void AViewOfAnotherMemberIsComputed(WireFormat format)
    {
        Viewing read = As<Viewing>(new { Names = Array.Empty<string>(), Inner = new[] { 9 }, Id = 1, Box = new { More = new[] { 2 } } }, format);
        Assert.Equal([2], read.Inner);
        Assert.Contains("_map", Fails<Viewing>(new { Names = new[] { "x" } }, format).Message);
    }

    [Theory, BothFormats]
    public void AnAliasDoesNotBypassASetter(WireFormat format) => Assert.Equal(10, As<Clamped>(new { Value = 99, Alias = 99 }, format).Value);

    [Theory, BothFormats]
    public void AMemberWithoutAPublicGetterIsOnlySet(WireFormat format)
    {
        Assert.Equal("Length", NamesOf(new Secrets { Password = "p", Pin = "1" }, format));
        Assert.Equal(5, As<Secrets>(new { Password = "abc", Pin = "12" }, format).Length);
    }

    [Theory, BothFormats]
    public void ReferenceReturnsRoundTrip(WireFormat format)
    {
        var model = new Referring();
        (model.Writable, model.Fixed()) = (1, new(2, 3));
        Trip.Check(model, format);
    }

    [Theory, BothFormats]
    public void TheMostDerivedMemberIsWrittenOnce(WireFormat format) => Assert.Equal("Value Owner", NamesOf(new Hiding(null!), format));

    [Theory, BothFormats]
    public void ExceptionsFromUserCodePassThrough(WireFormat format)
    {
        Assert.Throws<TimeoutException>(() => Trip.Write(new Throwing(), format));
        Assert.Throws<TimeoutException>(() => As<Throwing>(new { Value = 1 }, format));
        Assert.Throws<TimeoutException>(() => As<ThrowingConstructor>(new { Value = 1 }, format));
        Trip.Check(new Person("still works", 1), format);
    }

    [Theory, BothFormats]
    public void PopulateSetsWhatTheMessageHoldsAndLeavesTheRest(WireFormat format)
    {
        Deep.Equal(new Plain { Id = 2, Name = "kept", Score = 1 }, Populate(new Plain { Id = 1, Name = "kept", Next = new() }, new { Id = 2, Score = 1, Next = (object?)null }, format));
        Assert.Equal(new Person("Ada", 37), Populate(new Person("Ada", 36), new { Age = 37 }, format));
        Assert.Equal(2, Populate(new Demanding { Name = "n", Count = 1 }, new { Count = 2 }, format).Count);
        Assert.Equal(2, Populate(new Ambiguous(1), new { Value = 2 }, format).Value);
        Assert.Equal(9, ((Cat)Populate<IAnimal>(new Cat("Tom", 1), new { Lives = 9 }, format)).Lives);
    }

    [Theory, BothFormats]
    public void PopulateAddsToACollection(WireFormat format)
    {
        Assert.Equal([1, 2], Populate(new List<int> { 1 }, new[] { 2 }, format));
        Assert.Equal(new() { ["a"] = 1, ["b"] = 3 }, Populate(new Dictionary<string, int> { ["a"] = 1, ["b"] = 2 }, new { b = 3 }, format));
    }

    private record struct Sized(int Width, int Height = 5, nuint Depth = 2);

    private class Shouting(string name)
    {
        public string Name { get; set; } = name.ToUpperInvariant();
    }

    private class Either
    {
        private readonly bool _usedArguments;

        public Either()
        {
        }

        public Either(int value) => (Value, _usedArguments) = (value, true);

        public int Value { get; }

        public bool UsedArguments() => _usedArguments;
    }

    private class Secretive(int seed)
    {
        public int Doubled => seed * 2;
    }

    private class Ambiguous(int value)
    {
        public Ambiguous(string value)
            : this(value.Length)
        {
        }

        public int Value { get; } = value;
    }

    private class Closed
    {
        public static readonly Closed Instance = new(1);

        private Closed(int value) => Value = value;

        public int Value { get; }
    }

    [method: JsonConstructor]
    private class MarkedTwice(int value)
    {
        [JsonConstructor]
        public MarkedTwice()
            : this(0)
        {
        }

        public int Value { get; } = value;
    }

    private class FromSpan(ReadOnlySpan<char> value)
    {
        public string Value { get; } = value.ToString();
    }

    private class Kept
    {
        private readonly (List<int>, ObservableCollection<int>) _initial;

        public Kept() => _initial = (Settable, GetOnly);

        public List<int> Settable { get; set; } = [1];

        public ObservableCollection<int> GetOnly { get; } = [2];

        public (List<int> Settable, ObservableCollection<int> GetOnly) Initial() => _initial;
    }

    private class Insensitive
    {
        public Dictionary<string, int> Map { get; set; } = new(StringComparer.OrdinalIgnoreCase);
    }

    private record InsensitiveRecord(int Id)
    {
        public Dictionary<string, int> Map { get; init; } = new(StringComparer.OrdinalIgnoreCase);
    }

    private class Indirect
    {
        private readonly Box<int> _state = new();
        private readonly Lazy<List<int>> _deferred = new();
        private List<int>? _coalesced;
        private Dictionary<string, int>? _checked;
        private List<int>? _initialized;

        public IList<int> Coalesced => _coalesced ??= [];

        public Dictionary<string, int> Checked
        {
            get
            {
                if (_checked == null)
                {
                    _checked = new(StringComparer.OrdinalIgnoreCase);
                }

                return _checked;
            }
        }

        public List<int> Initialized => LazyInitializer.EnsureInitialized(ref _initialized);

        public List<int> Forwarded => _state.More;

        public List<int> Deferred => _deferred.Value;
    }

    private class Computed
    {
        private static readonly List<int> Global = [];
        private readonly List<int> _first = [], _second = [];
        private readonly Dictionary<int, int> _map = [];

        public List<string> Words => Text!.Split(' ').ToList();

        public List<string> Cached => field ??= Text!.Split(' ').ToList();

        public List<int> Either => Text is null ? _first : _second;

        public List<int> Shared => Global;

        public ICollection<int> Keys => _map.Keys;

        public int Switched => Text!.Length switch { 0 => 5, 1 => 300, 2 => 70_000, 3 => 7, _ => 0 };

        public double Large => Text!.Length * 1e100;

        public string? Text { get; set; }
    }

    private record Viewing(int Id)
    {
        private readonly Dictionary<string, int> _map = [];
        private Box<int>? _box;

        public IEnumerable<string> Names => _map.Keys;

        public List<int> Inner => _box!.More;

        public Box<int>? Box { get => _box; set => _box = value; }
    }

    private class Clamped
    {
        private int _value;

        public int Value { get => _value; set => _value = Math.Min(value, 10); }

        public int Alias => _value;
    }

    private class Secrets
    {
        private string _pin = "";

        public string Password { private get; set; } = "";

        public string Pin { set => _pin = value; }

        public int Length => Password.Length + _pin.Length;

        public int this[int index] => index;
    }

    private class Referring
    {
        private int _writable;
        private Point _fixed;

        public ref int Writable => ref _writable;

        public ref readonly Point ReadOnly => ref _fixed;

        public ref Point Fixed() => ref _fixed;
    }

    private class Throwing
    {
        public int Value { get => throw new TimeoutException(); set => throw new TimeoutException(); }
    }

    private class ThrowingConstructor(int value)
    {
        public int Value { get; } = value == 0 ? 0 : throw new TimeoutException();
    }
}
