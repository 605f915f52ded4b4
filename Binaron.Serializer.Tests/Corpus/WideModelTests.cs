using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>The code for a model of many members is in several parts, and a message can stop in any of them.</summary>
public class WideModelTests
{
    [Theory, BothFormats]
    public void A_wide_class_and_a_wide_struct_survive(WireFormat format)
    {
        Row[] rows = [.. Enumerable.Range(0, 400).Select(i => new Row(i) { Cells = CellsOf(i), B = i, L = $"{i}", M = i * 1000, N = i % 2 == 0 ? null : i, X = new('x', i), Y = i, Z = -i })];

        Assert.Equal(rows, Trip.Check(rows, format));
    }

    [Theory, BothFormats]
    public void A_late_member_may_be_missing_unknown_or_wrong(WireFormat format)
    {
        Row[] read = Messages.As<Row[]>(Enumerable.Range(0, 4).Select(i => new { A = i, M = 2, Other = "o", Z = 3 }).ToArray(), format);

        Assert.Equal(Enumerable.Range(0, 4).Select(i => new Row(i) { M = 2, Z = 3 }), read);
        Assert.Equal("$.Z", Messages.Fails<Row>(new { A = 1, Z = "z" }, format).Path);
    }

    private static Cells CellsOf(int i) => new() { A = i, L = i + 1, M = i + 2, N = new('n', i % 70), O = i + 3 };

    private record struct Cells(int A, int B, int C, int D, int E, int F, int G, int H, int I, int J, int K, long L, long M, string? N, double O);

    private sealed record Row(int A)
    {
        public int B { get; init; }

        public int? C { get; init; }

        public long D { get; init; }

        public decimal? E { get; init; }

        public string? F { get; init; }

        public bool G { get; init; }

        public Guid H { get; init; }

        public double I { get; init; }

        public DateOnly? J { get; init; }

        public DayOfWeek K { get; init; }

        public string? L { get; init; }

        public int M { get; init; }

        public int? N { get; init; }

        public Cells Cells { get; init; }

        public string? X { get; init; }

        public long Y { get; init; }

        public int Z { get; init; }
    }
}
