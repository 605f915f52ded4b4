using System.Diagnostics;
using System.Net.Sockets;

namespace Binaron.Serializer.AspNetCore.Tests.Support;

/// <summary>A Redis or Valkey of the test's own, on the loopback address, which stores nothing on disk.</summary>
public sealed class RedisServer(Process process, int port) : IDisposable
{
    public static string? Executable { get; } = (
        from folder in (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)
        from name in (string[])["redis-server", "valkey-server"]
        select Path.Combine(folder, name)).FirstOrDefault(File.Exists);

    public string Address => $"127.0.0.1:{port}";

    /// <summary>Returns once the server says that it is ready, and so that the port is its own.</summary>
    public static async Task<RedisServer> StartAsync()
    {
        int port = FreePort();
        string[] arguments = ["--bind", "127.0.0.1", "--port", $"{port}", "--save", "", "--appendonly", "no", "--dir", AppContext.BaseDirectory];
        Process process = Process.Start(new ProcessStartInfo(Executable!, arguments) { RedirectStandardOutput = true })!;
        string log = "";
        while (await process.StandardOutput.ReadLineAsync() is { } line)
        {
            if (line.Contains("Ready to accept connections", StringComparison.OrdinalIgnoreCase))
            {
                return new(process, port);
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

    private static int FreePort()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        return ((IPEndPoint)listener.LocalEndpoint).Port;
    }
}
