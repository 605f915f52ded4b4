using Binaron.Serializer.Cli.IO;
using Binaron.Serializer.Log;

namespace Binaron.Serializer.Cli;

/// <summary>What a command writes.</summary>
internal enum Product
{
    Text,
    Binary,

    /// <summary>One line at the end.</summary>
    Report,
}

/// <summary>Opens a command's input and output, and runs it.</summary>
internal sealed class Runner(Host host, Failures failures, string? inputPath, string? outputPath, int maxDepth, int maxExpansion)
{
    private readonly string? _inputFile = inputPath == "-" ? null : inputPath;
    private readonly string? _outputFile = outputPath == "-" ? null : outputPath;

    private bool WritesToTerminal => _outputFile is null && host.OutputIsTerminal;

    public int Run(Product product, bool readsLog, Action<Job> work)
    {
        if (FindMisuse(product) is { } misuse)
        {
            return failures.OfMisuse(misuse);
        }

        try
        {
            Perform(product, readsLog, work);
            return 0;
        }
        catch (BinaronException fault)
        {
            return failures.OfInput(_inputFile ?? "standard input", fault);
        }
    }

    private string? FindMisuse(Product product) =>
        maxDepth <= 0 ? "--max-depth must be at least 1."
        : maxExpansion <= 0 ? "--max-expansion must be at least 1."
        : _inputFile is "" || _outputFile is "" ? "A file name is empty."
        : Directory.Exists(_inputFile) ? $"Cannot read '{_inputFile}': it is a folder."
        : inputPath is null && host.InputIsTerminal ? "There is no input. Name a file, or pipe one in."
        : product == Product.Binary && WritesToTerminal ? "Binary is not written to a terminal. Use -o, or redirect the output."
        : _outputFile is not null && (_inputFile ?? host.InputLink) is { } input && IsSameFile(input, _outputFile) ? "The output would replace the input. Give -o another file."
        : null;

    private static bool IsSameFile(string first, string second) =>
        string.Equals(OutputFile.Resolve(first), OutputFile.Resolve(second), OperatingSystem.IsLinux() ? StringComparison.Ordinal : StringComparison.OrdinalIgnoreCase);

    /// <summary>A pipe cannot be looked ahead in, so it is copied to a file that only its owner can read.</summary>
    private static FileStream Spool(Stream pipe)
    {
        var copy = new FileStream(Path.GetTempFileName(), FileMode.Open, FileAccess.ReadWrite, FileShare.None, bufferSize: 0, FileOptions.DeleteOnClose);
        try
        {
            pipe.CopyTo(copy);
            copy.Position = 0;
            return copy;
        }
        catch
        {
            copy.Dispose();
            throw;
        }
    }

    private void Perform(Product product, bool readsLog, Action<Job> work)
    {
        using FileStream? inputFile = _inputFile is null ? null : new(_inputFile, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
        using OutputFile? outputFile = _outputFile is null ? null : new(_outputFile);
        using FileStream? spooled = readsLog && inputFile is not { CanSeek: true } ? Spool(inputFile ?? host.Input) : null;
        FileStream? file = spooled ?? inputFile;
        Stream source = file ?? host.Input;
        var output = new BufferedStream(outputFile?.Stream ?? host.Output, 64 * 1024);
        try
        {
            bool showsProgress = host.ErrorIsTerminal && (product == Product.Report || !WritesToTerminal);
            using Progress? progress = showsProgress ? new(host.Error, host.Clock, source.CanSeek ? source.Length : 0) : null;
            using var input = new Input(source, position =>
            {
                // What is finished must not wait for a slow producer's next message.
                output.Flush();
                progress?.Report(position);
            });
            new Job(input, output, maxDepth, maxExpansion)
            {
                WritesToTerminal = WritesToTerminal,
                Log = readsLog ? (new LogScanner(file!.SafeFileHandle), _inputFile ?? "-") : default,
                Note = failures.Note,
            }.Run(work);
        }
        finally
        {
            output.Flush();
        }

        outputFile?.Keep();
    }
}
