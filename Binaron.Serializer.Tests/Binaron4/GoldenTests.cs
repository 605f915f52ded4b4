using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Text.Json;
using static Binaron.Serializer.Tests.Binaron4.Version4;

namespace Binaron.Serializer.Tests.Binaron4;

public class GoldenTests
{
    public enum Level : short
    {
        High = 0x0102,
    }

    [Fact]
    public void Each_scalar_has_its_tag_when_typed_and_in_an_object_slot()
    {
        Check("40 A903", 'Ω');
        Check("41 07", (byte)7);
        Check("42 F9", (sbyte)-7);
        Check("43 3412", (ushort)0x1234);
        Check("44 FFFF", (short)-1);
        Check("45 78563412", 0x12345678u);
        Check("46 FEFFFFFF", -2);
        Check("47 0100000000000080", 0x8000000000000001ul);
        Check("48 FDFFFFFFFFFFFFFF", -3L);
        Check("49 000020C0", -2.5f);
        Check("4A 0000000000000440", 2.5);
        Check("4B 0000000000003CB0 FA00000000000000", -2.50m);
        Check("4B 0300000000004030 0100000002000000", new decimal(1, 2, 3, false, 0));
        Check("4C 01", true);
        Check("4D 0201000000000000", new DateTime(0x0102, DateTimeKind.Utc));
        Check("4E 04030201 0605 0807 090A0B0C0D0E0F10", new Guid("01020304-0506-0708-090a-0b0c0d0e0f10"));
        Check("0C 02000000 6F00 00D8", "o\uD800");
        AssertBothWays("44 0201", Level.High);
        AssertBothWays<int?>("00", null);
        AssertBothWays<string?>("00", null);

        static void Check<T>(string hex, T value)
        {
            AssertBothWays(hex, value);
            AssertBothWays<object?>(hex, value);
        }
    }

    [Fact]
    public void The_examples_in_the_specification_are_what_is_written()
    {
        string examples = Specification.Golden.Specification.Split("### Version 4 examples")[1];
        Assert.Equal(
            [Write(-2.50m), Write(new short[] { 5, 6 }), Write(new HashSet<byte> { 9 }), Write(new { A = "z", B = (int?)null })],
            examples.Split('`').Where((_, index) => index % 4 == 3).Select(Bytes));
    }

    [Fact]
    public void A_decimal_keeps_its_scale() =>
        Assert.Equal("-2.50", Read<decimal>("4B 0000000000003CB0 FA00000000000000").ToString(CultureInfo.InvariantCulture));

    [Fact]
    public void The_declared_type_picks_the_form_of_a_sequence()
    {
        AssertBothWays<short[]>("21 02000000 44 0500 0600", [5, 6]);
        AssertBothWays<List<bool>>("21 02000000 4C 01 00", [true, false]);
        AssertBothWays<List<string?>>("21 02000000 0C FFFFFFFF 01000000 7A00", [null, "z"]);
        AssertBothWays<DateTime[]>("21 01000000 4D 0900000000000000", [new(9, DateTimeKind.Utc)]);
        AssertBothWays<IList<short>>("22 44 01 0500 01 0600 00", [5, 6]);
        AssertBothWays<IEnumerable<string?>>("22 0C 01 FFFFFFFF 00", new string?[] { null });
        AssertBothWays<HashSet<byte>>("22 41 01 09 00", [9]);
        AssertBothWays("0A 01000000 41 09", new Queue<byte>([9]));
        AssertBothWays<Level[]>("0A 01000000 44 0201", [Level.High]);
        AssertBothWays<byte?[]>("0A 02000000 00 41 09", [null, 9]);
        AssertBothWays<IEnumerable<Level>>("0B 01 44 0201 00", new[] { Level.High });
        AssertBothWays("0A 01000000 4C 00", new ArrayList { false });
        AssertWrites("21 02000000 41 0809", new ReadOnlyMemory<byte>([8, 9]));
    }

    [Fact]
    public void A_dictionary_is_a_map_unless_it_is_from_string_to_object()
    {
        AssertBothWays($"09 01000000 0C{Text("k")} 41 09", new Dictionary<string, byte> { ["k"] = 9 });
        AssertBothWays("09 01000000 41 09 00", new Dictionary<byte, string?> { [9] = null });
        AssertBothWays(Object(("k", "41 09")), new Dictionary<string, object> { ["k"] = (byte)9 });
    }

    [Theory]
    [InlineData("21 01000000 41 09", "Object[]{Byte(9)}")]
    [InlineData("22 41 01 09 00", "List{Byte(9)}")]
    [InlineData("0A 01000000 0C FFFFFFFF", "Object[]{null}")]
    [InlineData("0B 01 00 00", "List{null}")]
    [InlineData("09 01000000 41 01 4C 01", "Dictionary{Byte(1)=>Boolean(true)}")]
    [InlineData("20 41 01 01 01000000 4100 4C 00 00", "Expando{A:Boolean(false)}")]
    [InlineData("20 00 00", "Expando{}")]
    [InlineData("08 01 01000000 4100 41 01 01 01000000 4100 41 02 00", "Expando{A:Byte(2)}")]
    public void An_untyped_read_gives_what_4_1_gave(string hex, string expected) => Assert.Equal(expected, Untyped.Render(Read<object>(hex)));

    [Fact]
    public void Values_find_their_best_fit()
    {
        Assert.Equal([5L, 6L], Read<long[]>("21 02000000 44 0500 0600"));
        Assert.Equal(["5"], Read<List<string>>("22 44 01 0500 00"));
        Assert.Equal([(byte?)8, 9], Read<byte?[]>("21 02000000 41 0809"));
        Assert.Equal(9, Read<Box>($"09 01000000 0C{Text("Size")} 41 09")!.Size);
    }

    [Fact]
    public void An_element_without_a_tag_is_never_taken_for_an_object()
    {
        Assert.Throws<BinaronException>(() => Read<Box[]>("21 01000000 43 0800"));
        Assert.Empty(Read<Box[]>("21 01000000 43 0800", new() { SkipMismatchedValues = true })!);
    }

    [Theory]
    [InlineData(DateTimeKind.Local)]
    [InlineData(DateTimeKind.Unspecified)]
    public void A_date_is_converted_to_UTC(DateTimeKind kind)
    {
        var time = new DateTime(2020, 6, 1, 12, 0, 0, kind);
        DateTime read = BinaronConvert.Deserialize<DateTime>(Write(time));
        Assert.Equal((time.ToUniversalTime(), DateTimeKind.Utc), (read, read.Kind));
    }

    [Fact]
    public void A_date_is_read_into_the_time_zone_of_the_options()
    {
        var options = new DeserializerOptions { TimeZoneInfo = TimeZoneInfo.CreateCustomTimeZone("East", TimeSpan.FromHours(3), null, null) };
        Assert.Equal(15, BinaronConvert.Deserialize<DateTime[]>(Write(new[] { new DateTime(2020, 6, 1, 12, 0, 0, DateTimeKind.Utc) }), options)![0].Hour);
    }

    [Fact]
    public void What_the_format_cannot_hold_is_refused()
    {
        foreach (object value in new object[] { Half.One, Int128.One, UInt128.One, BigInteger.One })
        {
            BinaronException error = Assert.Throws<BinaronException>(() => Write(new { Value = value }));
            Assert.Contains($"cannot hold the type {value.GetType().Name}", error.Message);
            Assert.Equal("$.Value", error.Path);
        }

        var options = new SerializerOptions { Format = WireFormat.Binaron4, PreserveReferences = true };
        Assert.Contains("no references", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(new Box(), options)).Message);
    }

    [Fact]
    public void A_surrogate_carries_what_the_format_cannot()
    {
        var surrogate = Surrogate.Create<Half, float>(half => (float)half, single => (Half)single);
        AssertWrites("49 0000803F", Half.One, new() { Format = WireFormat.Binaron4, Surrogates = { surrogate } });
        Assert.Equal(Half.One, Read<Half>("49 0000803F", new() { Surrogates = { surrogate } }));
    }

    [Fact]
    public void The_numbers_of_a_JSON_document_take_a_type_that_holds_them()
    {
        byte[] bytes = Write(JsonElement.Parse("[1, 0.5, 18446744073709551615, 1.00000000000000000001]"));
        Assert.Equal([1m, 0.5m, ulong.MaxValue, 1.00000000000000000001m], BinaronConvert.Deserialize<decimal[]>(bytes));
        Assert.Contains("cannot hold", Assert.Throws<BinaronException>(() => Write(JsonElement.Parse(new string('9', 40)))).Message);
    }

    public class Box
    {
        public int Size { get; set; }
    }
}
