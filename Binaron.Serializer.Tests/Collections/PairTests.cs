using System.Collections.Immutable;
using Binaron.Serializer.Tests.Corpus;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

public class PairTests
{
    [Theory, BothFormats]
    public void A_map_or_an_object_is_read_as_any_sequence_of_pairs(WireFormat format)
    {
        Dictionary<int, string> map = new() { [2] = "b", [1] = "a" };
        Assert.Equal([.. map], Trip.Convert<Dictionary<int, string>, KeyValuePair<int, string>[]>(map, format));
        Assert.Equal([.. map], Trip.Convert<Dictionary<int, string>, ImmutableArray<KeyValuePair<int, string>>>(map, format).ToList());
        Assert.Equal([new("X", 1L)], Trip.Convert<object, IEnumerable<KeyValuePair<string, long>>>(new { X = 1 }, format));
        Assert.Equal([.. map], Trip.Convert<object, Holder>(new { Pairs = map }, format).Pairs);
        Assert.Equal("$.X", Trip.ReadFails<List<KeyValuePair<string, bool>>>(Trip.Write(new { X = 1 }, format), format).Path);
    }

    [Fact]
    public void Pairs_keep_a_repeated_name() => Assert.Equal([new("a", 1), new("a", 2)], Trip.ReadJson<List<KeyValuePair<string, int>>>("""{"a":1,"a":2}"""));

    private sealed class Holder
    {
        public List<KeyValuePair<int, string>> Pairs { get; } = [new(9, "z")];
    }
}
