using System.Diagnostics;
using System.Text.RegularExpressions;

namespace Binaron.Serializer.Release.Tests;

/// <summary>A NATS server of the test's own, on a free loopback port.</summary>
internal sealed partial class NatsServer(Process process, string url) : IDisposable
{
    /// <summary>Debian puts it where an ordinary user's path does not lead.</summary>
    public static string? Executable { get; } = (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator).Append("/usr/sbin")
        .Select(folder => Path.Combine(folder, OperatingSystem.IsWindows() ? "nats-server.exe" : "nats-server")).FirstOrDefault(File.Exists);

    public string Url => url;

    public static async Task<NatsServer> StartAsync()
    {
        Process process = Process.Start(new ProcessStartInfo(Executable!, ["--addr", "127.0.0.1", "--port", "-1"]) { RedirectStandardError = true })!;
        string log = "";
        while (await process.StandardError.ReadLineAsync() is { } line)
        {
            if (Listening().Match(line) is { Success: true } match)
            {
                return new(process, $"nats://{match.Groups[1].Value}");
            }

            log += line + "\n";
        }

        process.Dispose();
        throw new InvalidOperationException($"The server did not start:\n{log}");
    }

    public void Dispose()
    {
        process.Kill();
        process.WaitForExit();
        process.Dispose();
    }

    [GeneratedRegex(@"Listening for client connections on (127\.0\.0\.1:\d+)")]
    private static partial Regex Listening();
}
