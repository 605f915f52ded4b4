using System.Text.Json;
using Binaron.Serializer.Json;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

/// <summary>Spellings that other writers have stored, and that have one meaning.</summary>
public class StoredTextTests
{
    [Theory]
    [InlineData("0", "1970-01-01T00:00:00+00:00")]
    [InlineData("1234656000123", "2009-02-15T00:00:00.123+00:00")]
    [InlineData("-1", "1969-12-31T23:59:59.999+00:00")]
    [InlineData("1234656000000+0530", "2009-02-15T05:30:00+05:30")]
    [InlineData("-86400000-0800", "1969-12-30T16:00:00-08:00")]
    [InlineData("-62135596800000", "0001-01-01T00:00:00+00:00")]
    public void A_Microsoft_date_is_its_instant(string inside, string iso)
    {
        string json = $"\"\\/Date({inside})\\/\"";
        DateTimeOffset expected = Read<DateTimeOffset>($"\"{iso}\"");
        Assert.True(expected.EqualsExact(Read<DateTimeOffset>(json)));
        DateTime time = Read<DateTime>(json);
        Assert.Equal((expected.UtcDateTime, expected.Offset == default ? DateTimeKind.Utc : DateTimeKind.Local), (time.ToUniversalTime(), time.Kind));
        Assert.Equal($"/Date({inside})/", Read<object>(json));
    }

    [Theory]
    [InlineData("/Date()/")]
    [InlineData("/Date(-)/")]
    [InlineData("/Date(1.5)/")]
    [InlineData("/Date(1+)/")]
    [InlineData("/Date(1+2500)/")]
    [InlineData("/Date(1)")]
    [InlineData("/Date(253402300800000)/")]
    [InlineData("/Date(99999999999999999999)/")]
    [InlineData("/Date(253402300799999+0100)/")]
    public void A_broken_Microsoft_date_is_a_mismatch(string text) => Assert.Equal(BinaronErrorKind.Mismatch, Refuse<DateTimeOffset>($"\"{text}\"").Kind);

    [Fact]
    public void A_Boolean_may_be_quoted()
    {
        Assert.Equal([true, false, true], Read<bool[]>("""["true","false","True"]"""));
        Assert.All(["\"yes\"", "\"1\"", "\"\""], json => Refuse<bool>(json));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<bool>(BinaronConvert.SerializeToBytes("true")));
        Assert.Throws<JsonException>(() => JsonJitSerializer<bool>.Compile().Deserialize("\"true\""));
    }

    [Fact]
    public void An_empty_string_is_null_for_a_nullable_scalar()
    {
        Assert.Equal([null, 1, 2, null], Read<int?[]>("""["",1,"2", ""]"""));
        Assert.Null(Read<Holder<decimal?>>("""{"Value":""}""").Value);
        Assert.Null(Read<Holder<DateTime?>>("""{"Value":""}""").Value);
        Assert.Null(Read<Holder<DayOfWeek?>>("""{"Value":""}""").Value);
        Assert.Null(Read<bool?>("\"\""));
        Assert.Equal("$[1]", Refuse<int?[]>("""["","x"]""").Path);
        Assert.Equal([null, 3], Read<int?[]>("""[""," ",3]""", Reading(options => options.SkipMismatchedValues = true)));
        Refuse<int>("\"\"");
        Assert.Throws<JsonException>(() => JsonJitSerializer<int?>.Compile().Deserialize("\"\""));
    }

    [Theory]
    [InlineData("2024-03-01T09:30:00")]
    [InlineData("2024-03-01T09:30:00Z")]
    [InlineData("2024-03-01T09:30:00.1")]
    [InlineData("2024-03-01T09:30:00.12Z")]
    [InlineData("2024-03-01T09:30:00.123456Z")]
    [InlineData("2024-03-01T09:30:00.1234567")]
    [InlineData("2024-03-01T09:30:00.1234567Z")]
    [InlineData("2024-03-01T09:30:00.12345678Z")]
    [InlineData("2024-03-01T09:30:00.5-03:00")]
    public void A_date_at_the_end_of_the_input_reads_like_any_other(string text)
    {
        string json = $"\"{text}\"";
        Assert.Equal(JsonSerializer.Deserialize<DateTime>(json).ToBinary(), Read<DateTime>(json).ToBinary());
        Assert.True(JsonSerializer.Deserialize<DateTimeOffset>(json).EqualsExact(Read<DateTimeOffset[]>($"[{json}]")[0]));
        Assert.All(Enumerable.Range(1, json.Length - 1), length => Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<DateTime>(json[..length])));
    }

    [Fact]
    public void Base64_reads_into_any_collection_of_bytes()
    {
        var random = new Random(64);
        foreach (int length in (int[])[0, 1, 2, 3, 47, 48, 49, 100, 70_000])
        {
            byte[] bytes = new byte[length];
            random.NextBytes(bytes);
            string plain = $"\"{Convert.ToBase64String(bytes)}\"";
            Assert.Equal(plain, Trip.WriteJson(bytes));
            foreach (string json in (string[])[plain, JsonSerializer.Serialize(Convert.ToBase64String(bytes, Base64FormattingOptions.InsertLineBreaks))])
            {
                Assert.Equal(bytes, Trip.ReadJson<byte[]>(json));
                Assert.Equal(bytes, BinaronConvert.FromJson<List<byte>>(json));
                Assert.Equal(bytes, BinaronConvert.FromJson<ReadOnlyMemory<byte>>(json).ToArray());
            }
        }

        Assert.Equal([1, 2, 3], Read<byte[]>("\"AQ    ID\""));
        Assert.All(["\"AQI\"", "\"A===\"", "\"AQ==AQ==\"", "\"AQ?D\"", "\"AQéD\"", "1234"], json => RefuseSaying<byte[]>("Base64", json));
    }
}
