using System.Globalization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

public sealed class SurrogateTests
{
    private static readonly Surrogate Levels = Surrogate.Create<Level, string>(level => level.Name, Level.Named);

    [Theory, BothFormats]
    public void A_type_can_travel_as_its_fields(WireFormat format)
    {
        Secret read = Pass(new Secret(7, ["a"]), format, Surrogate.Fields(typeof(Secret)));
        Assert.Equal("7:a", read.ToString());
        Assert.Contains("Surrogate.Fields", Trip.WriteFails(new Secret(7, ["a"]), format).Message);
    }

    [Theory, BothFormats]
    public void Fields_cover_derived_types_and_every_form_of_a_generic_one(WireFormat format)
    {
        Assert.Equal("7:a/9", Pass(new DeeperSecret(9), format, Surrogate.Fields(typeof(Secret))).ToString());
        (Either<int> number, Either<string> text) = Pass((Either<int>.Failure("no"), Either<string>.Success("yes")), format, Surrogate.Fields(typeof(Either<>)));
        Assert.Equal(("error no", "value yes"), (number.ToString(), text.ToString()));
    }

    [Fact]
    public void Fields_are_refused_for_a_type_that_has_none() =>
        Assert.All([typeof(int), typeof(string), typeof(IDisposable), typeof(int[])], type => Assert.Throws<ArgumentException>(() => Surrogate.Fields(type)));

    [Theory, BothFormats]
    public void A_surrogate_covers_derived_types_however_they_are_declared(WireFormat format)
    {
        Badge read = Pass(new Badge { Any = Level.Gold, Exact = Level.Gold, All = [Level.Plain, Level.Gold, null] }, format, Levels);
        Assert.Same(Level.Gold, read.Any);
        Assert.Same(Level.Gold, read.Exact);
        Assert.Equal([Level.Plain, Level.Gold, null], read.All);
    }

    [Theory, BothFormats]
    public void A_surrogate_that_gives_another_branch_is_an_error(WireFormat format)
    {
        BinaronException error = Trip.ReadFails<Badge>(Trip.Write(new { Exact = "Plain" }, format), format, new() { Surrogates = { Levels } });
        Assert.Equal((BinaronErrorKind.Mismatch, "$.Exact"), (error.Kind, error.Path));
    }

    [Theory, BothFormats]
    public void A_derived_type_that_was_stored_as_its_members_still_opens(WireFormat format)
    {
        var shapes = Surrogate.Create<Figure, string>(_ => "figure", _ => new Figure());
        Assert.Equal(3, Trip.Read<Square>(Trip.Write(new Square { Side = 3 }, format), format, new() { Surrogates = { shapes } }).Side);
    }

    [Theory, BothFormats]
    public void An_open_generic_conversion_covers_every_form(WireFormat format)
    {
        var ids = Surrogate.Create(typeof(IdSurrogate<>));
        var value = new Keys { Person = new(5), Maybe = new(6), Many = [new(7)] };
        Assert.Equal(Trip.Write(new { Person = 5L, Maybe = (long?)6, Many = new List<long> { 7 } }, WireFormat.Json), Trip.Write(value, WireFormat.Json, new() { Surrogates = { ids } }));
        Deep.Equal(value, Pass(value, format, ids));
    }

    [Theory, BothFormats]
    public void An_attribute_attaches_a_conversion_to_a_family_or_a_member(WireFormat format)
    {
        var value = new Marked { Order = new OrderCode { Text = "o-1" }, Hex = 255, MaybeHex = 16, Hexes = [10, 11], Plain = 255 };
        Assert.Equal("""{"Order":"o-1","Hex":"ff","MaybeHex":"10","Hexes":["a","b"],"Plain":255}""", Trip.WriteJson(value));
        Trip.Check(value, format);
    }

    [Theory, BothFormats]
    public void The_settings_come_before_an_attribute(WireFormat format)
    {
        var lengths = Surrogate.Create<OrderCode, int>(code => code.Text.Length, length => new OrderCode { Text = new('x', length) });
        Assert.Equal("xxx", Pass(new OrderCode { Text = "o-1" }, format, lengths).Text);
    }

    [Theory, BothFormats]
    public void An_attribute_that_names_the_wrong_class_is_an_error(WireFormat format)
    {
        Assert.Contains("does not convert", Trip.WriteFails(new Mismarked(), format).Message);
        Assert.Throws<ArgumentException>(() => Surrogate.Create(typeof(string)));
    }

    [Fact]
    public void Each_call_uses_the_functions_that_it_was_given()
    {
        for (int offset = 0; offset < 3; offset++)
        {
            int added = offset;
            var serializer = new BinaronSerializer { Surrogates = [Surrogate.Create<Id<Person>, long>(id => id.Number + added, number => new(number))] };
            Assert.Equal(1 + offset, serializer.Deserialize<Id<Person>>(serializer.SerializeToBytes(new Id<Person>(1))).Number);
        }
    }

    private static T Pass<T>(T value, WireFormat format, Surrogate surrogate) =>
        Trip.Convert<T, T>(value, format, new() { Surrogates = { surrogate } }, new() { Surrogates = { surrogate } });

    public class Secret(int number, List<string> words)
    {
        private readonly Lock _gate = new();

        public event EventHandler Shown;

        public override string ToString()
        {
            lock (_gate)
            {
                Shown?.Invoke(this, EventArgs.Empty);
                return $"{number}:{string.Concat(words)}";
            }
        }
    }

    public sealed class DeeperSecret(int depth) : Secret(7, ["a"])
    {
        public override string ToString() => $"{base.ToString()}/{depth}";
    }

    public readonly struct Either<T>
    {
        private readonly T _value;
        private readonly string _error;

        private Either(T value, string error) => (_value, _error) = (value, error);

        internal static Either<T> Success(T value) => new(value, null);

        internal static Either<T> Failure(string error) => new(default, error);

        public override string ToString() => _error is null ? $"value {_value}" : $"error {_error}";
    }

    public class Level
    {
        public static readonly Level Plain = new("Plain");
        public static readonly GoldLevel Gold = new();

        protected Level(string name) => Name = name;

        public string Name { get; }

        public static Level Named(string name) => name == Gold.Name ? Gold : Plain;
    }

    public sealed class GoldLevel() : Level("Gold");

    public sealed class Badge
    {
        public Level Any { get; set; }

        public GoldLevel Exact { get; set; }

        public List<Level> All { get; set; }
    }

    public class Figure;

    public sealed class Square : Figure
    {
        public int Side { get; set; }
    }

    public readonly record struct Id<TOwner>(long Number);

    public sealed class IdSurrogate<TOwner> : Surrogate<Id<TOwner>, long>
    {
        public override long ToSurrogate(Id<TOwner> value) => value.Number;

        public override Id<TOwner> FromSurrogate(long surrogate) => new(surrogate);
    }

    public sealed class Keys
    {
        public Id<Person> Person { get; set; }

        public Id<Badge>? Maybe { get; set; }

        public List<Id<Keys>> Many { get; set; }
    }

    [Surrogate(typeof(CodeSurrogate<>))]
    public abstract class Code
    {
        public string Text { get; init; }
    }

    public sealed class OrderCode : Code;

    public sealed class CodeSurrogate<TCode> : Surrogate<TCode, string>
        where TCode : Code, new()
    {
        public override string ToSurrogate(TCode value) => value.Text;

        public override TCode FromSurrogate(string surrogate) => new() { Text = surrogate };
    }

    public sealed class HexSurrogate : Surrogate<int, string>
    {
        public override string ToSurrogate(int value) => value.ToString("x", CultureInfo.InvariantCulture);

        public override int FromSurrogate(string surrogate) => Convert.ToInt32(surrogate, 16);
    }

    public sealed class Marked
    {
        public OrderCode Order { get; set; }

        [Surrogate(typeof(HexSurrogate))]
        public int Hex { get; set; }

        [Surrogate(typeof(HexSurrogate))]
        public int? MaybeHex { get; set; }

        [Surrogate(typeof(HexSurrogate))]
        public List<int> Hexes { get; set; }

        public int Plain { get; set; }
    }

    public sealed class Mismarked
    {
        [Surrogate(typeof(HexSurrogate))]
        public string Text { get; set; } = "";
    }
}
