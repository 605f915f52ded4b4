using System.Text.Json;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>One instance of JSON options, used by calls that differ in other ways.</summary>
public class SharedOptionsTests
{
    [Fact]
    public void OptionsCountAsTheyAreAtEachCall()
    {
        var options = new SerializerOptions { JsonOptions = new() };
        Assert.Equal("""{"TheId":1}""", BinaronConvert.ToJson(new Item(1), options));
        options.JsonOptions.PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower;
        Assert.Equal("""{"the_id":1}""", BinaronConvert.ToJson(new Item(1), options));
        options.JsonOptions.PropertyNamingPolicy = JsonNamingPolicy.KebabCaseLower;
        options.JsonOptions.MakeReadOnly(populateMissingResolver: true);
        Assert.Equal("""{"the-id":1}""", BinaronConvert.ToJson(new Item(1), options));
    }

    [Fact]
    public void ReadOnlyOptionsDoNotCarrySurrogatesOrAFormatToTheNextCall()
    {
        JsonSerializerOptions web = JsonSerializerOptions.Web;
        var surrogate = Surrogate.Create<Item, int>(item => item.TheId, id => new(id));
        for (int round = 0; round < 2; round++)
        {
            Assert.Equal("""{"theId":1}""", BinaronConvert.ToJson(new Item(1), new() { JsonOptions = web }));
            Assert.Equal("1", BinaronConvert.ToJson(new Item(1), new() { JsonOptions = web, Surrogates = [surrogate] }));
            Assert.Equal("TheId", Messages.NamesOf(new Item(1), WireFormat.Binaron4, new() { JsonOptions = web }));
        }
    }

    private sealed record Item(int TheId);
}
