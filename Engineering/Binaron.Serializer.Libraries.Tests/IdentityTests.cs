using Ardalis.SmartEnum;
using MongoDB.Bson;
using Vogen;
using static Binaron.Serializer.Libraries.Tests.Check;

namespace Binaron.Serializer.Libraries.Tests;

/// <summary>Typed ids and smart enums.</summary>
public class IdentityTests
{
    [Fact]
    public void VogenValueObjects()
    {
        Carries(OrderId.From(7));
        Carries(Email.From("a@example.org"));
        Carries(new Dictionary<OrderId, string> { [OrderId.From(7)] = "seven" });
        Needs(BareId.From(7), With(Surrogate.Create<BareId, int>(id => id.Value, BareId.From)));
    }

    [Fact]
    public void MongoDb()
    {
        BinaronSerializer recipe = With(
            Surrogate.Create<ObjectId, string>(id => id.ToString(), ObjectId.Parse),
            Surrogate.Create<BsonDocument, byte[]>(document => document.ToBson(), bytes => MongoDB.Bson.Serialization.BsonSerializer.Deserialize<BsonDocument>(bytes)));
        Needs(ObjectId.Parse("507f1f77bcf86cd799439011"), recipe);
        Needs(ObjectId.Parse("000000000000000000000001"), recipe);
        Needs(new BsonDocument { ["a"] = 1, ["b"] = "x" }, recipe, show: document => document.ToString());
        Needs(MongoDB.Bson.Decimal128.Parse("1.5"), FieldsOf(typeof(MongoDB.Bson.Decimal128)));
    }

    [Fact]
    public void Ulids() => Carries(Ulid.Parse("01ARZ3NDEKTSV4RRFFQ69G5FAV", null));

    [Fact]
    public void SmartEnums()
    {
        BinaronSerializer recipe = With(Surrogate.Create(typeof(SmartEnumSurrogate<>)));
        Needs(Colour.Green, recipe);
        Needs(Plan.Gold, recipe);
        Assert.Same(Plan.Gold, Copy(Plan.Gold, recipe));
    }

    public sealed class SmartEnumSurrogate<T> : Surrogate<T, string>
        where T : SmartEnum<T>
    {
        public override string ToSurrogate(T value) => value.Name;

        public override T FromSurrogate(string surrogate) => SmartEnum<T>.FromName(surrogate);
    }

    public sealed class Colour : SmartEnum<Colour>
    {
        public static readonly Colour Red = new(nameof(Red), 1), Green = new(nameof(Green), 2);

        private Colour(string name, int value)
            : base(name, value)
        {
        }
    }

    public abstract class Plan(string name, int value) : SmartEnum<Plan>(name, value)
    {
        public static readonly Plan Gold = new GoldPlan();

        public abstract decimal Discount { get; }

        private sealed class GoldPlan() : Plan(nameof(Gold), 1)
        {
            public override decimal Discount => 0.2m;
        }
    }
}

[ValueObject<int>]
public readonly partial struct OrderId;

[ValueObject<string>]
public sealed partial class Email;

[ValueObject<int>(conversions: Conversions.None)]
public readonly partial struct BareId;
