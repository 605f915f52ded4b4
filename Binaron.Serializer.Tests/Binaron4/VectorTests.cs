namespace Binaron.Serializer.Tests.Binaron4;

public class VectorTests(RecordedVectors vectors) : IClassFixture<RecordedVectors>
{
    private const string Unreadable = "quirk-lazy-string-null-unreadable";

    /// <summary>Where 4.1 ordered fields by their place in memory.</summary>
    private static readonly string[] Reordered =
    [
        "order-fields-and-properties", "order-class-fields-by-layout", "order-struct-with-reference", "order-inheritance",
        "order-inheritance-field-fills-gap", "runtime-type-wins", "value-tuple",
    ];

    public static IEnumerable<TheoryDataRow<string>> Names => RecordedVectors.Names();

    [Theory]
    [MemberData(nameof(Names))]
    public void Reads_untyped_as_recorded(string name)
    {
        RecordedVectors.Vector vector = vectors[name];
        if (name == Unreadable)
        {
            Assert.Contains("null string", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(vector.Bytes)).Message);
            return;
        }

        Assert.Equal(vector.Record.Dynamic, Untyped.Render(BinaronConvert.Deserialize(vector.Bytes)));
        Assert.Equal(vector.Record.Dynamic, Untyped.Render(BinaronConvert.Deserialize(new MemoryStream(vector.Bytes))));
    }

    [Theory]
    [MemberData(nameof(Names))]
    public void Reads_into_the_declared_type(string name)
    {
        RecordedVectors.Vector vector = vectors[name];
        if (name is Unreadable or "quirk-array-rank-2-flattened")
        {
            Assert.Throws<BinaronException>(() => vector.Read(vector.Bytes));
            return;
        }

        object? read = vector.Read(vector.Bytes);

        // Without an identifier, a derived object reads as its base.
        Assert.Equal(Loosely(vectors[name].Bytes, name == "runtime-type-wins"), Loosely(vector.Write(read)));

        static string Loosely(byte[] bytes, bool asParent = false)
        {
            object? value = BinaronConvert.Deserialize(bytes);
            foreach (string member in asParent ? ["CF", "CP", "CA"] : Array.Empty<string>())
            {
                Assert.True(((IDictionary<string, object?>)value!).Remove(member));
            }

            return Untyped.Render(value, loosely: true);
        }
    }

    [Theory]
    [MemberData(nameof(Names))]
    public void Writes_the_recorded_bytes_or_a_better_value(string name)
    {
        Assert.SkipWhen(name.StartsWith("datetime-", StringComparison.Ordinal) && !TimeZoneInfo.Local.HasSameRules(TimeZoneInfo.Utc), "These were recorded in UTC.");
        RecordedVectors.Vector vector = vectors[name];
        byte[] written = vector.Write(vector.Value);
        string? better = name switch
        {
            "quirk-array-rank-2-flattened" => "List{List{Int32(1),Int32(2)},List{Int32(3),Int32(4)}}",
            Unreadable => "List{String(\"a\"),null}",
            "quirk-dictionary-int-object-loses-scalars" => "Dictionary{Int32(1)=>Int32(42)}",
            _ when Reordered.Contains(name) => Untyped.Render(BinaronConvert.Deserialize(vector.Bytes), loosely: true),
            _ => null,
        };

        if (better is not null)
        {
            Assert.Equal(better, Untyped.Render(BinaronConvert.Deserialize(written), loosely: true));
        }
        else if (name == "quirk-custom-id-lost-when-list-is-boxed")
        {
            Assert.Equal([0x0A, 1, 0, 0, 0, 0x20], written[..6]);
        }
        else
        {
            Assert.Equal(vector.Record.Hex, Convert.ToHexStringLower(written));
        }
    }
}
