using System.Text;
using Binaron.Serializer.Cli.IO;

namespace Binaron.Serializer.Cli;

/// <summary>What a command writes.</summary>
internal enum Product
{
    Text,
    Binary,

    /// <summary>One line at the end.</summary>
    Report,
}

/// <summary>Opens a command's input and output, runs it, and turns the outcome into a message and an exit code.</summary>
internal sealed class Runner(Host host, string? inputPath, string? outputPath, int maxDepth)
{
    public const int Damaged = 1;
    public const int Misused = 2;

    private const int BrokenPipe = 32;
    private const int KilledByBrokenPipe = 141;

    private readonly string? _inputFile = inputPath == "-" ? null : inputPath;
    private readonly string? _outputFile = outputPath == "-" ? null : outputPath;

    private bool WritesToTerminal => _outputFile is null && host.OutputIsTerminal;

    public int Run(Product product, Action<Job> work)
    {
        try
        {
            if (FindMisuse(product) is { } misuse)
            {
                return Fail(misuse, Misused);
            }

            Perform(product, work);
            return 0;
        }
        catch (BinaronException fault)
        {
            return Fail($"{_inputFile ?? "standard input"}: {InOurTerms(fault.Message)}", Damaged);
        }
        catch (IOException error) when (error.HResult == BrokenPipe)
        {
            return KilledByBrokenPipe;
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            return Fail(error.Message, Misused);
        }
    }

    /// <summary>The library's advice names its own options.</summary>
    private static string InOurTerms(string message) => new StringBuilder(message)
        .Replace("set Format to WireFormat.Json", "use from-json")
        .Replace("with WireFormat.Binary", "with to-json")
        .Replace("Read it through a GZipStream", "Decompress it first")
        .Replace("set ReadCommentHandling in JsonOptions to Skip", "use --lenient")
        .Replace("set AllowTrailingCommas in JsonOptions", "use --lenient")
        .Replace("than MaxDepth", "than --max-depth")
        .ToString();

    private string? FindMisuse(Product product) =>
        maxDepth <= 0 ? "--max-depth must be at least 1."
        : _inputFile is "" || _outputFile is "" ? "A file name is empty."
        : _inputFile is ['-', ..] && !File.Exists(_inputFile) ? $"There is no option {_inputFile}. See binaron --help."
        : Directory.Exists(_inputFile) ? $"Cannot read '{_inputFile}': it is a folder."
        : inputPath is null && host.InputIsTerminal ? "There is no input. Name a file, or pipe one in."
        : product == Product.Binary && WritesToTerminal ? "Binary is not written to a terminal. Use -o, or redirect the output."
        : _inputFile is not null && _outputFile is not null && IsSameFile(_inputFile, _outputFile) ? "The output would replace the input. Give -o another file."
        : null;

    private static bool IsSameFile(string first, string second) =>
        string.Equals(OutputFile.Resolve(first), OutputFile.Resolve(second), OperatingSystem.IsLinux() ? StringComparison.Ordinal : StringComparison.OrdinalIgnoreCase);

    private void Perform(Product product, Action<Job> work)
    {
        using FileStream? inputFile = _inputFile is null ? null : new(_inputFile, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
        using OutputFile? outputFile = _outputFile is null ? null : new(_outputFile);
        Stream source = inputFile ?? host.Input;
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
            work(new Job(input, output, maxDepth) { WritesToTerminal = WritesToTerminal });
        }
        finally
        {
            output.Flush();
        }

        outputFile?.Keep();
    }

    private int Fail(string message, int code)
    {
        host.Error.WriteLine($"binaron: {ControlEscaper.Escape(message)}");
        return code;
    }
}
