using System.Diagnostics;

namespace Benchmarks.Measuring;

/// <summary>A program that is spoken to in lines. What it reports as errors goes to the console.</summary>
internal sealed class ChildProcess : IDisposable
{
    private readonly Process _process;

    /// <summary>Starts an executable, or this program again if <paramref name="executable"/> is null.</summary>
    public ChildProcess(string? executable, IEnumerable<string> arguments, params (string Name, string Value)[] environment)
    {
        bool hosted = executable is null && Path.GetFileNameWithoutExtension(Environment.ProcessPath) == "dotnet";
        var start = new ProcessStartInfo(executable ?? Environment.ProcessPath!, hosted ? arguments.Prepend(typeof(ChildProcess).Assembly.Location) : arguments)
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
        };
        foreach ((string name, string value) in environment)
        {
            start.Environment[name] = value;
        }

        _process = Process.Start(start)!;
    }

    /// <summary>Keeps its main thread on one of the processors that this program may use, or lets it use all if <paramref name="turn"/> is null.</summary>
    public void Pin(int? turn)
    {
        if (OperatingSystem.IsLinux() || OperatingSystem.IsWindows())
        {
            using var current = Process.GetCurrentProcess();
            nint all = current.ProcessorAffinity;
            nint[] each = [.. Enumerable.Range(0, 8 * nint.Size).Select(bit => all & ((nint)1 << bit)).Where(mask => mask != 0)];
            _process.ProcessorAffinity = turn is null ? all : each[turn.Value % each.Length];
        }
    }

    public string ReadLine() =>
        _process.StandardOutput.ReadLine() ?? throw new InvalidOperationException($"'{string.Join(' ', _process.StartInfo.ArgumentList)}' failed.");

    public string Ask(string line)
    {
        _process.StandardInput.WriteLine(line);
        return ReadLine();
    }

    /// <summary>Copies its output to the console until it ends, and returns its exit code.</summary>
    public int Relay()
    {
        while (_process.StandardOutput.ReadLine() is { } line)
        {
            Console.WriteLine(line);
        }

        _process.WaitForExit();
        return _process.ExitCode;
    }

    public void Dispose()
    {
        _process.StandardInput.Close();
        _process.WaitForExit();
        _process.Dispose();
    }
}
