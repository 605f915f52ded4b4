namespace Binaron.Serializer.Tests.Corpus;

internal static class MixedCases
{
    public static Case[] All =>
    [
        new Case<MixedAll[]>("arguments mixed with other members", [Full(), Sparse(), Full()]) { Formats = Case.Current },
        new Case<MixedAll[]>("mixed members without nulls", [Sparse(), Full()]) { Formats = Case.Current, WriteOptions = static () => new() { SkipNullValues = true } },
        new Case<MixedAll[]>("mixed members with references", Shared())
        {
            Formats = Case.Current,
            WriteOptions = static () => new() { PreserveReferences = true },
            ReadOptions = static () => new() { PreserveReferences = true },
        },
    ];

    private static MixedPart Part(int x) => new() { X = x, Y = $"y{x}" };

    private static MixedAll Full() => new(
        new(Part(1)) { A = 1, B = "b", D = { 1 } },
        new MixedLate(2).With("late", 2),
        new("held") { C = { X = 3 }, D = { 3 } },
        new(4, "quiet") { C = Part(4), D = [4] },
        new MixedFinished("finished") { A = 5, C = Part(5), D = { 5 } }.Finished(),
        new(6) { B = "struct", C = Part(6), D = { 6 }, Calls = 1 },
        new(7) { B = "called", C = Part(7), D = { 7 }, Calls = "<initialcalled>" },
        new(null, "supplied") { A = 8, C = Part(8), D = [8] })
    {
        Node = new MixedBranch(new MixedLeaf("left") { A = 9, C = Part(9) }, new(10) { Calls = 1 }) { More = { new MixedLeaf("more") { D = { 11 } } } },
    };

    private static MixedAll Sparse() =>
        new(new(null), new(0), new(null), new(0, null) { D = null }, new MixedFinished(null).Finished(), new(0) { Calls = 1 }, new(0) { Calls = "<initialinitial>" }, new());

    private static MixedAll[] Shared()
    {
        MixedAll all = Full();
        var root = (MixedBranch)all.Node!;
        root.More.Add(new MixedBranch(root.Left, null) { Parent = root });
        all.Quiet.C = all.Early.C;
        return [all, all with { Node = root.Left }, all];
    }
}
