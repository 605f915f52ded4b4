using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Which slot takes each value of a shape.</summary>
internal sealed class Plan
{
    /// <param name="shape">The shape in the message.</param>
    /// <param name="slots">For each of its names, a slot or <see cref="MemberNames{TReader}.Unknown"/>.</param>
    public Plan(Shape shape, int[] slots)
    {
        (Shape, Slots, Runs) = (shape, slots, new int[slots.Length]);
        for (int i = slots.Length - 1; i >= 0; i--)
        {
            Runs[i] = i + 1 < slots.Length && slots[i + 1] == slots[i] + 1 ? Runs[i + 1] + 1 : 1;
        }
    }

    public Shape Shape { get; }

    public int[] Slots { get; }

    /// <summary>For each value, how many from there on go to consecutive slots.</summary>
    public int[] Runs { get; }

    /// <summary>Whether it may outlive its message.</summary>
    public bool IsKept { get; init; }

    /// <summary>What each object of this shape counts against the <see cref="ExpansionBudget"/>.</summary>
    public long Cost { get; init; }

    /// <summary>Whether nothing about it needs the checks of the general loop.</summary>
    public bool AllowsLane { get; init; }

    public bool HasTriedLane { get; set; }

    /// <summary>The decoder that follows it, if one can.</summary>
    public object? Lane { get; set; }

    /// <summary>The plan for the shape that the reader's own contract writes.</summary>
    public static Plan Identity(Shape shape) => new(shape, [.. Enumerable.Range(0, shape.Names.Length)]);

    /// <summary>In a plan whose slots ascend: the place of this slot, or else of the next that it has, or else its end.</summary>
    public int PlaceOf(int slot) => Array.FindIndex(Slots, taken => taken >= slot) is >= 0 and int place ? place : Slots.Length;
}
