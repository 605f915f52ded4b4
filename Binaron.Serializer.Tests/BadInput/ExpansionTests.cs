using System.IO.Compression;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.BadInput.Tokens;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>Messages in which a few bytes stand for many.</summary>
public class ExpansionTests
{
    private static readonly string LongName = new('x', 4000);

    private static DeserializerOptions Tight => new() { MaxExpansion = 16, ExpansionAllowance = 1000 };

    private static BinaronSerializer Endpoint => new() { RuleSet = RuleSet.SystemTextJson, MaxExpansion = 64, ExpansionAllowance = 16 << 10 };

    [Fact]
    public void A_cited_name_counts_wherever_it_becomes_data()
    {
        byte[] message = Citing(LongName, 200);

        Refuses<object>(message);
        Refuses<List<Dictionary<string, int>>>(message);
        Refuses<List<Open>>(message);
        Refuses<JsonElement>(message);
        Refuses<JsonNode>(message);
        Refuses<List<Converted>>(message);
    }

    [Fact]
    public void A_name_that_is_skipped_or_matched_costs_nothing()
    {
        Assert.Equal(201, Trip.Read<List<Nothing>>(Citing(LongName, 200), WireFormat.Binary, Tight).Count);
        Assert.NotNull(Trip.Read<Nothing>(Message([Shape("a"), .. Sequence([.. Shape(LongName), 0], [0x81, 0], 200)]), WireFormat.Binary, Tight));
        Assert.Equal(2001, Trip.Read<List<Named>>(Citing(Named.Name, 2000), WireFormat.Binary, Tight).Count);
    }

    [Fact]
    public void A_shared_string_counts_each_time_unless_it_is_skipped()
    {
        byte[] message = Message([Shape(nameof(Everything.Texts)), .. Sequence(Text(new('A', 256)), [0xE6, 0], 200)], flags: 2);

        Refuses<Everything>(message);
        Refuses<object>(message);
        Refuses<Dictionary<string, List<byte[]>>>(message);
        Refuses<JsonElement>(message);
        Assert.NotNull(Trip.Read<Nothing>(message, WireFormat.Binary, Tight));
        Assert.Equal(201, Trip.Read<Everything>(message, WireFormat.Binary).Texts.Count);
    }

    [Fact]
    public void A_large_struct_counts_where_one_byte_stands_for_it()
    {
        Refuses<List<Quad<Quad<decimal>>?>>(Message(Sequence([0xC8], [0xC8], 1000)));
        Refuses<Queue<Quad<Quad<decimal>>>>(Message(Sequence(Shape(), [0x80], 1000)));
        Refuses<Dictionary<int, Quad<Quad<decimal>>?>>(BinaronConvert.SerializeToBytes(Enumerable.Range(0, 1000).ToDictionary(key => key, _ => (int?)null)));

        byte[] zeros = BinaronConvert.SerializeToBytes(new Queue<Quad<Quad<decimal>>>(new Quad<Quad<decimal>>[1000]));
        Assert.Equal(1000, new BinaronSerializer { ExpansionAllowance = 0 }.Deserialize<Queue<Quad<Quad<decimal>>>>(zeros)!.Count);
    }

    [Fact]
    public void Members_that_an_object_lacks_count_by_their_size()
    {
        Refuses<List<Everything>>(Message(Sequence(Shape(), [0x80], 100)));
        Refuses<List<Everything>>(Message(Sequence([.. Shape("Int"), 1], [0x80, 1], 100)));
        Refuses<List<Everything>>(Message(Sequence([0xEB, 0xF0], [0xEB, 0xF0], 100)));
        Assert.Equal(5001, new BinaronSerializer { ExpansionAllowance = 0 }.Deserialize<List<Everything>>(Message(Sequence([.. Shape("Int"), 1], [0x80, 1], 5000)))!.Count);
    }

    [Fact]
    public void An_object_that_is_read_twice_for_its_late_identifier_counts()
    {
        byte[] message = Message(Sequence(Unshaped(), Unshaped(), 100));

        Refuses<List<BadInput.Shape>>(message);
        Assert.Equal(101, BinaronConvert.Deserialize<List<BadInput.Shape>>(message)!.OfType<Group>().Count());

        static byte[] Unshaped() => [0xEB, .. Text("Parts"), 0xC8, .. Text("$type"), 2, 0xF0];
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void An_endpoint_takes_a_long_list_of_objects_with_late_identifiers(bool sharesStrings)
    {
        string[] extras = ["null", "1.50", "\"text\"", "[1,[\"a\"],{}]", "{\"$type\":\"other\",\"a\":{\"b\":true}}", "123456789012345678901234567890123456789012"];
        IEnumerable<string> items = Enumerable.Range(0, 30_000).Select(
            i => $$"""{"Extra":{{extras[i % 6]}},"Id":{{i}},"Next":{"Id":1,"$type":"parcel"},"$type":"{{(i % 5 == 0 ? "letter" : "parcel")}}"}""");
        byte[] message = new BinaronSerializer { ShareStrings = sharesStrings }.SerializeToBytes(JsonElement.Parse($"[{string.Join(',', items)}]"));

        List<Post> read = Endpoint.Deserialize<List<Post>>(new ChunkedStream(message, 5000))!;

        Assert.Equal(Enumerable.Range(0, 30_000).Select(i => (i % 5 == 0 ? (Post)new Letter() : new Parcel()) with { Id = i, Next = new Parcel { Id = 1 } }), read);
    }

    [Fact]
    public void A_long_text_that_is_refused_takes_no_more_than_its_budget()
    {
        const int Allowance = 8 << 20;
        var serializer = new BinaronSerializer { Compression = CompressionLevel.Optimal, MaxExpansion = 1, ExpansionAllowance = Allowance };
        byte[] message = serializer.SerializeToBytes(new string('a', 2 * Allowance));
        string mixed = string.Concat(Enumerable.Range(0, 300).Select(i => new string("aé€"[i % 3], 7001) + "😀"));
        long before = GC.GetAllocatedBytesForCurrentThread();

        Assert.Equal(BinaronErrorKind.Limit, Assert.Throws<BinaronException>(() => serializer.Deserialize<string>(message)).Kind);

        Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, 0, 2 * Allowance);
        Assert.Equal([mixed, mixed], serializer.Deserialize<string[]>(BinaronConvert.SerializeToBytes(new[] { mixed, mixed }))!);
    }

    [Fact]
    public void On_an_endpoint_only_the_objects_of_a_tree_take_more_than_one_byte()
    {
        BinaronSerializer endpoint = Endpoint;
        byte[] bare = Message(Sequence(Shape(), [0x80], 20_000));

        Assert.Equal(BinaronErrorKind.Limit, Assert.Throws<BinaronException>(() => endpoint.Deserialize<List<Link>>(bare)).Kind);
        Assert.Equal(20_001, endpoint.Deserialize<List<Link>>(Citing("Value", 20_000))!.Count);
        Assert.Equal(20_001, endpoint.Deserialize<List<Named>>(bare)!.Count);
        Assert.Equal(20_001, endpoint.Deserialize<List<Sparse>>(bare)!.Count);
        Assert.Equal(20_001, endpoint.Deserialize<List<Sparse>>(Citing("Id", 20_000))!.Count);
        Assert.Equal(20_001, endpoint.Deserialize<List<Named>>(Citing("other", 20_000))!.Count);
        Assert.Equal(20_001, endpoint.Deserialize<List<Dictionary<string, int>>>(Citing("enabled", 20_000))!.Count);
        Assert.Equal(20_001, endpoint.Deserialize<JsonElement>(Citing("enabled", 20_000)).GetArrayLength());
    }

    [Fact]
    public void An_endpoint_takes_well_compressed_bodies_only_if_it_compresses_too()
    {
        BinaronSerializer endpoint = Endpoint;
        var compressing = new BinaronSerializer { RuleSet = RuleSet.SystemTextJson, Compression = CompressionLevel.Optimal };
        byte[] message = compressing.SerializeToBytes(new int[10_000]);

        Assert.Equal(BinaronErrorKind.Limit, Assert.Throws<BinaronException>(() => endpoint.Deserialize<int[]>(message)).Kind);
        Assert.Equal(10_000, compressing.Deserialize<int[]>(message)!.Length);
    }

    [Fact]
    public void An_endpoint_takes_ordinary_compressed_bodies()
    {
        var client = new BinaronSerializer { RuleSet = RuleSet.SystemTextJson, Compression = CompressionLevel.Optimal };
        List<Purchase> purchases = [.. Enumerable.Range(0, 5000).Select(i => new Purchase(i, $"Customer {i}", "Open", [new($"SKU-{i % 50}", i * 1.25m), new($"SKU-{i % 7}", i % 100)]))];
        List<string> addresses = [.. Enumerable.Range(0, 10_000).Select(i => $"user{i}@example.com")];

        Assert.Equal(purchases[^1].Parts, Endpoint.Deserialize<List<Purchase>>(client.SerializeToBytes(purchases))![^1].Parts);
        Assert.Equal(addresses, Endpoint.Deserialize<List<string>>(client.SerializeToBytes(addresses)));
    }

    [Fact]
    public void Unpacked_bytes_count_by_what_they_become()
    {
        // Each expands to at most 80 KB, which alone is within the allowance.
        var serializer = new BinaronSerializer { MaxExpansion = 1, ExpansionAllowance = 100_000 };
        const int Many = 20_000;
        byte[] rawBytes = Packed([[0xEE, 0xE4, .. Count(Many), .. new byte[Many]]]);
        byte[] rows = Packed([[0xF4, .. Count(Many), .. Shape("a"), 4, .. new byte[Many]]]);

        Assert.Equal(Many, serializer.Deserialize<byte[]>(rawBytes)!.Length);
        Assert.Equal(4 * Many, serializer.Deserialize<string>(new BinaronSerializer { Compression = CompressionLevel.Optimal }.SerializeToBytes(new string('a', 4 * Many)))!.Length);
        IsRefused<List<decimal>>(rawBytes);
        IsRefused<List<Nothing>>(rows);
        IsRefused<List<byte>>(Packed(Sequence([1], [1], Many)));
        IsRefused<List<byte>>(Packed([[0xEC, .. Count(Many), .. new byte[Many]]]));
        IsRefused<List<string>>(Packed([[0xEC, .. Count(4000)], .. Enumerable.Repeat(Text("a"), 4000)]));
        IsRefused<object>(Packed(Sequence([0xA0], [0xAF, .. Enumerable.Repeat<byte>(0xA0, 15)], 200)));
        IsRefused<object>(Packed([[0xA2, 0xEE, 0xE4, .. Count(200), .. new byte[200]], .. Sequence([0xA0], [0xAF, .. Enumerable.Repeat<byte>(0xA0, 15)], 200)]));

        void IsRefused<T>(byte[] message)
        {
            Assert.NotNull(BinaronConvert.Deserialize<T>(message));
            BinaronException error = Assert.Throws<BinaronException>(() => serializer.Deserialize<T>(message));
            Assert.Equal("MaxExpansion", error.Limit);
            Assert.Equal(error.Offset, Assert.Throws<BinaronException>(() => serializer.Deserialize<T>(new ChunkedStream(message, 7))).Offset);
        }

        static byte[] Packed(IEnumerable<byte[]> pieces) => Wrapping.Message(hasChecksums: false, Wrapping.Compressed, Wrapping.Deflate(Message(pieces).AsSpan(1)));
    }

    [Fact]
    public void Objects_inside_a_packed_row_count() => Refuses<object>(Message([[0xF4, .. Count(1000), .. Shape(""), 0x80, 0x80, 0x80, 4, .. new byte[1000]]]));

    [Fact]
    public void The_bound_is_the_allowance_and_a_multiple_of_the_bytes_read()
    {
        byte[] message = Citing(new string('x', 100), 999);
        long lastName = message.Length - 2;

        Assert.Equal(1000, Trip.Read<object[]>(message, WireFormat.Binary, new() { MaxExpansion = 3, ExpansionAllowance = 100_000 - (3 * lastName) }).Length);
        Trip.ReadFails<object[]>(message, WireFormat.Binary, new() { MaxExpansion = 3, ExpansionAllowance = 100_000 - (3 * lastName) - 1 });
        Assert.Equal(1000, Trip.Read<object[]>(message, WireFormat.Binary, new() { MaxExpansion = int.MaxValue, ExpansionAllowance = long.MaxValue }).Length);
    }

    [Fact]
    public void Each_message_has_a_budget_of_its_own()
    {
        var serializer = new BinaronSerializer { MaxExpansion = 1, ExpansionAllowance = 50_000 };

        // Neither what was spent nor what was left over goes to the next call.
        Assert.Equal(2, BinaronConvert.Deserialize<object[]>(Citing(LongName, 1))!.Length);
        Assert.Throws<BinaronException>(() => serializer.Deserialize<object[]>(Citing(LongName, 20)));
        Assert.All(Enumerable.Range(0, 5), _ => Assert.Equal(10, serializer.Deserialize<object[]>(Citing(LongName, 9))!.Length));
    }

    [Fact]
    public void The_defaults_stop_a_small_message_that_would_fill_the_memory()
    {
        byte[] message = Citing(new string('x', 32_000), 16_000);

        Assert.Contains("MaxExpansion (256)", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<JsonElement>(message)).Message);
        Assert.Contains("MaxExpansion (256)", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<object>(message)).Message);
    }

    [Fact]
    public void Dense_real_data_is_within_the_ratio_alone()
    {
        Dictionary<string, bool> flags = Enumerable.Range(0, 40).ToDictionary(i => $"IsEligibleForTheSeasonalDiscountNumber{i}", i => i % 3 == 0);
        byte[] message = BinaronConvert.SerializeToBytes(Enumerable.Repeat(flags.ToDictionary(flag => flag.Key, flag => (object)flag.Value), 2000).ToList());
        var serializer = new BinaronSerializer { ExpansionAllowance = 0 };

        Assert.Equal(2000, serializer.Deserialize<JsonElement>(message).GetArrayLength());
        Assert.Equal(flags, serializer.Deserialize<List<Dictionary<string, bool>>>(message)![^1]);
    }

    [Fact]
    public async Task Work_stops_when_the_call_is_cancelled()
    {
        // The message is one frame, so the stream is not asked again.
        using var cancellation = new CancellationTokenSource();
        int read = 0;
        var serializer = new BinaronSerializer
        {
            ExpansionAllowance = long.MaxValue,
            Surrogates =
            [
                Surrogate.Create<Nothing, Dictionary<string, int>>(_ => [], _ =>
                {
                    cancellation.Cancel();
                    read++;
                    return new();
                }),
            ],
        };

        await Assert.ThrowsAnyAsync<OperationCanceledException>(
            async () => await serializer.DeserializeAsync<List<Nothing>>(new ChunkedStream(Citing(LongName, 10_000), 1 << 16), cancellation.Token));
        Assert.InRange(read, 1, 1000);
    }

    [Fact]
    public void The_settings_are_checked()
    {
        Assert.Throws<ArgumentOutOfRangeException>(() => new DeserializerOptions { MaxExpansion = 0 });
        Assert.Throws<ArgumentOutOfRangeException>(() => new BinaronSerializer { ExpansionAllowance = -1 });
    }

    private static byte[] Citing(string name, int count) => Message(Sequence([.. Shape(name), 0], [0x80, 0], count));

    private static void Refuses<T>(byte[] message)
    {
        BinaronException error = Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<T>(message, Tight));
        Assert.Equal(BinaronErrorKind.Limit, error.Kind);
        Assert.Contains("MaxExpansion (16)", error.Message);
        Assert.Equal(error.Offset, Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<T>(new ChunkedStream(message, 7), Tight)).Offset);

        // A limit is not a mismatch.
        var lenient = Tight.ToSerializer() with { SkipMismatchedValues = true };
        Assert.Equal(BinaronErrorKind.Limit, Assert.Throws<BinaronException>(() => lenient.Deserialize<T>(message)).Kind);
    }

    public record struct Quad<T>(T A, T B, T C, T D);

    public record Link(int Value, Link? Next);

    public record Sparse(int Id, Quad<decimal>? Prices, Quad<decimal>? Taxes, Quad<Guid>? Keys, Quad<DateTimeOffset>? Times);

    public record Purchase(int Id, string Customer, string Status, List<Part> Parts);

    public record Part(string Sku, decimal Price);

    public class Open
    {
        [JsonExtensionData]
        public Dictionary<string, object>? Rest { get; set; }
    }

    public class Named
    {
        public const string Name = "a name that is far longer than sixteen times the two bytes of its object";

        [JsonPropertyName(Name)]
        public int Value { get; set; }
    }

    [JsonConverter(typeof(Converter))]
    public class Converted;

    private sealed class Converter : JsonConverter<Converted>
    {
        public override Converted Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
        {
            reader.Skip();
            return new();
        }

        public override void Write(Utf8JsonWriter writer, Converted value, JsonSerializerOptions options) => writer.WriteNullValue();
    }

    [JsonDerivedType(typeof(Letter), "letter")]
    [JsonDerivedType(typeof(Parcel), "parcel")]
    private abstract record Post
    {
        public int Id { get; init; }

        public Post? Next { get; init; }
    }

    private sealed record Letter : Post;

    private sealed record Parcel : Post;
}
