namespace Binaron.Serializer.Tests.Corpus;

public class CorpusTests
{
    public static TheoryData<string, WireFormat> Cases => [.. Case.All.SelectMany(item => item.Formats.Select(format => (item.Name, format)))];

    [Theory]
    [MemberData(nameof(Cases))]
    public void RoundTripsThroughEveryEntryPoint(string name, WireFormat format) => Named(name).Run(format);

    [Theory]
    [MemberData(nameof(Cases))]
    public void RoundTripsWhereverTheInputIsSplit(string name, WireFormat format) => Named(name).RunSplit(format);

    private static Case Named(string name) => Case.All.Single(item => item.Name == name);
}
