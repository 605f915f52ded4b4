using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>
/// Walks a value that has no type, in any format, and tells a subclass what it meets. Each hook gets the name that
/// the value has in its container, if any, and returns false after a fault. The walk can stop and resume anywhere.
/// </summary>
internal abstract class ValueWalker<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Whether a map's keys are walked as values, each before its own. Otherwise they must be scalars, and become names.</summary>
    protected bool WalksKeys { get; init; }

    /// <summary>Makes the walk defer itself after the current item.</summary>
    protected bool ShouldPause { get; set; }

    /// <summary>False means a fault, or that the rest was deferred. It leaves no result to take.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Walk(ref TReader reader, string? name)
    {
        TokenKind kind = reader.Peek();
        return kind is TokenKind.Scalar or TokenKind.Null ? TryTakeScalar(ref reader, name) || WalkScalar(ref reader, name) : WalkOther(ref reader, kind, name);
    }

    /// <summary>A fast path for the scalar that comes next. False means that it is left to <see cref="OnScalar"/>.</summary>
    protected virtual bool TryTakeScalar(ref TReader reader, string? name) => false;

    /// <summary>The name for the value of the key that was walked last, if it has one.</summary>
    protected virtual string? NameOfKey() => null;

    protected abstract bool OnScalar(ref TReader reader, string? name, scoped in Scalar scalar, long offset);

    protected abstract bool OnReference(ref TReader reader, string? name, int id, long offset);

    /// <summary>A container has begun. Only a binary object has an <paramref name="identifier"/>, a boxed scalar: in JSON that is a member like any other.</summary>
    protected abstract bool OnBegin(ref TReader reader, string? name, in Container container, object? identifier);

    /// <summary>Reads some of a raw array's elements at once (<see cref="Step.Item"/>), or leaves them to be walked singly (<see cref="Step.End"/>).</summary>
    protected abstract Step OnBlock(ref TReader reader, scoped ref Container container);

    protected abstract bool OnEnd(ref TReader reader, in Container container);

    /// <summary>A name that recurs is allocated once.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static string NameOf(scoped in Scalar key) => TReader.IsText ? NameCache.Get(key.Chars) : ScalarText.ToText(key);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool WalkScalar(ref TReader reader, string? name)
    {
        long offset = reader.Offset;
        return reader.ReadScalar(out Scalar scalar) ? OnScalar(ref reader, name, scalar, offset) : Retry(reader.Context, name);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool WalkOther(ref TReader reader, TokenKind kind, string? name)
    {
        if (kind is TokenKind.Stop or TokenKind.Reference)
        {
            long offset = reader.Offset;
            return kind == TokenKind.Reference && reader.ReadReference(out int id) ? OnReference(ref reader, name, id, offset) : Retry(reader.Context, name);
        }

        object? identifier = null;
        if (!TReader.IsText && kind == TokenKind.Object && !TypeMember.TryReadIdentifier(ref reader, out identifier))
        {
            return Retry(reader.Context, name);
        }

        return reader.Begin(out Container container)
            ? OnBegin(ref reader, name, container, identifier) && WalkItems(ref reader, ref container)
            : Retry(reader.Context, name);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool WalkItems(ref TReader reader, scoped ref Container container)
    {
        bool hasKeys = !TReader.IsText && container.Kind == TokenKind.Map && WalksKeys;
        bool hasNames = container.Kind != TokenKind.Sequence && !hasKeys;
        while (!ShouldPause)
        {
            if (!TReader.IsText && container.Block != ScalarKind.None && container.Index < container.Count && OnBlock(ref reader, ref container) is not Step.End and var taken)
            {
                if (taken == Step.Stop)
                {
                    return Defer(reader.Context, PathStep.Element(container.Index), container, valueFollows: false);
                }

                continue;
            }

            string? name = null;
            Step step = hasNames ? NextName(ref reader, ref container, out name) : reader.Next(ref container);
            if (step != Step.Item)
            {
                return step == Step.End ? OnEnd(ref reader, container) : Defer(reader.Context, default, container, valueFollows: false);
            }

            bool hasKey = !hasKeys || WalkKey(ref reader);
            name = hasKeys && hasKey ? NameOfKey() : name;
            if (!hasKey || !Walk(ref reader, name))
            {
                return Defer(reader.Context, name is null ? PathStep.Element(container.Index - 1) : PathStep.Member(name), container, valueFollows: !hasKey);
            }
        }

        return Defer(reader.Context, default, container, valueFollows: false);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Step NextName(ref TReader reader, scoped ref Container container, out string? name)
    {
        Step step = reader.NextName(ref container, out Scalar key);
        name = step == Step.Item ? NameOf(key) : null;
        return step;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool WalkKey(ref TReader reader) => Walk(ref reader, null);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Retry(ReadContext context, string? name) => context.Defer(default, (ref TReader reader) => Walk(ref reader, name));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Defer(ReadContext context, PathStep at, Container container, bool valueFollows) =>
        context.Defer(at, (ref TReader reader) =>
            !valueFollows || Walk(ref reader, null) ? WalkItems(ref reader, ref container) : Defer(context, at, container, valueFollows: false));
}
