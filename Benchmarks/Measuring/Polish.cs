namespace Benchmarks.Measuring;

/// <summary>
/// Separates what a case costs from how fast the machine was. A shared machine changes its speed twofold from one
/// moment to the next, but alike for samples that follow each other closely.
/// </summary>
internal static class Polish
{
    /// <summary>The time of each case when the machine is at its faster speed.</summary>
    /// <param name="times">For each case, one sample from each round.</param>
    public static double[] Times(double[][] times)
    {
        double[] costs = [.. times.Select(samples => Quantile(samples, 0.5))];
        double[] slowness = [];
        for (int pass = 0; pass < 3; pass++)
        {
            slowness = [.. Enumerable.Range(0, times[0].Length).Select(round => Quantile(times.Select((samples, i) => samples[round] / costs[i]), 0.5))];
            costs = [.. times.Select(samples => Quantile(samples.Zip(slowness, (time, factor) => time / factor), 0.5))];
        }

        double quiet = Quantile(slowness, 0.1);
        return [.. costs.Select(cost => cost * quiet)];
    }

    /// <summary>Interpolates between neighbours. It is NaN if there are no values.</summary>
    public static double Quantile(IEnumerable<double> values, double share)
    {
        double[] sorted = [.. values.Order()];
        double place = (sorted.Length - 1) * share;
        return sorted.Length == 0 ? double.NaN : double.Lerp(sorted[(int)place], sorted[(int)Math.Ceiling(place)], place % 1);
    }
}
