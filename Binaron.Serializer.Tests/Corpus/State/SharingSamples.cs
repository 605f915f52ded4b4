using static Binaron.Serializer.Tests.Corpus.State.Sample;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>Members that share a field, and initial objects that instances may share.</summary>
public sealed class SharingSamples
{
    private static readonly List<string> Guest = ["guest"];

    public interface IRetry
    {
        int Tries { get; }
    }

    public Sample<OneOfTwo> FirstOfTwo => Keeps(new OneOfTwo { Text = "x" }, model => new object?[] { model.Text, model.Numbers });

    public Sample<OneOfTwo> SecondOfTwo => Keeps(new OneOfTwo { Numbers = [1] }, model => new object?[] { model.Text, model.Numbers });

    public Sample<OneOfTwo> NeitherOfTwo => Keeps(new OneOfTwo(), model => new object?[] { model.Text, model.Numbers });

    public Sample<OneOfTwo> SomethingElseThanTheTwo => NotWritten(new OneOfTwo(), "_held", model => model.Hold(1));

    public Sample<Message> OneOfWithACase => Keeps(new Message { Text = "x" }, model => model.ToString());

    public Sample<Message> OneOfThatHoldsItsDefault => Keeps(new Message { Count = 0 }, model => model.ToString());

    public Sample<Message> OneOfThatIsNotSet => Keeps(new Message(), model => model.ToString());

    public Sample<Message> OptionalThatHoldsItsDefault => Keeps(new Message { Limit = 0 }, model => model.ToString());

    public Sample<Choice> SettersThatClearEachOther => Keeps(new Choice { Text = "x" }, model => (model.Text, model.Number));

    public Sample<Heat> TwoScalesOfOneValue => Keeps(new Heat { Celsius = 0.1 }, model => (model.Celsius, model.Fahrenheit));

    public Sample<User> SharedDefault => Keeps(new User(["admin"]), model => new object[] { model.Roles, model.Groups, model.Wrapped, string.Join(' ', Guest) == "guest" ? "" : model.GetHashCode() });

    public Sample<Twins> OneListInTwoMembers => Keeps(new Twins([1], [2]), model => new object[] { model.Left, model.Right });

    public Sample<Cart> InitialObjectOfADerivedType => Keeps(new Cart(), model => (model.Pricing.Price(100), model.Retry.Tries, model.Codes.Contains("A")), model => model.Codes.Add("a"));

    public Sample<Either> OneOfInAStruct => Keeps(new Either { Text = "x" }, model => (model.Text, model.Number));

    public Sample<Member> SharedListThatASetterPutsThere =>
        Keeps(new Member(["a", "b"]) { IsGuest = true }, model => new object[] { model.Roles, model.Viewed, Guest.Count == 1 ? "" : model.GetHashCode() }, model => model.Grant("admin"));

    public struct Either
    {
        private string? _text;
        private int? _number;

        public string? Text { readonly get => _text; set => (_text, _number) = (value, null); }

        public int? Number { readonly get => _number; set => (_text, _number) = (null, value); }
    }

    public sealed class Member
    {
        private List<string> _roles = [];
        private readonly List<string> _viewed;

        public Member()
            : this(Guest)
        {
        }

        public Member(List<string> viewed) => Viewed = (_viewed = viewed).AsReadOnly();

        public bool IsGuest { get; set => (field, _roles) = (value, value ? Guest : _roles); }

        public IReadOnlyList<string> Roles => _roles;

        public IReadOnlyList<string> Viewed { get; }

        public void Grant(string role) => _roles = [.. _roles, role];
    }

    public sealed class OneOfTwo
    {
        private object? _held;

        public string? Text { get => _held as string; set => _held = value; }

        public int[]? Numbers { get => _held as int[]; set => _held = value; }

        public void Hold(object value) => _held = value;

        public override string? ToString() => _held?.ToString();
    }

    /// <summary>As a protobuf compiler would write it.</summary>
    public sealed class Message
    {
        private object? _kind;
        private int _case, _present, _limit;

        public string Text { get => _case == 1 ? (string)_kind! : ""; set => (_kind, _case) = (Sequences.NotNull(value), 1); }

        public int Count { get => _case == 2 ? (int)_kind! : 0; set => (_kind, _case) = (value, 2); }

        public int Size { get => _case == 3 ? (int)_kind! : 0; set => (_kind, _case) = (value, 3); }

        public int Limit { get => (_present & 1) != 0 ? _limit : 0; set => (_present, _limit) = (_present | 1, value); }

        public bool HasLimit => (_present & 1) != 0;

        public int Case => _case;

        public override string ToString() => $"{_case} {_kind} {_present} {_limit}";
    }

    public sealed class Choice
    {
        private string? _text;
        private int? _number;

        public string? Text { get => _text; set => (_text, _number) = (value, null); }

        public int? Number { get => _number; set => (_text, _number) = (null, value); }
    }

    public sealed class Heat
    {
        public double Celsius { get; set; }

        public double Fahrenheit { get => (Celsius * 1.8) + 32; set => Celsius = (value - 32) / 1.8; }
    }

    public sealed class User
    {
        private readonly List<string> _groups = Defaults();

        public User() => (Roles, Wrapped) = (Guest, new(Guest));

        public User(List<string> roles) => (Roles, _groups, Wrapped) = (roles, roles, new(roles));

        public IReadOnlyList<string> Roles { get; }

        public IReadOnlyList<string> Groups => _groups;

        public System.Collections.ObjectModel.Collection<string> Wrapped { get; }

        private static List<string> Defaults() => Guest;
    }

    public sealed class Twins
    {
        public Twins() => Left = Right = [];

        public Twins(List<int> left, List<int> right) => (Left, Right) = (left, right);

        public List<int> Left { get; }

        public List<int> Right { get; }
    }

    public class Pricing
    {
        public virtual int Price(int full) => full;
    }

    public sealed class Sale : Pricing
    {
        public override int Price(int full) => full / 2;
    }

    public sealed class Thrice : IRetry
    {
        public int Tries => 3;
    }

    public sealed class Cart
    {
        public Pricing Pricing { get; } = new Sale();

        public IRetry Retry { get; } = Create();

        public HashSet<string> Codes { get; } = new(StringComparer.OrdinalIgnoreCase);

        private static Thrice Create() => new();
    }
}
