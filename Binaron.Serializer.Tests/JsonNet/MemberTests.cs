using System.ComponentModel;
using System.ComponentModel.DataAnnotations;
using System.Runtime.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Support;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;
using static Binaron.Serializer.Tests.Corpus.Messages;
using Stj = System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.JsonNet;

/// <summary>Models that the core carries as Json.NET does, which is asked what is right.</summary>
public class MemberTests
{
    [JsonConverter(typeof(StringEnumConverter))]
    [Flags]
    private enum Rights : sbyte
    {
        None = 0,
        Read = 1,
        [EnumMember(Value = "may-write")]
        Write = 2,
        Both = 3,
        Share = 8,
        Sign = sbyte.MinValue,
    }

    private enum Shade
    {
        DarkRed,
        [EnumMember(Value = "Sky")]
        LightBlue,
    }

    private interface IAccount
    {
        [JsonProperty("id", Required = Required.Always)]
        int Key { get; set; }

        [JsonIgnore]
        string Token { get; set; }

        [JsonProperty("lost")]
        string Named { get; set; }
    }

    private interface IView
    {
        [Stj.JsonIgnore]
        string Token { get; }

        [Stj.JsonPropertyName("title")]
        string Name { get; }
    }

    private static readonly Dictionary<string, object> Models = new()
    {
        ["ShouldSerialize"] = new Shy[] { new() { Salary = 1 }, new() { Salary = 2, IsOpen = true } },
        ["ShouldSerialize on a struct"] = new ShyPoint[] { new() { X = 1 }, new() { X = -1 } },
        ["Specified"] = new Patch[] { new() { Age = 1 }, new() { Age = 2, AgeSpecified = true, Note = "n", NoteSpecified = true } },
        ["interface"] = new Account { Key = 1, Token = "t", Named = "n" },
        ["metadata class"] = new Scaffolded { Token = "t", Name = "n" },
        ["opt-in base"] = new Login { Id = 1, Password = "p", Name = "n" },
        ["opt-out"] = new OptedOut { Id = 1, Name = "n" },
        ["strategies"] = new Snake(),
        ["inherited strategy"] = new AfterSnake(),
        ["strategy over given names"] = new Forced(),
        ["flags"] = new[] { Rights.None, Rights.Both, Rights.Write | Rights.Share, Rights.Sign | Rights.Read, (Rights)4, (Rights)5 },
        ["enum members"] = new Palette(),
        ["enum keys"] = new Dictionary<Rights, Rights> { [Rights.Write] = Rights.Read, [(Rights)4] = Rights.None },
        ["enum items of a type"] = new Shades { Shade.DarkRed, Shade.LightBlue },
        ["defaults"] = new Defaults[] { new(), new() { Zero = 1, Port = 0, Text = null, Day = DayOfWeek.Sunday, Rate = 2.5m } },
        ["item settings"] = new Sparse(),
    };

    public static TheoryData<string> Names => [.. Models.Keys];

    [Theory, MemberData(nameof(Names))]
    public void A_model_is_written_and_read_as_JsonNet_does(string name)
    {
        object model = Models[name];
        string expected = JsonConvert.SerializeObject(model);
        AssertSame(expected, Trip.WriteJson(model));

        Type type = model.GetType();
        string again = JsonConvert.SerializeObject(JsonConvert.DeserializeObject(expected, type));
        byte[] binary = Trip.Write(model, WireFormat.Binary);
        Assert.Equal(again, JsonConvert.SerializeObject(BinaronConvert.Deserialize(new MemoryStream(binary), type)));
        Assert.Equal(again, JsonConvert.SerializeObject(
            BinaronConvert.Deserialize(new MemoryStream(System.Text.Encoding.UTF8.GetBytes(expected)), type, new() { Format = WireFormat.Json })));
    }

    [Theory, BothFormats]
    public void Binary_leaves_out_the_same_members(WireFormat format)
    {
        Assert.Equal("IsOpen", NamesOf(new Shy { Salary = 1 }, format));
        Assert.Equal("id Named", NamesOf(new Account(), format));
        Assert.Equal("", NamesOf(new Defaults(), format));
    }

    [Theory, BothFormats]
    public void Reading_a_member_marks_it_as_specified(WireFormat format)
    {
        Patch patch = As<Patch>(new { Note = (string)null }, format);
        Assert.Equal((false, true), (patch.AgeSpecified, patch.NoteSpecified));
    }

    [Theory, BothFormats]
    public void An_absent_member_is_populated_with_its_default(WireFormat format)
    {
        Populated read = As<Populated>(new { }, format);
        Assert.Equal((30, "x", 0), (read.Timeout, read.Text, read.Plain));
        Assert.Null(Trip.Check(new Populated(1) { Text = null }, format, new() { SkipNullValues = true }).Text);
    }

    [Theory, BothFormats]
    public void Item_settings_require_members(WireFormat format)
    {
        Assert.Contains("'Name' is missing", Fails<Strict>(new { Note = "n" }, format).Message.Replace('"', '\''));
        Assert.Equal("n", As<Strict>(new { Name = "n" }, format).Name);
        Assert.Contains("Other", Fails<Strict>(new { Name = "n", Other = 1 }, format).Message);
    }

    [Theory, BothFormats]
    public void An_override_that_is_marked_travels(WireFormat format)
    {
        Assert.Equal(7, Trip.Check(new NamedRow { Id = 7 }, format).Id);
        Assert.Equal("id code", NamesOf(new NamedRow(), format));
    }

    [Theory, BothFormats]
    public void System_Text_Json_attributes_on_an_interface_count_where_it_is_declared(WireFormat format)
    {
        var value = new Viewed { Token = "t", Name = "n", Inner = new() { Token = "u" } };
        Assert.Equal("Token Name Inner", NamesOf(value, format));
        Assert.Equal("title Inner", NamesOf<IView>(value, format));

        Viewed copy = Trip.Convert<IView[], Viewed[]>([value], format)[0];
        Assert.Equal((null, "n", "u"), (copy.Token, copy.Name, copy.Inner.Token));

        var map = new TypeMap<IView>().Add<Viewed>("v");
        byte[] message = Trip.Write(value, format, new() { CustomObjectIdentifierProviders = [map] });
        Assert.Null(Trip.Read<IView>(message, format, new() { CustomObjectFactories = [map] }).Token);
    }

    [Theory, BothFormats]
    public void A_parameter_with_the_type_of_a_settable_member_gets_its_default(WireFormat format)
    {
        Assert.Equal("Ann Lee", Trip.Check(new Person("Ann", "Lee"), format).Name);
        Assert.Contains("clock", Fails<Timed>(new { Name = "n" }, format).Message);
    }

    [Theory, BothFormats]
    public void An_object_is_read_into_where_the_model_asks_for_that(WireFormat format)
    {
        Reusing read = As<Reusing>(new { A = new { Salary = 1 }, B = new { Salary = 1 }, C = new { Salary = 1 } }, format);
        Assert.Equal((true, true, false), (read.A.IsOpen, read.B.IsOpen, read.C.IsOpen));
    }

    [Fact]
    public void An_enum_that_allows_no_numbers_refuses_them_in_JSON()
    {
        Assert.Contains("allows no numbers", Trip.WriteFails((Stored.Tier)9, WireFormat.Json).Message);
        Assert.Contains("a name of Tier", Trip.ReadFails<Stored.Tier>("1"u8.ToArray(), WireFormat.Json).Message);
        Assert.Equal(BinaronErrorKind.Mismatch, Trip.ReadFails<Stored.Tier>("\"basic, very_good\""u8.ToArray(), WireFormat.Json).Kind);
    }

    [Fact]
    public void A_web_client_keeps_to_what_a_server_knows()
    {
        var client = new BinaronSerializer { RuleSet = RuleSet.WebClient };
        Assert.Equal("3", client.ToJson(Rights.Both));
        Assert.Contains("firstname", client.ToJson(new Snake()), StringComparison.OrdinalIgnoreCase);
    }

    private static void AssertSame(string expected, string actual) =>
        Assert.True(JToken.DeepEquals(JToken.Parse(expected), JToken.Parse(actual)), $"Json.NET wrote {expected}, and we wrote {actual}.");

    private struct ShyPoint
    {
        public int X { get; set; }

        public readonly bool ShouldSerializeX() => X > 0;
    }

    private sealed class Shy
    {
        public int Salary { get; set; }

        public bool IsOpen { get; set; }

        public bool ShouldSerializeSalary() => IsOpen;
    }

    private sealed class Patch
    {
        [JsonIgnore]
        public bool NoteSpecified;

        public int Age { get; set; }

        public bool AgeSpecified { get; set; }

        public string Note { get; set; }
    }

    private sealed class Account : IAccount
    {
        public int Key { get; set; }

        public string Token { get; set; }

        [JsonProperty]
        public string Named { get; set; }
    }

    private sealed class Viewed : IView
    {
        public string Token { get; set; }

        public string Name { get; set; }

        public Viewed Inner { get; set; }
    }

    [MetadataType(typeof(Notes))]
    private sealed class Scaffolded
    {
        [DataMember]
        public string Token { get; set; }

        [JsonProperty("own")]
        public string Name { get; set; }

        private sealed class Notes
        {
            [JsonIgnore]
            public string Token { get; set; }

            [JsonProperty("noted")]
            public string Name { get; set; }
        }
    }

    [JsonObject(MemberSerialization.OptIn)]
    private class Entity
    {
        [JsonProperty]
        public int Id { get; set; }
    }

    private sealed class Login : Entity
    {
        public string Password { get; set; }

        [JsonProperty]
        public string Name { get; set; }
    }

    [JsonObject(MemberSerialization.OptOut)]
    private sealed class OptedOut : Entity
    {
        public string Name { get; set; }
    }

    private class BeforeSnake
    {
        public int BaseName { get; set; } = 1;
    }

    [JsonObject(NamingStrategyType = typeof(SnakeCaseNamingStrategy))]
    private class Snake : BeforeSnake
    {
        public int FirstName { get; set; } = 2;

        public int IPv6Address2 { get; set; } = 3;

        [JsonProperty("GivenName")]
        public int Given { get; set; } = 4;

        [JsonProperty(NamingStrategyType = typeof(KebabCaseNamingStrategy))]
        public int LastName { get; set; } = 5;

        [JsonProperty(NamingStrategyType = typeof(Shouting))]
        public int Loud { get; set; } = 6;
    }

    private sealed class AfterSnake : Snake
    {
        public int OwnName { get; set; } = 7;
    }

    [JsonObject(NamingStrategyType = typeof(CamelCaseNamingStrategy), NamingStrategyParameters = [false, true])]
    private sealed class Forced
    {
        [JsonProperty("URLValue")]
        public int Given { get; set; } = 1;
    }

    private sealed class Shouting : NamingStrategy
    {
        protected override string ResolvePropertyName(string name) => name.ToUpperInvariant() + "!";
    }

    private sealed class Palette
    {
        public Shade Plain { get; set; } = Shade.LightBlue;

        [JsonConverter(typeof(StringEnumConverter))]
        public Shade? Named { get; set; } = Shade.LightBlue;

        [JsonConverter(typeof(StringEnumConverter), true)]
        public Shade Camel { get; set; }

        [JsonConverter(typeof(StringEnumConverter), typeof(KebabCaseNamingStrategy))]
        public Shade Kebab { get; set; }

        [JsonProperty(ItemConverterType = typeof(StringEnumConverter))]
        public Shade?[] Items { get; set; } = [Shade.DarkRed, null];
    }

    [JsonArray(ItemConverterType = typeof(StringEnumConverter))]
    private sealed class Shades : List<Shade>;

    private sealed class Defaults
    {
        [JsonProperty(DefaultValueHandling = DefaultValueHandling.Ignore)]
        public int Zero { get; set; }

        [DefaultValue(80), JsonProperty(DefaultValueHandling = DefaultValueHandling.Ignore)]
        public long Port { get; set; } = 80;

        [DefaultValue(""), JsonProperty(DefaultValueHandling = DefaultValueHandling.IgnoreAndPopulate)]
        public string Text { get; set; } = "";

        [DefaultValue(DayOfWeek.Friday), JsonProperty(DefaultValueHandling = DefaultValueHandling.IgnoreAndPopulate)]
        public DayOfWeek Day { get; set; } = DayOfWeek.Friday;

        [DefaultValue(typeof(decimal), "1.5"), JsonProperty(DefaultValueHandling = DefaultValueHandling.Ignore)]
        public decimal Rate { get; set; } = 1.5m;
    }

    private sealed class Populated(int timeout)
    {
        [DefaultValue(30), JsonProperty(DefaultValueHandling = DefaultValueHandling.Populate)]
        public int Timeout { get; } = timeout;

        [DefaultValue("x"), JsonProperty(DefaultValueHandling = DefaultValueHandling.Populate)]
        public string Text { get; set; }

        [JsonProperty(DefaultValueHandling = DefaultValueHandling.Populate)]
        public int Plain { get; set; } = 5;
    }

    [JsonObject(ItemNullValueHandling = NullValueHandling.Ignore, ItemConverterType = typeof(StringEnumConverter))]
    private sealed class Sparse
    {
        public Shade? Gone { get; set; }

        [JsonProperty(NullValueHandling = NullValueHandling.Include)]
        public Shade? Kept { get; set; }

        public Shade Named { get; set; }
    }

    [JsonObject(ItemRequired = Required.Always, MissingMemberHandling = MissingMemberHandling.Error)]
    private sealed class Strict
    {
        public string Name { get; set; }

        [JsonProperty(Required = Required.Default)]
        public string Note { get; set; }
    }

    private abstract class Row
    {
        [Stj.JsonIgnore]
        public abstract int Id { get; init; }

        [JsonIgnore]
        public virtual int Code { get; set; }

        [JsonIgnore]
        public virtual int Secret { get; set; }
    }

    private sealed class NamedRow : Row
    {
        [Stj.JsonPropertyName("id")]
        public override int Id { get; init; }

        [JsonProperty("code")]
        public override int Code { get; set; }

        public override int Secret { get; set; }
    }

    private sealed class Person(string first, string last)
    {
        public string Name { get; set; } = $"{first} {last}";
    }

    private sealed class Timed(TimeProvider clock)
    {
        public string Name { get; set; } = clock.ToString();
    }

    private sealed class Reusing
    {
        [JsonProperty(ObjectCreationHandling = ObjectCreationHandling.Reuse)]
        public Shy A { get; set; } = new() { IsOpen = true };

        [Stj.JsonObjectCreationHandling(Stj.JsonObjectCreationHandling.Populate)]
        public Shy B { get; set; } = new() { IsOpen = true };

        public Shy C { get; set; } = new() { IsOpen = true };
    }
}
