using System.Collections.Immutable;
using System.Collections.ObjectModel;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Properties without a setter that show state of their owner, in the ways that people spell them.</summary>
public class GetterTests
{
    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json, WireFormat.Binaron4];

    [Theory, MemberData(nameof(Formats))]
    public void AFieldIsRestoredThroughAnyViewOrCopy(WireFormat format)
    {
        int[] items = [2, 1];
        var pairs = new Dictionary<string, int> { ["a"] = 1 };
        var message = new
        {
            Optional = items,
            Fallback = items,
            Cached = items,
            Chained = items,
            Spread = items,
            Constructed = items,
            Cloned = items,
            Cast = items,
            Tested = items,
            Set = items,
            Immutable = pairs,
            Copied = pairs,
        };

        Shown shown = As<Shown>(message, format);
        Assert.All(
            [shown.Optional, shown.Fallback, shown.Cached, shown.Chained, shown.Spread, shown.Constructed, shown.Cloned, shown.Cast, shown.Tested, shown.Set],
            (IEnumerable<int> read) => Assert.Equal(items, read));
        Assert.Equal(pairs, shown.Immutable);
        Assert.Equal(pairs, shown.Copied);
    }

    [Theory, MemberData(nameof(Formats))]
    public void AGetterThatShowsSomethingElseDoesNotSetItsField(WireFormat format)
    {
        int[] other = [9];
        Computed computed = As<Computed>(new Computed(), format);
        Assert.Equal("1 1 2", computed.ToString());
        Assert.Equal("1 1 2", computed.Helper.City);
        Assert.Contains("_all", Fails<Computed>(new { Distinct = other }, format).Message);
        Assert.Contains("_all", Fails<Computed>(new { Snapshot = other }, format).Message);
        Assert.Contains("_chosen", Fails<Computed>(new { Either = other }, format).Message);
    }

    [Theory, MemberData(nameof(Formats))]
    public void AnObjectThatIsCreatedOnFirstUseIsRestored(WireFormat format)
    {
        var customer = new Customer();
        (customer.Home.City, customer.Work.City) = ("Rome", "Oslo");
        Customer copy = Trip.Convert<Customer, Customer>(customer, format);
        Assert.Equal(("Rome", "Oslo"), (copy.Home.City, copy.Work.City));
    }

    [Theory, MemberData(nameof(Formats))]
    public void AStoredWrapperStillFollowsItsList(WireFormat format)
    {
        var basket = new Basket();
        basket.Add(1);
        Basket copy = Trip.Convert<Basket, Basket>(basket, format);
        copy.Add(2);
        Assert.Equal([1, 2], copy.Observed);
        Assert.Equal([7, 1, 2], copy.Listed);
    }

    [Theory, MemberData(nameof(Formats))]
    public void AWrapperOfANarrowerListIsReplaced(WireFormat format) =>
        Assert.Equal([true], As<Covariant>(new { Items = new object[] { true } }, format).Items);

    private sealed class Shown
    {
        private readonly List<int> _cached = [], _chained = [], _spread = [], _constructed = [];
        private readonly int[] _cloned = [];
        private readonly IList<int> _cast = [], _tested = [];
        private readonly HashSet<int> _set = [];
        private readonly Dictionary<string, int> _immutable = [], _copied = [];
        private List<int>? _optional, _fallback;

        public IReadOnlyCollection<int>? Optional => _optional?.AsReadOnly();

        public IEnumerable<int> Fallback => _fallback ?? Enumerable.Empty<int>();

        public IReadOnlyList<int> Cached => field ??= _cached.AsReadOnly();

        public IReadOnlyList<int> Chained => _chained.ToList().AsReadOnly();

        public IReadOnlyList<int> Spread => [.. _spread];

        public List<int> Constructed => new(_constructed);

        public int[] Cloned => (int[])_cloned.Clone();

        public IReadOnlyList<int> Cast => (IReadOnlyList<int>)_cast;

        public IReadOnlyList<int>? Tested => _tested as IReadOnlyList<int>;

        public IReadOnlySet<int> Set => _set.ToHashSet();

        public IReadOnlyDictionary<string, int> Immutable => _immutable.ToImmutableDictionary();

        public Dictionary<string, int> Copied => new(_copied);

        public void Forget() => _optional = _fallback = null;
    }

    private sealed class Computed
    {
        private readonly List<int> _all = [1, 1, 2];
        private List<int>? _chosen;

        public HashSet<int> Distinct => _all.ToHashSet();

        public IReadOnlyList<int> Either => _chosen ?? _all;

        public List<int> Snapshot => field ??= _all.ToList();

        public Address Helper => field ??= new() { City = ToString() };

        public void Choose(List<int> items) => _chosen = items;

        public override string ToString() => string.Join(' ', Either);
    }

    private sealed class Address
    {
        public string? City { get; set; }
    }

    private sealed class Customer
    {
        private Address? _work;

        public Address Home => field ??= new();

        public Address Work
        {
            get
            {
                if (_work == null)
                {
                    _work = new Address();
                }

                return _work;
            }
        }
    }

    private sealed class Basket
    {
        private readonly ObservableCollection<int> _observed = [];
        private readonly List<int> _listed = [7];

        public Basket() => (Observed, Listed) = (new(_observed), _listed.AsReadOnly());

        public ReadOnlyObservableCollection<int> Observed { get; }

        public IReadOnlyList<int> Listed { get; }

        public void Add(int item)
        {
            _observed.Add(item);
            _listed.Add(item);
        }
    }

    private sealed class Covariant
    {
        private readonly List<string> _names = [];

        public Covariant() => Items = _names.AsReadOnly();

        public IReadOnlyList<object> Items { get; }
    }
}
