using Microsoft.Win32.SafeHandles;

namespace Binaron.Serializer.Cli;

/// <summary>What the tool has from its process.</summary>
internal sealed record Host(Stream Input, Stream Output, TextWriter Error)
{
    public bool InputIsTerminal { get; init; }

    /// <summary>A link to the file that standard input was redirected from, where the system has one.</summary>
    public string? InputLink { get; init; }

    public bool OutputIsTerminal { get; init; }

    public bool ErrorIsTerminal { get; init; }

    public TimeProvider Clock { get; init; } = TimeProvider.System;

    public static Host OfConsole()
    {
        if (OperatingSystem.IsWindows() && !Console.IsOutputRedirected)
        {
            Console.OutputEncoding = System.Text.Encoding.UTF8;
        }

        return new(Console.OpenStandardInput(), OpenOutput(), Console.Error)
        {
            InputIsTerminal = !Console.IsInputRedirected,
            InputLink = OperatingSystem.IsLinux() && Console.IsInputRedirected ? "/dev/stdin" : null,
            OutputIsTerminal = !Console.IsOutputRedirected,
            ErrorIsTerminal = !Console.IsErrorRedirected,
        };
    }

    /// <summary>The console's own stream hides that a pipe's reader has gone, so <c>| head</c> would wait for the whole input.</summary>
    private static Stream OpenOutput() =>
        !OperatingSystem.IsWindows() && Console.IsOutputRedirected
        && new FileStream(new SafeFileHandle(1, ownsHandle: false), FileAccess.Write, bufferSize: 0) is { CanSeek: false } pipe
            ? pipe
            : Console.OpenStandardOutput();
}
