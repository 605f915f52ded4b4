using System.Globalization;

namespace Benchmarks.Measuring;

/// <summary>The mean cost of one call over a batch of calls.</summary>
/// <param name="Nanoseconds">Elapsed time.</param>
/// <param name="Paused">The part of that time for which the collector paused the process.</param>
/// <param name="Bytes">Memory allocated.</param>
internal readonly record struct Sample(double Nanoseconds, double Paused, double Bytes)
{
    public static Sample Parse(string line)
    {
        double[] parts = Array.ConvertAll(line.Split(' '), part => double.Parse(part, CultureInfo.InvariantCulture));
        return new(parts[0], parts[1], parts[2]);
    }

    public override string ToString() => FormattableString.Invariant($"{Nanoseconds} {Paused} {Bytes}");
}
