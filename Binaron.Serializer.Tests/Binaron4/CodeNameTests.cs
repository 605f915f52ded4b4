using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.BadInput.Tokens;

namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>Version 5 messages that have C# names, as converting version 4 without its types leaves them.</summary>
public class CodeNameTests
{
    [Fact]
    public void A_renamed_member_is_read_under_its_code_name()
    {
        Assert.Equal([new(99, "a"), new(98, "b"), new(97, "c")], Read<Invoice[]>(new[] { new { Total = 99, Payer = "a" }, new { Total = 98, Payer = "b" }, new { Total = 97, Payer = "c" } }));
        Assert.Equal(7, Trip.Read<Invoice>(Message([[0xEB], Text("Total"), [7, 0xF0]]), WireFormat.Binary).Total);
        Assert.Equal(5, Read<Contracted>(new { UnitPrice = 5 }).UnitPrice);
        Assert.Equal(5, Read<Plain>(new { UnitPrice = 5 }, new() { JsonOptions = new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower } }).UnitPrice);
    }

    [Fact]
    public void The_new_name_wins_wherever_it_stands()
    {
        Assert.Equal(2, Read<Invoice>(new { Total = "another member", total_due = 2 }).Total);
        Assert.Equal(2, Read<Invoice>(new { total_due = 2, Total = 1 }).Total);
    }

    [Fact]
    public void JSON_and_the_rules_of_System_Text_Json_know_only_the_new_name()
    {
        Assert.Equal(0, Trip.ReadJson<Invoice>("""{"Total":99}""").Total);
        Assert.Equal(0, Read<Invoice>(new { Total = 99 }, new() { RuleSet = RuleSet.SystemTextJson }).Total);
    }

    [Fact]
    public void Extension_data_keeps_its_own_keys_and_does_not_take_a_converted_member()
    {
        Open copy = Trip.Check(new Open { Rest = new() { ["Note"] = "kept" } }, WireFormat.Binary, new() { SkipNullValues = true });

        Assert.Equal((null, "kept"), (copy.Note, copy.Rest!["Note"]));
        Assert.Equal("old", Read<Open>(new { Note = "old" }).Note);
    }

    [Fact]
    public void A_name_that_has_moved_to_another_member_is_refused()
    {
        byte[] converted = BinaronConvert.SerializeToBytes(Enumerable.Repeat(new { Id = 1, NewId = 2 }, 3).ToArray());

        Assert.Contains("C# name 'NewId'", Trip.ReadFails<Moved[]>(converted, WireFormat.Binary).Message);
        Assert.Equal(new Moved(1, 2), Trip.Read<Moved[]>(converted, WireFormat.Binary, new() { RuleSet = RuleSet.Binaron4 })[2]);
        Assert.Contains("C# name 'AmountText'", Trip.ReadFails<StandIn>(BinaronConvert.SerializeToBytes(new { Amount = 1, AmountText = "1 EUR" }), WireFormat.Binary).Message);
        Trip.Check(new Moved(1, 2));
    }

    private static T Read<T>(object value, DeserializerOptions? options = null) => Trip.Read<T>(BinaronConvert.SerializeToBytes(value), WireFormat.Binary, options);

    public record Invoice([property: JsonPropertyName("total_due")] int Total, [property: Newtonsoft.Json.JsonProperty("paid_by")] string? Payer);

    public record Moved([property: JsonPropertyName("legacy")] int Id, [property: JsonPropertyName("Id")] int NewId);

    [DataContract]
    public class Contracted
    {
        [DataMember(Name = "price")]
        public int UnitPrice { get; set; }
    }

    public class Plain
    {
        public int UnitPrice { get; set; }
    }

    public class Open
    {
        [JsonPropertyName("remark")]
        public string? Note { get; set; }

        [JsonExtensionData]
        public Dictionary<string, object>? Rest { get; set; }
    }

    public class StandIn
    {
        [JsonIgnore]
        public int Amount { get; set; }

        [JsonPropertyName("amount")]
        public string? AmountText { get; set; }
    }
}
