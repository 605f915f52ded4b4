using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

/// <summary>From its second use on, a collection type takes a shorter way, which must notice all that the first does.</summary>
public class WarmCollectionTests
{
    public static TheoryData<WireFormat> Formats => [.. Trip.Formats];

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_collection_that_changes_while_it_is_written_is_an_error(WireFormat format)
    {
        var options = new SerializerOptions { Format = format };
        foreach (int count in (int[])[1, 1, 3])
        {
            foreach (bool grows in (bool[])[true, false])
            {
                Dictionary<int, Meddler> map = [];
                List<Meddler> list = [];
                for (int i = 0; i < count; i++)
                {
                    map[i] = new(() => _ = grows ? map.TryAdd(-1, null) : map.Remove(0));
                    list.Add(new(grows ? () => list.Add(null) : list.Clear));
                }

                Assert.Contains("changed", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(map, options)).Message);
                Assert.Contains("changed", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(list, options)).Message);
            }
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_fault_in_an_item_has_its_path(WireFormat format)
    {
        var map = new Dictionary<string, object[]> { ["fine"] = [1], ["bad"] = [1, new List<object> { 2, Stream.Null }] };

        Assert.Equal("$.bad[1][1]", Trip.WriteFails(map, format).Path);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void Long_keys_and_values_survive_a_pause(WireFormat format) =>
        Trip.Check(Enumerable.Range(0, 4).ToDictionary(i => new string((char)('a' + i), 50_000), i => new[] { new string('v', 20_000 * i) }), format);

    [Fact]
    public void Short_raw_arrays_of_any_length_come_back_and_illegal_bits_do_not()
    {
        for (int count = 0; count < 135; count++)
        {
            Trip.Check(Enumerable.Range(0, count).Select(i => i * 1000).ToList(), WireFormat.Binary);
            byte[] flags = Trip.Write(Enumerable.Repeat(true, count + 1).ToArray(), WireFormat.Binary);
            Assert.Equal(count + 1, Trip.Read<bool[]>(flags, WireFormat.Binary).Count(flag => flag));
            flags[^1] = 2;
            Trip.ReadFails<bool[]>(flags, WireFormat.Binary);
        }
    }

    private sealed class Meddler(Action meddle)
    {
        public int Value
        {
            get
            {
                meddle();
                return 1;
            }

            set => _ = value;
        }
    }
}
