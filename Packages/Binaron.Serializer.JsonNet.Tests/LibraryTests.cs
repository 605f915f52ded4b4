using Newtonsoft.Json;

namespace Binaron.Serializer.JsonNet.Tests;

/// <summary>Models of other libraries, and their attributes.</summary>
public class LibraryTests
{
    private const string Charge = """
        {"id":"ch_1","object":"charge","amount":1200,"created":1700000000,"currency":"eur","metadata":{"Order":"7"},
         "customer":{"id":"cus_1","object":"customer","email":"ann@example.com"},"payment_intent":"pi_1"}
        """;

    public static TheoryData<WireFormat> Formats => Wire.Formats;

    [Theory, MemberData(nameof(Formats))]
    public void Stripes_models_carry_both_kinds_of_converter_and_need_no_package(WireFormat format) =>
        Assert.All([new BinaronSerializer { Format = format }, Wire.In(format)], serializer =>
        {
            Stripe.Charge copy = serializer.Copy(serializer.FromJson<Stripe.Charge>(Charge));
            Assert.Equal((1200, "ann@example.com", "pi_1", "7"), (copy.Amount, copy.Customer.Email, copy.PaymentIntentId, copy.Metadata["Order"]));
            Assert.Equal(DateTime.UnixEpoch.AddSeconds(1700000000), copy.Created);
            Assert.Equal(5, serializer.Copy(new Stripe.ChargeCreateOptions { Amount = 5 }).Amount);
        });

    [Theory, MemberData(nameof(Formats))]
    public void What_other_binary_serializers_ignore_is_hidden_unless_it_is_marked_to_travel(WireFormat format)
    {
        Packed copy = new BinaronSerializer { Format = format }.Copy(new Packed { A = 1, B = 2, C = 3 });
        Assert.Equal((0, 0, 3), (copy.A, copy.B, copy.C));
    }

    private sealed class Packed
    {
        [MessagePack.IgnoreMember]
        public int A { get; set; }

        [MemoryPack.MemoryPackIgnore]
        public int B { get; set; }

        [MessagePack.IgnoreMember, JsonProperty]
        public int C { get; set; }
    }
}
