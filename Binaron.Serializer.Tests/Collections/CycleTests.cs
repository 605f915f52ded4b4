using System.Collections.Immutable;
using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.Tests.Corpus;

namespace Binaron.Serializer.Tests.Collections;

/// <summary>Each key's name comes after the collections that lead back to it.</summary>
public class CycleTests
{
    [Theory, BothFormats]
    public async Task Sets_and_maps_are_filled_once_their_keys_are_complete(WireFormat format)
    {
        Person[] people = [new() { Name = "a" }, new() { Name = "b" }, new() { Name = "c" }];
        foreach (Person person in people)
        {
            Person[] others = [.. people.Where(other => !other.Equals(person)).Reverse()];
            (person.Set, person.Sorted, person.Map) = ([.. others], [.. others], others.ToDictionary(other => other, other => other.Name));
            person.Queue = new(others.Select(other => (other.Name, other)));
            Array.ForEach(others, person.Filled.Add);
        }

        var serializer = new BinaronSerializer { Format = format, PreserveReferences = true };
        Check(serializer.Deserialize<Person>(serializer.SerializeToBytes(people[0]))!);
        await foreach (Person streamed in serializer.DeserializeAsyncEnumerable<Person>(new MemoryStream(serializer.SerializeToBytes(people[..1]))))
        {
            Check(streamed);
        }

        static void Check(Person first)
        {
            Person[] all = [first, .. first.Sorted];
            Assert.Equal("abc", string.Concat(all.Select(person => person.Name)));
            foreach (Person person in all)
            {
                Person[] others = [.. all.Where(other => !other.Equals(person))];
                Assert.Equal(others, person.Sorted.ToArray());
                Assert.Equal(others[0].Name, person.Queue.Peek());
                Assert.All(others, other => Assert.True(person.Set.Contains(other) && person.Filled.Contains(other) && person.Map[other] == other.Name));
            }
        }
    }

    [Theory, BothFormats]
    public void One_that_cannot_be_filled_again_is_an_error_only_if_it_is_wrong(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format, PreserveReferences = true };
        Check((owner, key) => owner.Frozen = [key], owner => owner.Frozen);
        Check((owner, key) => owner.Copied = [key], owner => owner.Copied);

        void Check(Action<Stiff, Stiff> hold, Func<Stiff, IReadOnlySet<Stiff>> held)
        {
            Stiff a = new() { Id = 1 }, b = new() { Id = 2 }, c = new() { Id = 3 };
            hold(a, c);
            hold(b, c);
            Stiff[] shared = serializer.Deserialize<Stiff[]>(serializer.SerializeToBytes(new[] { a, b }))!;
            Assert.True(held(shared[1]).Contains(held(shared[0]).Single()));

            hold(c, a);
            Assert.Contains("lies on a cycle", Assert.Throws<BinaronException>(() => serializer.Deserialize<Stiff>(serializer.SerializeToBytes(a))).Message);
        }
    }

    private sealed class Person : IComparable<Person>
    {
        public HashSet<Person> Set { get; set; } = [];

        public SortedSet<Person> Sorted { get; set; } = [];

        public Dictionary<Person, string> Map { get; set; } = [];

        [SuppressMessage("Performance", "CA1859", Justification = "A set behind an interface of lists is the case.")]
        public ICollection<Person> Filled { get; } = new HashSet<Person>();

        public PriorityQueue<string, Person> Queue { get; set; } = new();

        public string Name { get; set; } = null!;

        public int CompareTo(Person? other) => string.CompareOrdinal(Name, other!.Name);

        public override bool Equals(object? obj) => obj is Person other && other.Name == Name;

        public override int GetHashCode() => Name.GetHashCode();
    }

    private sealed class Stiff
    {
        public ImmutableHashSet<Stiff> Frozen { get; set; } = [];

        public HashSet<Stiff> Copied { get; set => field = [.. value]; } = [];

        public int Id { get; set; }

        public override bool Equals(object? obj) => obj is Stiff other && other.Id == Id;

        public override int GetHashCode() => Id;
    }
}
