using Binaron.Serializer.Cli.IO;
using Binaron.Serializer.Cli.Tokens;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binary;
using Binaron.Serializer.Formats.Json;
using Binaron.Serializer.Log;

namespace Binaron.Serializer.Cli;

// The commands for logs. They look ahead of the input, so they need it as a file.
internal sealed partial class Job
{
    /// <summary>The file behind the input, and its name for the user.</summary>
    public (LogScanner Scanner, string Name) Log { get; init; }

    /// <summary>Tells the user something that is not a failure.</summary>
    public required Action<string> Note { get; init; }

    public void Records()
    {
        using var bounded = new BoundedText(output, input, maxExpansion);
        using var escaper = new ControlEscaper(bounded);
        for (Stretch next; (next = Log.Scanner.At(input.Position)).Kind != StretchKind.End;)
        {
            if (next.Kind == StretchKind.TornTail)
            {
                NoteLeftOut(next);
                return;
            }

            if (next.Kind != StretchKind.Batch)
            {
                throw Log.Scanner.Refusal(Log.Name, next);
            }

            var options = new BinaronSerializer { MaxDepth = int.MaxValue, PreserveReferences = Has(Framing.HasReferences) };
            TokenWriter<JsonWireWriter>.Write(Elements(new BinarySurvey(isVersion4: false).Apply(Tokens(5))), escaper, options);
        }
    }

    public void Salvage()
    {
        LogScanner scanner = Log.Scanner;
        (long batches, long kept) = (0, 0);
        Stretch? firstBad = null;
        for (Stretch next = scanner.At(0); next.Kind != StretchKind.End; next = scanner.At(next.End))
        {
            if (next.Kind != StretchKind.Batch)
            {
                NoteLeftOut(next);
                firstBad ??= next;
                continue;
            }

            for (long at = next.Start; at < next.End;)
            {
                ReadOnlySpan<byte> bytes = scanner.Read(at, next.End - at);
                output.Write(bytes.IsEmpty ? throw new IOException($"'{Log.Name}' has become shorter while it was read.") : bytes);
                at += bytes.Length;
            }

            (batches, kept) = (batches + 1, kept + next.End - next.Start);
        }

        if (batches == 0 && firstBad is { Kind: not StretchKind.TornTail })
        {
            throw new BinaronException("It holds no sound batch, so it is not a log, or nothing of it can be saved.");
        }

        Note($"Kept {batches:N0} batch{(batches == 1 ? "" : "es")}, {kept:N0} of {scanner.Length:N0} bytes.");
    }

    /// <summary>Makes each element of a root sequence a root of its own.</summary>
    private static IEnumerable<Token> Elements(IEnumerable<Token> tokens)
    {
        Token? root = null;
        foreach (Token token in tokens)
        {
            if (root is null)
            {
                root = token.Mark == Mark.Sequence ? token : throw new BinaronException($"The message at offset {token.Start} is not a batch of records.");
            }
            else if (token.Parent != root)
            {
                yield return token;
            }
            else if (token.Mark == Mark.Block)
            {
                for (int i = 0; i < token.Elements.Length / token.Kind.Width(); i++)
                {
                    yield return new Token { Value = token.ElementAt(i) };
                }
            }
            else if (token.Mark != Mark.End)
            {
                token.Parent = null;
                yield return token;
            }
        }
    }

    private void NoteLeftOut(Stretch stretch)
    {
        string what = stretch.Kind switch
        {
            StretchKind.TornTail => "a torn tail",
            StretchKind.OtherMessage => "a message that is not a batch",
            _ => "damage",
        };
        Note($"Left out {stretch.End - stretch.Start:N0} bytes from offset {stretch.Start}: {what}.");
    }
}
