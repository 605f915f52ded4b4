using System.CommandLine;
using System.IO.Compression;

namespace Binaron.Serializer.Cli;

/// <summary>The commands and their options.</summary>
internal static class CommandLine
{
    public static int Run(string[] arguments, Host host)
    {
        var failures = new Failures(host.Error);
        try
        {
            return Run(arguments, host, failures);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            return failures.OfFile(error);
        }
    }

    private static int Run(string[] arguments, Host host, Failures failures)
    {
        var file = new Argument<string?>("file") { Description = "The input. Without it, or with -, standard input is read.", Arity = ArgumentArity.ZeroOrOne };
        var output = new Option<string?>("--output", "-o") { Description = "Write to this file instead of standard output.", HelpName = "file" };
        var maxDepth = new Option<int>("--max-depth") { Description = "How deep values may nest.", HelpName = "levels", DefaultValueFactory = _ => Limits.Depth };
        var maxExpansion = new Option<int>("--max-expansion")
        {
            Description = "How many times its size the input may expand into.",
            HelpName = "times",
            DefaultValueFactory = _ => Limits.Expansion,
        };
        var indent = new Option<bool>("--indent") { Description = "Indent, also when not writing to a terminal." };
        var compact = new Option<bool>("--compact", "-c") { Description = "Write one line for each message, also on a terminal." };
        var references = new Option<bool>("--references") { Description = "Turn $id, $ref and $values into references." };
        var plainType = new Option<bool>("--plain-type") { Description = "Leave $type where it stands instead of putting it first." };
        var lenient = new Option<bool>("--lenient") { Description = "Accept comments and trailing commas." };
        var summary = new Option<bool>("--summary") { Description = "Show only the summary." };
        var checksum = new Option<bool>("--checksum") { Description = "Give each message checksums." };
        var compress = new Option<bool>("--compress") { Description = "Compress each message that this makes smaller." };

        var root = new Command("binaron", "Looks inside Binaron messages, and converts them.")
        {
            new System.CommandLine.Help.HelpOption(),
            new VersionOption(),
            Define("to-json", "Convert either binary version to JSON. Several messages give JSON Lines.", Product.Text, [indent, compact], (job, parsed) =>
                job.ToJson(parsed.GetValue(indent) || (job.WritesToTerminal && !parsed.GetValue(compact)))),
            Define("from-json", "Convert JSON or JSON Lines to version 5.", Product.Binary, [references, plainType, lenient, checksum, compress], (job, parsed) =>
                job.FromJson(parsed.GetValue(references), !parsed.GetValue(plainType), parsed.GetValue(lenient), Wrapping(parsed))),
            Define("inspect", "Show every value with its offset, bytes, type and path, and which members take the space.", Product.Text, [summary], (job, parsed) =>
                job.Inspect(parsed.GetValue(summary))),
            Define("validate", "Exit with 0 if every message is sound, or report the first fault.", Product.Report, [], (job, _) => job.Validate()),
            Define("upgrade", "Convert version 4 to version 5, or add checksums or compression.", Product.Binary, [checksum, compress], (job, parsed) => job.Upgrade(Wrapping(parsed))),
            Define("records", "Convert a log to JSON Lines, one line for each record.", Product.Text, [], (job, _) => job.Records(), readsLog: true),
            Define("salvage", "Copy the sound batches of a damaged log, and say what was left out.", Product.Binary, [], (job, _) => job.Salvage(), readsLog: true),
        };

        // The parser takes an unknown option for the file, and would then blame the real one.
        ParseResult result = root.Parse(arguments, new() { ResponseFileTokenReplacer = null });
        if (result.GetResult(file)?.Tokens is [{ Value: ['-', _, ..] name }, ..] && !File.Exists(name))
        {
            return failures.OfMisuse($"There is no option {name}. See binaron --help.");
        }

        using var help = new StreamWriter(host.Output, leaveOpen: true);
        bool isMisused = result.Errors.Count > 0;
        int code = result.Invoke(new() { Output = isMisused ? host.Error : help, Error = host.Error, EnableDefaultExceptionHandler = false });
        return isMisused ? Failures.Misused : code;

        BinaronSerializer Wrapping(ParseResult parsed) =>
            new() { Checksum = parsed.GetValue(checksum), Compression = parsed.GetValue(compress) ? CompressionLevel.Optimal : null };

        Command Define(string name, string description, Product product, Option[] options, Action<Job, ParseResult> work, bool readsLog = false)
        {
            var command = new Command(name, description) { file, output, maxDepth, maxExpansion };
            Array.ForEach(options, command.Add);
            command.SetAction(parsed => new Runner(host, failures, parsed.GetValue(file), parsed.GetValue(output), parsed.GetValue(maxDepth), parsed.GetValue(maxExpansion))
                .Run(product, readsLog, job => work(job, parsed)));
            return command;
        }
    }
}
