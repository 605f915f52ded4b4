namespace Binaron.Serializer.Tests.Generator;

public class ExtensionDataTests
{
    [Fact]
    public void WithoutDynamicCodeIdentifiersAreKeptAndIgnoredMembersAreNot()
    {
        var project = new Project("""
            [assembly: BinaronSerializable(typeof(Older))]
            [assembly: BinaronSerializable(typeof(Newer))]

            Older older = BinaronConvert.Deserialize<Older>(BinaronConvert.SerializeToBytes(new Newer(1, true, new Card(7))));
            Newer newer = BinaronConvert.Deserialize<Newer>(BinaronConvert.SerializeToBytes(older));
            Console.WriteLine(newer);

            record Older(int Id)
            {
                [JsonIgnore]
                public bool IsAdmin { get; set; }

                [JsonExtensionData]
                public Dictionary<string, object> Rest { get; set; }
            }

            record Newer(int Id, bool IsAdmin, Payment Paid);

            [JsonDerivedType(typeof(Card), "card")]
            record Payment;

            record Card(int Number) : Payment;
            """);

        Assert.Equal(["Newer { Id = 1, IsAdmin = False, Paid = Card { Number = 7 } }"], project.Run(hasDynamicCode: false));
    }
}
