using Benchmarks.Contenders;
using Benchmarks.Measuring;
using Benchmarks.Workloads;
using ScottPlot;

namespace Benchmarks.Reports;

/// <summary>The bar chart of the README: time as a share of the fastest peer's, in binary and in JSON.</summary>
internal static class Chart
{
    private static readonly (Operation Operation, Color Color, double Shift)[] Series =
        [(Operation.Write, Color.FromHex("#1f6fb4"), -0.2), (Operation.Read, Color.FromHex("#f0a030"), 0.2)];

    private static readonly (Workload Workload, string Label)[] Shown =
    [
        .. Catalog.Core.Select(workload => (workload, workload.Name)),
        (Roster.Workload("Derived4"), "Polymorphic"),
        (Roster.Workload("SurrogateIds"), "Typed ids"),
    ];

    public static void Save(Lab lab, string path)
    {
        var figure = new Multiplot();
        figure.AddPlots(2);
        Draw(figure.GetPlot(0), lab, Roster.Binary, Roster.MemoryPack, "Binary: time as a share of MemoryPack's (lower is faster)");
        Draw(figure.GetPlot(1), lab, Roster.Json, Roster.StjGenerated, "JSON: time as a share of source-generated System.Text.Json's");
        figure.SavePng(path, 1200, 720);
    }

    private static void Draw(Plot plot, Lab lab, Contender ours, Contender peer, string title)
    {
        List<Bar> bars = [];
        foreach ((Operation operation, Color color, double shift) in Series)
        {
            bars.AddRange(Shown
                .Select((shown, i) => (Position: i + shift, Share: lab.Typical(new(shown.Workload, ours, operation)) / lab.Typical(new(shown.Workload, peer, operation))))
                .Where(bar => !double.IsNaN(bar.Share))
                .Select(bar => new Bar { Position = bar.Position, Value = bar.Share, Size = 0.38, FillColor = color, LineWidth = 0, Label = $"{bar.Share:0.00}" }));
            plot.Legend.ManualItems.Add(new LegendItem { LabelText = operation.ToString(), FillColor = color });
        }

        plot.Add.Bars(bars);
        plot.Add.HorizontalLine(1, 1.5f, Colors.Gray, LinePattern.Dashed);
        plot.Title(title);
        plot.Axes.Bottom.SetTicks([.. Enumerable.Range(0, Shown.Length).Select(i => (double)i)], [.. Shown.Select(shown => shown.Label)]);
        plot.Axes.SetLimits(-0.6, Shown.Length - 0.4, 0, bars.Select(bar => bar.Value).Append(1).Max() * 1.25);
        plot.HideGrid();
        plot.ShowLegend(Alignment.UpperLeft, Orientation.Horizontal);
    }
}
