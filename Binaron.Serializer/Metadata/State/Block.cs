namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// A run of steps that has one way in, and the branches that decide whether it runs. Paths that end in an exception
/// are left out, so that a check of an argument, or of whether the object is disposed, decides nothing.
/// </summary>
internal sealed class Block(int index, int start)
{
    private readonly int _index = index;
    private readonly List<Block> _next = [];
    private bool _returns;

    /// <summary>The blocks that every path from here to the end goes through.</summary>
    private Bits _always = Bits.None;

    public int Start { get; } = start;

    public int End { get; private set; }

    public List<Block> Next => _next;

    /// <summary>The variables that the deciding branches test.</summary>
    public List<int> Conditions { get; } = [];

    /// <summary>Whether one of the ways on from here ends in an exception.</summary>
    public bool LeadsToThrow => _next.Exists(static next => !next._returns);

    /// <summary>The blocks from which the routine can return, in order.</summary>
    public static List<Block> Of(Step[] steps)
    {
        List<Block> blocks = Split(steps);
        Bits all = Bits.Range(0, blocks.Count);
        blocks.ForEach(block => block._always = all);
        for (bool isChanged = true; isChanged;)
        {
            isChanged = false;
            for (int i = blocks.Count - 1; i >= 0; i--)
            {
                isChanged |= blocks[i].Update(all);
            }
        }

        blocks.RemoveAll(static block => !block._returns);
        foreach (Block block in blocks)
        {
            if (steps[block.End - 1] is { Op: Op.Branch } branch)
            {
                block.Decide(branch.Arguments[0], all.End);
            }
        }

        return blocks;
    }

    private static List<Block> Split(Step[] steps)
    {
        bool[] starts = new bool[steps.Length + 1];
        starts[0] = true;
        for (int i = 0; i < steps.Length; i++)
        {
            starts[i + 1] |= steps[i].Op >= Op.Return;
            foreach (int label in steps[i].Labels)
            {
                starts[label] = true;
            }
        }

        List<Block> blocks = [];
        var at = new Block?[steps.Length + 1];
        for (int i = 0; i < steps.Length; i++)
        {
            if (starts[i])
            {
                blocks.Add(at[i] = new Block(blocks.Count, i));
            }

            blocks[^1].End = i + 1;
        }

        foreach (Block block in blocks)
        {
            Step last = steps[block.End - 1];
            int[] labels = last.Op switch
            {
                Op.Return or Op.Throw => [],
                Op.Jump => last.Labels,
                Op.Branch => [block.End, .. last.Labels],
                _ => [block.End],
            };
            block._returns = last.Op == Op.Return;
            foreach (int label in labels)
            {
                if (at[label] is { } next)
                {
                    block._next.Add(next);
                }
            }
        }

        return blocks;
    }

    private bool Update(Bits all)
    {
        bool returns = _returns;
        Bits always = _next.Count == 0 ? Bits.None : all;
        foreach (Block next in _next)
        {
            returns |= next._returns;
            always = next._returns ? always & next._always : always;
        }

        always |= Bits.Of(_index);
        bool isChanged = returns != _returns || !always.Covers(_always);
        (_returns, _always) = (returns, always);
        return isChanged;
    }

    /// <summary>Gives the condition to every block between this one and the place where its paths meet again.</summary>
    private void Decide(int condition, int count)
    {
        bool[] isSeen = new bool[count];
        List<Block> pending = [.. _next];
        for (int i = 0; i < pending.Count; i++)
        {
            Block block = pending[i];
            if (block._returns && !isSeen[block._index] && !_always.Has(block._index))
            {
                isSeen[block._index] = true;
                block.Conditions.Add(condition);
                pending.AddRange(block._next);
            }
        }
    }
}
