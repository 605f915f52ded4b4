using System.Dynamic;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Dynamic;

public class UntypedTests
{
    [Fact]
    public void Every_scalar_keeps_its_type_in_binary()
    {
        object[] scalars =
        [
            true, 'c', (sbyte)-1, (byte)1, (short)2, (ushort)3, 4, 5u, 6L, 7ul, (Int128)8, (UInt128)9, BigInteger.Pow(7, 70), (Half)1, 2f, 3d, 4.50m,
            "2030-01-01T00:00:00Z", new DateTime(5, DateTimeKind.Local), DateTimeOffset.UnixEpoch.ToOffset(TimeSpan.FromHours(1)), TimeSpan.FromDays(1),
            DateOnly.MaxValue, TimeOnly.MaxValue, Guid.AllBitsSet, null,
        ];
        Trip.Check<object>(scalars, WireFormat.Binary);
        Assert.Equal(5, Trip.Convert<object, object>(DayOfWeek.Friday, WireFormat.Binary));
    }

    [Fact]
    public void JSON_scalars_are_never_guessed()
    {
        Deep.Equal<object>(
            new List<object> { 1L, BigInteger.Parse("99999999999999999999", null), 1.5, 1.2345678901234567891m, "2030-01-01", true, null },
            Trip.ReadJson<object>("""[1,99999999999999999999,1.5,1.2345678901234567891,"2030-01-01",true,null]"""));
        Assert.Equal("[3.0,3.0,3,3]", Trip.WriteJson(new object[] { 3d, 3f, 3, 3m }));
        Assert.Equal("$[0]", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<object>("[1e999]")).Path);
    }

    [Fact]
    public void Containers_come_as_the_documented_types()
    {
        var value = new { Counted = new List<int> { 1 }, Open = "ab".Select(c => c), Bytes = new byte[] { 1 }, Map = new Dictionary<int, string> { [1] = "a" }, Empty = new object() };
        dynamic binary = Assert.IsType<ExpandoObject>(Trip.Convert<object, object>(value, WireFormat.Binary));
        Assert.Equal([1], Assert.IsType<object[]>((object)binary.Counted));
        Assert.Equal(['a', 'b'], Assert.IsType<List<object>>((object)binary.Open));
        Assert.Equal([1], Assert.IsType<byte[]>((object)binary.Bytes));
        Assert.Equal("a", Assert.IsType<Dictionary<object, object>>((object)binary.Map)[1]);
        Assert.Empty(Assert.IsType<ExpandoObject>((object)binary.Empty));

        dynamic json = Assert.IsType<ExpandoObject>(Trip.Convert<object, object>(value, WireFormat.Json));
        Assert.Equal([1L], Assert.IsType<object[]>((object)json.Counted));
        Assert.Equal("AQ==", (string)json.Bytes);
        Assert.Equal("a", Assert.IsType<ExpandoObject>((object)json.Map).Single().Value);
    }

    [Fact]
    public void An_untyped_document_is_written_back_unchanged()
    {
        const string Json = """{"$type":"x","a":[1,2.0,{"b":null,"":[]}],"é":{},"a name that is far too long to be worth a place in any cache":true}""";
        object document = Trip.ReadJson<object>(Json);
        Assert.Equal(Json, Trip.WriteJson(document));
        Assert.Equal(Json, Trip.WriteJson(Trip.Convert<object, object>(document, WireFormat.Binary)));
    }

    [Fact]
    public void Names_are_written_once_and_allocated_once()
    {
        List<Dictionary<string, object>> rows = [.. Enumerable.Range(0, 50).Select(i => new Dictionary<string, object> { ["quantity"] = i })];
        Assert.InRange(Trip.Write(rows, WireFormat.Binary).Length, 100, 130);
        foreach (WireFormat format in Trip.Formats)
        {
            List<Dictionary<string, object>> copy = Trip.Convert<object, List<Dictionary<string, object>>>(rows, format);
            Assert.Same(copy[0].Keys.Single(), copy[49].Keys.Single());
        }
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_wide_object_is_another_dynamic_dictionary(WireFormat format)
    {
        Assert.IsType<ExpandoObject>(Trip.Convert<object, object>(Members(256), format));
        Dictionary<string, object> members = Members(257);
        members["Count"] = "mine";
        object wide = Trip.Convert<object, object>(members, format);
        Assert.IsNotType<ExpandoObject>(wide);
        Assert.Equal(Trip.Write(members, format), Trip.Write(wide, format));

        dynamic bag = wide;
        bag.Added = "new";
        Assert.Equal(("v256", "mine"), ((string)bag.m256, (string)bag.Count));

        var map = (IDictionary<string, object>)wide;
        map.Add("x", 1);
        map.Add(new("y", 2));
        Assert.True(map.Contains(new("y", 2)) && map.Remove(new KeyValuePair<string, object>("y", 2)) && map.Remove("x") && !map.ContainsKey("x"));
        Assert.True(map.TryGetValue("Added", out object added) && added == map["Added"]);
        Assert.Equal(map.Keys.Zip(map.Values, KeyValuePair.Create), map.ToArray());
        Assert.Equal(map.Keys, ((DynamicObject)wide).GetDynamicMemberNames());
        map.Clear();
        Assert.Empty(map);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_declared_ExpandoObject_has_a_limit(WireFormat format)
    {
        Assert.Equal(300, Trip.Convert<object, ExpandoObject>(Members(300), format).Count());
        Assert.Contains("4096", Trip.ReadFails<ExpandoObject>(Trip.Write(Members(4097), format), format).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Untyped_cycles_and_shared_values_survive(WireFormat format)
    {
        Dictionary<string, object> wide = Members(5000);
        Dictionary<string, object> root = Members(300);
        object marker = new();
        root["self"] = root;
        root["twice"] = new[] { wide, wide, marker, marker };
        byte[] message = Trip.Write(root, format, new() { PreserveReferences = true });

        dynamic copy = BinaronConvert.Deserialize<object>(message, new() { Format = format, PreserveReferences = true });
        Assert.Same((object)copy, (object)copy.self);
        Assert.Same((object)copy.twice[0], (object)copy.twice[1]);
        Assert.Same((object)copy.twice[2], (object)copy.twice[3]);
        Assert.Equal("v4999", (string)copy.twice[1].m4999);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Identifiers_matter_only_to_a_factory_of_object(WireFormat format)
    {
        byte[] message = Trip.Write(new object[] { new Point { X = 1 }, new ExpandoObject() }, format, new() { CustomObjectIdentifierProviders = [new Provider()] });
        object[] typed = Trip.Read<object[]>(message, format, new() { CustomObjectFactories = [new Factory()] });
        Assert.Equal(1, Assert.IsType<Point>(typed[0]).X);
        Assert.IsType<ExpandoObject>(typed[1]);
        Assert.Equal(format == WireFormat.Json ? """{"$type":"Point","X":1}""" : """{"X":1}""", Trip.WriteJson(Trip.Read<object[]>(message, format)[0]));
    }

    [Fact]
    public void Version_4_bytes_are_a_list_like_any_other() =>
        Assert.Equal([(byte)1], Assert.IsType<object[]>(Trip.Convert<byte[], object>([1], WireFormat.Binaron4)));

    [Theory]
    [InlineData("twitter.json")]
    [InlineData("citm_catalog.json")]
    public void A_real_document_survives_both_formats(string name)
    {
        byte[] json = SharedData.Read("json-documents", name);
        object document = BinaronConvert.Deserialize(json, new() { Format = WireFormat.Json });
        object copy = BinaronConvert.Deserialize(BinaronConvert.SerializeToBytes(document));
        Assert.True(JsonElement.DeepEquals(JsonElement.Parse(json), JsonElement.Parse(BinaronConvert.ToJson(copy))));
    }

    [Fact]
    public void A_converter_applies_in_an_object_slot()
    {
        var json = new JsonSerializerOptions { Converters = { new Mask() } };
        Assert.Equal("""["***",1]""", Trip.WriteJson(new object[] { "secret", 1 }, new() { JsonOptions = json }));
        Assert.Equal(["***"], Trip.Convert<object[], string[]>(["secret"], WireFormat.Binary, new() { JsonOptions = json }));
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void A_DynamicObject_is_the_members_that_it_names(WireFormat format)
    {
        dynamic bag = new Bag();
        bag.Name = "a";
        bag.Done = true;
        dynamic copy = Trip.Check((Bag)bag, format);
        Assert.Equal("a", (string)copy.Name);
        Assert.Contains("does not accept the member 'Locked'", Trip.ReadFails<Bag>(Trip.Write(new { Locked = 1 }, format), format).Message);
        Assert.Contains("GetDynamicMemberNames", Trip.WriteFails(new Nameless(), format).Message);
        Assert.Contains("does not give its value", Trip.WriteFails(new Boastful(), format).Message);
    }

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void An_ExpandoObject_can_be_populated_or_get_only(WireFormat format)
    {
        var expando = new ExpandoObject();
        expando.TryAdd("a", "1");
        BinaronConvert.Populate(expando, new MemoryStream(Trip.Write(new { b = "2" }, format)), new() { Format = format });
        Assert.Equal("""{"a":"1","b":"2"}""", Trip.WriteJson(expando));
        Assert.Equal("""{"Bag":{"b":"2"}}""", Trip.WriteJson(Trip.Convert<object, Holder>(new { Bag = new { b = "2" } }, format)));
    }

    private static Dictionary<string, object> Members(int count) => Enumerable.Range(0, count).ToDictionary(i => $"m{i}", object (i) => $"v{i}");

    private sealed class Point
    {
        public int X { get; set; }
    }

    private sealed class Provider : CustomObjectIdentifierProvider<object>
    {
        public override object GetIdentifier(Type objectType) => objectType.Name;
    }

    private sealed class Factory : CustomObjectFactory<object>
    {
        public override object Create(object identifier) => identifier is nameof(Point) ? new Point() : null;
    }

    private sealed class Holder
    {
        public Holder() => Bag.TryAdd("old", 1);

        public ExpandoObject Bag { get; } = new();
    }

    private sealed class Mask : JsonConverter<string>
    {
        public override string Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => reader.GetString();

        public override void Write(Utf8JsonWriter writer, string value, JsonSerializerOptions options) => writer.WriteStringValue("***");
    }

    private class Bag : DynamicObject
    {
        private readonly Dictionary<string, object> _members = [];

        public override IEnumerable<string> GetDynamicMemberNames() => _members.Keys;

        public override bool TryGetMember(GetMemberBinder binder, out object result) => _members.TryGetValue(binder.Name, out result);

        public override bool TrySetMember(SetMemberBinder binder, object value) => binder.Name != "Locked" && _members.TryAdd(binder.Name, value);
    }

    private sealed class Nameless : DynamicObject;

    private sealed class Boastful : DynamicObject
    {
        public override IEnumerable<string> GetDynamicMemberNames() => ["Missing"];
    }
}
