using System.Collections.Immutable;
using Binaron.Serializer.Tests.Corpus;

namespace Binaron.Serializer.Tests.Collections;

public class ImmutableTests
{
    [Theory, BothFormats]
    public void Items_are_written_in_the_order_of_the_enumerator(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format };
        var colliding = EqualityComparer<string>.Create((a, b) => a == b, text => text.Length);
        foreach (int count in (int[])[0, 1, 2, 17, 700])
        {
            string[] words = [.. Enumerable.Range(0, count).Select(i => $"{i * 37 % 1009}")];
            Dictionary<string, int> map = words.ToDictionary(word => word, word => word.Length);
            Check(words.ToImmutableList());
            Check(words.Select(int.Parse).ToImmutableList());
            Check(words.ToImmutableSortedSet());
            Check(words.ToImmutableHashSet());
            Check(words.ToImmutableHashSet(colliding));
            Check<object>(words.ToImmutableList());
            CheckMap(map.ToImmutableDictionary());
            CheckMap(map.ToImmutableDictionary(format == WireFormat.Json ? colliding : null));
            CheckMap(map.ToImmutableSortedDictionary());
        }

        void Check<T>(IEnumerable<T> items) => Assert.Equal(serializer.SerializeToBytes(new System.Collections.ObjectModel.Collection<T>([.. items])), serializer.SerializeToBytes(items));

        void CheckMap(IReadOnlyDictionary<string, int> entries) => Assert.Equal(serializer.SerializeToBytes(new OrderedDictionary<string, int>(entries)), serializer.SerializeToBytes(entries));
    }
}
