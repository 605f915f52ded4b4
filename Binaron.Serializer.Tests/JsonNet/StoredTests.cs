using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonNet;

public class StoredTests
{
    [Fact]
    public void What_release_5_0_stored_opens_but_for_the_members_that_are_now_hidden()
    {
        Stored.Account expected = Stored.Create();
        expected.Token = null;
        Assert.Null(Deep.Difference(expected, Trip.Read<Stored.Account>(StoredMessages.Binary, WireFormat.Binary)));
    }

    [Fact]
    public void Its_JSON_opens_under_the_names_that_it_had()
    {
        Stored.Account read = Trip.ReadJson<Stored.Account>("""{"Key":7,"Token":"t","Kept":"k","FirstName":"Ann","Home":{"Street":"High"},"Boss":{"Name":"Bo"}}""");
        Assert.Equal((7, null, "k", "Ann", "High", "Bo"), (read.Key, read.Token, read.Kept, read.FirstName, read.Home.Street, read.Boss.Name));
    }

    [Fact]
    public void JSON_that_a_converter_may_have_written_is_not_taken_for_members() =>
        Assert.Contains("Binaron.Serializer.JsonNet", Trip.ReadFails<Stored.Money>("""{"Amount":1}"""u8.ToArray(), WireFormat.Json).Message);
}
