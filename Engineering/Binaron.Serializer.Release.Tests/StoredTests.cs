using System.Text;

namespace Binaron.Serializer.Release.Tests;

public class StoredTests
{
    public static TheoryData<string, WireFormat> Messages =>
    [
        .. from stored in Stored.All
           from format in (WireFormat[])[WireFormat.Binary, WireFormat.Json]
           where format == WireFormat.Binary || !stored.IsBinaryOnly
           select (stored.Name, format),
    ];

    [Theory]
    [MemberData(nameof(Messages))]
    public void What_the_last_release_wrote_reads_whole(string name, WireFormat format)
    {
        Stored stored = Stored.All.Single(candidate => candidate.Name == name);
        object? read = stored.Read(File.ReadAllBytes(Path.Combine(Checkout.Root, "golden", "5.0", stored.FileName(format))), format);

        Assert.Equal(Encoding.UTF8.GetString(stored.Write(stored.Value, WireFormat.Json)), Encoding.UTF8.GetString(stored.Write(read, WireFormat.Json)));
        Assert.Equal(stored.Write(stored.Value, WireFormat.Binary), stored.Write(read, WireFormat.Binary));
    }
}
