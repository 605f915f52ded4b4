namespace Binaron.Serializer.Tests.Generator;

public class GetterTests
{
    [Fact]
    public void SourceShowsTheSameFieldsAsIL()
    {
        var project = new Project("""
            using System.Collections.Immutable;
            using System.Linq;

            [assembly: BinaronSerializable(typeof(Shown))]

            Shown shown = BinaronConvert.FromJson<Shown>(Shown.Message.Replace('\'', '"'));
            Console.WriteLine(BinaronConvert.ToJson(shown).Replace('"', '\''));

            class Address
            {
                public int Zip { get; set; }
            }

            class Shown
            {
                public const string Message = "{'A':[1],'B':[2],'C':[3],'D':[4],'E':[5],'F':[6],'G':[7],'H':[8],'I':[9],'J':[1],'K':{'a':1},'L':{'Zip':1},"
                    + "'Distinct':[2],'Snapshot':[2]}";

                List<int> _1 = null, _2 = null, _3 = [], _4 = [], _5 = [], _6 = [], _all = [0, 0];
                int[] _7 = [];
                IReadOnlyList<int> _view;
                Address _address;
                List<int> _snapshot;
                IList<int> _8 = [], _9 = [];
                HashSet<int> _10 = [];
                Dictionary<string, int> _11 = [];

                public IReadOnlyCollection<int> A => _1?.AsReadOnly();
                public IEnumerable<int> B => _2 ?? [];
                public IReadOnlyList<int> C => _view ??= _3.AsReadOnly();
                public IReadOnlyList<int> D => _4.ToList().AsReadOnly();
                public IReadOnlyList<int> E => [.. _5];
                public List<int> F => new(_6);
                public int[] G => (int[])_7.Clone();
                public IReadOnlyList<int> H => (IReadOnlyList<int>)_8;
                public IReadOnlyList<int> I => _9 as IReadOnlyList<int>;
                public IReadOnlySet<int> J => _10.ToHashSet();
                public IReadOnlyDictionary<string, int> K => _11.ToImmutableDictionary();
                public Address L => _address ??= new();
                public HashSet<int> Distinct => _all.ToHashSet();
                public List<int> Snapshot => _snapshot ??= _all.ToList();
            }
            """);

        string[] expected =
        [
            "{'A':[1],'B':[2],'C':[3],'D':[4],'E':[5],'F':[6],'G':[7],'H':[8],'I':[9],'J':[1],'K':{'a':1},'L':{'Zip':1},'Distinct':[0],'Snapshot':[0,0]}",
        ];
        Assert.Equal(expected, project.Run(hasDynamicCode: true));
        Assert.Equal(expected, project.Run(hasDynamicCode: false));
    }
}
