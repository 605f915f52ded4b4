using System.Diagnostics;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Tests.Storage;

/// <summary>Each test starts this assembly as a second process, which writes a log in place of running tests.</summary>
public sealed class LogProcessTests : IDisposable
{
    private const string TaskVariable = "BINARON_TEST_LOG_TASK";
    private const string PathVariable = "BINARON_TEST_LOG_PATH";

    private readonly TemporaryFile _file = new();

    public void Dispose() => _file.Dispose();

    [Fact]
    public void A_killed_writer_loses_nothing_that_it_flushed()
    {
        for (int round = 1; round <= 3; round++)
        {
            using Process writer = Start(nameof(WriteForEver));
            int flushed = 0;
            try
            {
                for (int i = 0; i < 3 * round; i++)
                {
                    flushed = int.Parse(writer.StandardOutput.ReadLine()!, CultureInfo.InvariantCulture);
                }

                Assert.Throws<IOException>(() => BinaronLog.Open<Sale>(_file.Path));
                Assert.InRange(CountInOrder(_file.Path), flushed, int.MaxValue);
            }
            finally
            {
                writer.Kill();
                writer.WaitForExit();
            }

            int count = CountInOrder(_file.Path);
            Assert.InRange(count, flushed, int.MaxValue);
            using (BinaronLog<Sale> log = BinaronLog.Open<Sale>(_file.Path))
            {
                log.Append(Sale.Number(count));
            }

            Assert.Equal(count + 1, CountInOrder(_file.Path));
        }
    }

    [Fact]
    public void A_full_disk_loses_nothing_that_was_appended()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "The limit on a file's size stands in for a full disk.");
        using Process writer = Start(nameof(FillTheDisk));
        int[] counts = Array.ConvertAll(writer.StandardOutput.ReadToEnd().Split(' '), int.Parse);
        (int appended, int readWhileFull) = (counts[0], counts[1]);
        writer.WaitForExit();
        Assert.InRange(readWhileFull, 1, appended - 1);
        Assert.Equal(appended + 1, CountInOrder(_file.Path));
    }

    [ModuleInitializer]
    internal static void RunTaskIfAsked()
    {
        if (Environment.GetEnvironmentVariable(TaskVariable) is { } task)
        {
            Action<string> write = task == nameof(WriteForEver) ? WriteForEver : FillTheDisk;
            write(Environment.GetEnvironmentVariable(PathVariable)!);
            Environment.Exit(0);
        }
    }

    /// <summary>It does stop after a while, in case its parent has died.</summary>
    private static void WriteForEver(string path)
    {
        using BinaronLog<Sale> log = BinaronLog.Open<Sale>(path);
        for (int count = CountInOrder(path); count < 20_000_000;)
        {
            log.Append(Sale.Number(count++));
            if (count % 3001 == 0)
            {
                log.Flush();
                Console.WriteLine(count);
                Thread.Sleep(2);
            }
        }
    }

    private static void FillTheDisk(string path)
    {
        const int FileSize = 1;
        const int FileTooLarge = 25;
        const nint Ignore = 1;
        _ = Signal(FileTooLarge, Ignore);
        ulong[] limits = new ulong[2];
        _ = GetLimit(FileSize, limits);
        _ = SetLimit(FileSize, [100_000, limits[1]]);

        using BinaronLog<Sale> log = BinaronLog.Open<Sale>(path);
        int count = 0;
        Assert.Throws<IOException>(() =>
        {
            for (; count < 100_000; count++)
            {
                log.Append(Sale.Number(count));
            }
        });
        Assert.Throws<IOException>(log.Flush);
        Console.Write($"{count} {CountInOrder(path)}");
        _ = SetLimit(FileSize, limits);
        log.Append(Sale.Number(count));
    }

    private static int CountInOrder(string path)
    {
        int count = 0;
        foreach (Sale sale in BinaronLog.Read<Sale>(path))
        {
            Assert.True(sale == Sale.Number(count++));
        }

        return count;
    }

    [DllImport("libc", EntryPoint = "signal")]
    private static extern nint Signal(int signal, nint handler);

    [DllImport("libc", EntryPoint = "getrlimit")]
    private static extern int GetLimit(int resource, [Out] ulong[] limits);

    [DllImport("libc", EntryPoint = "setrlimit")]
    private static extern int SetLimit(int resource, ulong[] limits);

    private Process Start(string task) => Process.Start(new ProcessStartInfo(Environment.GetEnvironmentVariable("DOTNET_HOST_PATH") ?? "dotnet")
    {
        ArgumentList = { typeof(LogProcessTests).Assembly.Location },
        Environment = { [TaskVariable] = task, [PathVariable] = _file.Path },
        RedirectStandardOutput = true,
    })!;
}
