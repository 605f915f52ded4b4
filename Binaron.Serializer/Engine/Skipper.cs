using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>Passes over a value of any kind, with the same checks as reading it. It leaves no result to take.</summary>
internal static class Skipper<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int BlockChunk = 1024;

    /// <summary>False means a fault, or that the rest was deferred.</summary>
    public static bool Skip(ref TReader reader)
    {
        switch (reader.Peek())
        {
            case TokenKind.Null or TokenKind.Scalar or TokenKind.Reference when reader.SkipScalar():
                return true;
            case TokenKind.Object or TokenKind.Sequence or TokenKind.Map when reader.Begin(out Container container):
                return SkipRest(ref reader, container);
            default:
                return reader.Context.Defer<TReader>(default, Skip);
        }
    }

    /// <summary>Skips the items that an open container has left, and closes it.</summary>
    public static bool SkipRest(ref TReader reader, Container container)
    {
        while (true)
        {
            Step step = container.Kind == TokenKind.Object ? NextMember(ref reader, ref container) : NextItem(ref reader, ref container);
            if (step != Step.Item)
            {
                return step == Step.End || Defer(ref reader, container, default, false);
            }

            if (!Skip(ref reader))
            {
                PathStep at = container.Kind == TokenKind.Sequence ? PathStep.Element(container.Index - 1) : default;
                return Defer(ref reader, container, at, container.Kind == TokenKind.Map);
            }

            if (container.Kind == TokenKind.Map && !Skip(ref reader))
            {
                return Defer(ref reader, container, default, false);
            }
        }
    }

    /// <summary>Reports that the next value, of which nothing is consumed, does not fit. Returns false, as a decoder's result.</summary>
    public static bool Mismatch(ref TReader reader, string message)
    {
        ReadContext context = reader.Context;
        long offset = reader.Offset;
        return !context.Options.SkipMismatchedValues || Skip(ref reader)
            ? context.Mismatch(message, offset)
            : context.Defer(default, (ref TReader _) => context.Mismatch(message, offset));
    }

    /// <summary>The names of a shape are not asked for, so that they cost nothing.</summary>
    private static Step NextMember(ref TReader reader, scoped ref Container container)
    {
        if (!TReader.IsPositional || container.Shape is null)
        {
            return reader.NextName(ref container, out _);
        }

        for (; container.Index < container.Count && reader.MayBeAbsent; container.Index++)
        {
            if (reader.ReadAbsent() is not Step.End and var step)
            {
                return step == Step.Item ? reader.Next(ref container) : step;
            }
        }

        return reader.Next(ref container);
    }

    private static Step NextItem(ref TReader reader, scoped ref Container container)
    {
        while (container.Block == ScalarKind.Byte && container.Index < container.Count)
        {
            if (SkipBytes(ref reader, ref container) == 0)
            {
                return Step.Stop;
            }
        }

        return reader.Next(ref container);
    }

    private static int SkipBytes(ref TReader reader, scoped ref Container container) => reader.ReadBlock(ref container, stackalloc byte[BlockChunk]);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Defer(ref TReader reader, Container container, PathStep at, bool valueFollows) =>
        reader.Context.Defer(at, (ref TReader again) => !valueFollows || Skip(ref again) ? SkipRest(ref again, container) : Defer(ref again, container, at, false));
}
