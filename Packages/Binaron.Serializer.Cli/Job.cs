using System.Text;
using System.Text.Json;
using Binaron.Serializer.Cli.Inspection;
using Binaron.Serializer.Cli.IO;
using Binaron.Serializer.Cli.Tokens;
using Binaron.Serializer.Formats.Binaron4;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer.Cli;

/// <summary>What each command does with its input and output.</summary>
internal sealed partial class Job(Input input, Stream output, int maxDepth, int maxExpansion)
{
    private readonly BinaronSerializer _binary = new() { PreserveReferences = true, ReadsCutFrame = true, MaxDepth = maxDepth, MaxExpansion = maxExpansion };

    /// <summary>The number of the binary message being read, from 1, and the offset of its first byte.</summary>
    private (long Number, long Start) _message;

    public bool WritesToTerminal { get; init; }

    /// <summary>A path counts from its own message, and what follows a sound message may be only a stray line break, so a fault there says so.</summary>
    public void Run(Action<Job> work)
    {
        try
        {
            work(this);
        }
        catch (BinaronException fault) when (_message.Number > 1)
        {
            throw new BinaronException($"More follows message {_message.Number - 1}, from offset {_message.Start}. {fault.Message}", fault);
        }
    }

    public void ToJson(bool isIndented)
    {
        // The reader limits the depth. References and maps can add levels in JSON.
        var options = new BinaronSerializer { MaxDepth = int.MaxValue, JsonOptions = isIndented ? new() { WriteIndented = true, NewLine = "\n" } : null };
        using var bounded = new BoundedText(output, input, maxExpansion);
        using var escaper = new ControlEscaper(bounded);
        foreach (int version in Messages())
        {
            options = options with { PreserveReferences = Has(Framing.HasReferences) };
            TokenWriter<JsonWireWriter>.Write(new BinarySurvey(version == 4).Apply(Tokens(version)), escaper, options);
        }
    }

    public void FromJson(bool findsReferences, bool findsIdentifiers, bool isLenient, BinaronSerializer wrapping)
    {
        var syntax = new JsonSerializerOptions { AllowTrailingCommas = isLenient, ReadCommentHandling = isLenient ? JsonCommentHandling.Skip : JsonCommentHandling.Disallow };
        IEnumerable<Token> tokens = TokenReader<JsonWireReader>.Read(input, new() { JsonLines = true, JsonOptions = syntax, PreserveReferences = findsReferences, MaxDepth = maxDepth });
        TokenWriter<BinaryWireWriter>.Write(new JsonPacker(findsIdentifiers).Apply(tokens), output, wrapping with { PreserveReferences = findsReferences, MaxDepth = maxDepth });
    }

    public void Inspect(bool showsOnlySummary)
    {
        using var bounded = new BoundedText(output, input, maxExpansion);
        using var text = new StreamWriter(bounded, leaveOpen: true) { NewLine = "\n" };
        using Dump? dump = showsOnlySummary ? null : new(text);
        var summary = new Summary();
        try
        {
            foreach (int version in Messages())
            {
                // A compressed message is shown as its header and its inner frames.
                bool isCompressed = Has(Framing.IsCompressed);
                string checks = input.Peek() == Framing.Checked ? ", with checksums" : "";
                dump?.Begin(_message.Number, $"{version}{checks}{(isCompressed ? ", compressed; shown expanded" : "")}", _message.Start);
                dump?.Write(isCompressed ? [(byte)input.Peek(), (byte)input.PeekSecond()] : []);
                input.Tap = isCompressed ? null : dump;
                foreach (Token token in Tokens(version, dump))
                {
                    dump?.Add(token);
                    summary.Add(token);
                }

                text.Flush();
            }
        }
        catch (BinaronException)
        {
            dump?.AddUnread();
            throw;
        }
        finally
        {
            text.Write(showsOnlySummary ? "" : "\n");
            summary.Write(text, _message.Number, input.Position);
        }
    }

    public void Validate()
    {
        foreach (int version in Messages())
        {
            Check(version);
        }

        output.Write(Encoding.UTF8.GetBytes($"Valid: {Summary.Describe(_message.Number, input.Position)}.\n"));
    }

    public void Upgrade(BinaronSerializer wrapping)
    {
        foreach (int version in Messages())
        {
            using Rewrapper? copy = version == 4 ? null : new(output, wrapping);
            input.Tap = copy;
            if (copy is null)
            {
                TokenWriter<BinaryWireWriter>.Write(new BinarySurvey(isVersion4: true).Apply(Tokens(version)), output, wrapping with { MaxDepth = maxDepth });
            }
            else
            {
                Check(version);
                copy.Finish();
            }
        }
    }

    /// <summary>The version of each message in turn. An empty input counts as one, so that reading it fails.</summary>
    private IEnumerable<int> Messages()
    {
        bool followsNull = false;
        do
        {
            // The reader cannot look past a message here, so the second zero of a run is noticed in its place.
            bool isNull = input.Peek() == 0;
            if (isNull && followsNull)
            {
                throw new BinaronException(Binaron4WireReader.RunOfZeros);
            }

            followsNull = isNull;
            _message = (_message.Number + 1, input.Position);
            yield return input.Peek() is >= 0 and int first && Binaron4WireReader.Recognises((byte)first) ? 4 : 5;
        }
        while (input.Peek() >= 0);
    }

    /// <summary>Whether the next message's header has this flag.</summary>
    private bool Has(int flag) => input.Peek() is Framing.Flagged or Framing.Checked && (Math.Max(input.PeekSecond(), 0) & flag) != 0;

    private IEnumerable<Token> Tokens(int version, Stream? unpackedTap = null) => version == 4
        ? TokenReader<Binaron4WireReader>.Read(input, _binary)
        : TokenReader<BinaryWireReader>.Read(input, unpackedTap is null ? _binary : _binary with { UnpackedTap = unpackedTap });

    private void Check(int version) => _ = Tokens(version).Last();
}
