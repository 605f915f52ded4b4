using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Which slot takes each value of a shape.</summary>
/// <param name="Shape">The shape in the message.</param>
/// <param name="Slots">For each of its names, a slot or <see cref="MemberNames{TReader}.Unknown"/>.</param>
/// <param name="Runs">For each, how many values from there on go to consecutive slots.</param>
internal sealed record Plan(Shape Shape, int[] Slots, int[] Runs)
{
    /// <summary>Whether it sets some member, and its other values only have to be skipped.</summary>
    public bool IsSimple { get; init; }

    /// <summary>The plan for the shape that the reader's own contract writes.</summary>
    public static Plan Identity(Shape shape)
    {
        var plan = new Plan(shape, new int[shape.Names.Length], new int[shape.Names.Length]);
        for (int i = 0; i < plan.Slots.Length; i++)
        {
            (plan.Slots[i], plan.Runs[i]) = (i, plan.Slots.Length - i);
        }

        return plan;
    }
}
