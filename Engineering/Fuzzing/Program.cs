using System.Globalization;
using System.Runtime.Loader;
using Fuzzing;
using SharpFuzz;

if (args is ["floats", .. var range])
{
    return range is [var first, var last]
        ? EveryFloat.Run(int.Parse(first, CultureInfo.InvariantCulture), int.Parse(last, CultureInfo.InvariantCulture))
        : EveryFloat.Run(0, EveryFloat.LastExponent);
}

if (args is not [var format, var duration, ..] || format is not ("binary" or "json" or "binaron4") || !double.TryParse(duration, CultureInfo.InvariantCulture, out double minutes))
{
    Console.Error.WriteLine("Usage: Fuzzing <binary|json|binaron4> <minutes> [seed]\n       Fuzzing floats [first exponent] [last exponent]");
    return 2;
}

// The campaign runs in a context of its own, where the library is the instrumented copy.
Coverage.Attach();
var context = new AssemblyLoadContext("instrumented");
string copy = Path.GetTempFileName();
File.Copy(Path.Combine(AppContext.BaseDirectory, "Binaron.Serializer.dll"), copy, overwrite: true);
Fuzzer.Instrument(copy, type => !type.Contains(".Metadata.", StringComparison.Ordinal), Options.Value);
context.LoadFromStream(new MemoryStream(File.ReadAllBytes(copy)));
File.Delete(copy);

int seed = args.Length > 2 ? int.Parse(args[2], CultureInfo.InvariantCulture) : Environment.TickCount;
Type campaign = context.LoadFromAssemblyPath(typeof(Coverage).Assembly.Location).GetType("Fuzzing.Campaign")!;
return (int)campaign.GetMethod("Run")!.Invoke(null, [format, TimeSpan.FromMinutes(minutes), seed])!;
