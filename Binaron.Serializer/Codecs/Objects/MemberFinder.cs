using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Moves to the value of an object's next member, and says which slot it is for.</summary>
internal static class MemberFinder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    // What it gives in place of a slot.
    public const int Unknown = MemberNames<TReader>.Unknown;
    public const int Ended = -2;
    public const int Stopped = -3;

    /// <summary>How many of the expected names are tried before a name is looked up. Left-out nulls make the later ones pay.</summary>
    private const int Guesses = 3;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Next(ref TReader reader, ReadLayout<TReader> layout, ref ObjectProgress progress)
    {
        if (!TReader.IsPositional || progress.Plan is not { Slots: var slots })
        {
            return TReader.IsPositional || progress.Container.Kind != TokenKind.Object ? LookUp(ref reader, layout, ref progress) : Guess(ref reader, layout, ref progress);
        }

        if ((uint)progress.Next < (uint)slots.Length)
        {
            return slots[progress.Next++];
        }

        reader.TryEndObject();
        return Ended;
    }

    private static int Guess(ref TReader reader, ReadLayout<TReader> layout, ref ObjectProgress progress)
    {
        MemberSlot<TReader>[] slots = layout.Slots;
        int expected = progress.Next;
        bool isFirst = progress.Container.Index == 0;
        if (expected < slots.Length && reader.TryReadName(in slots[expected].Name, isFirst))
        {
            progress.Container.Index++;
            return progress.Next++;
        }

        if (progress.Container.Count < 0 && progress.Container.Id == 0 && !isFirst && reader.TryEndObject())
        {
            return Ended;
        }

        if (layout.Names.HintAt(expected) is { } hint && reader.TryReadName(in hint.Name, isFirst))
        {
            progress.Container.Index++;
            return Accept(layout, ref progress, hint.Slot, hint.IsExact, hint.Text);
        }

        for (int guess = expected + 1; guess < Math.Min(expected + Guesses, slots.Length); guess++)
        {
            if (reader.TryReadName(in slots[guess].Name, isFirst))
            {
                progress.Container.Index++;
                return Accept(layout, ref progress, guess, true, null);
            }
        }

        return LookUp(ref reader, layout, ref progress);
    }

    private static int LookUp(ref TReader reader, ReadLayout<TReader> layout, ref ObjectProgress progress)
    {
        Step step = reader.NextName(ref progress.Container, out Scalar scalar);
        if (step != Step.Item)
        {
            return step == Step.End ? Ended : Stopped;
        }

        ReadOnlySpan<char> name = scalar.Kind == ScalarKind.String ? scalar.Chars : ScalarText.ToText(in scalar);
        int slot = layout.Names.Find(name, out bool isExact);
        if (!TReader.IsPositional)
        {
            layout.Names.Remember(progress.Next, name, slot, isExact);
        }

        return Accept(layout, ref progress, slot, isExact, isExact ? null : NameCache.Get(name));
    }

    /// <summary>A name that is not exact gives way to the identifier and, under our own rules, to one that has come for the same slot.</summary>
    private static int Accept(ReadLayout<TReader> layout, ref ObjectProgress progress, int slot, bool isExact, string? name)
    {
        bool isIdentifier = !isExact && name == progress.IdentifierName;
        if (slot == Unknown || isIdentifier || (!isExact && !layout.FollowsJsonContract && progress.Seen.Contains(slot)))
        {
            progress.UnknownName = isIdentifier ? null : name;
            return Unknown;
        }

        progress.Next = slot + 1;
        return slot;
    }
}
