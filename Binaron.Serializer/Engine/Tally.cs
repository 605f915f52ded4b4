namespace Binaron.Serializer.Engine;

/// <summary>What a run of unpacked tokens holds, for the <see cref="ExpansionBudget"/> to price.</summary>
internal struct Tally
{
    /// <summary>So many of a container's declared items are paid for at once, and the others as a collection grows to hold them.</summary>
    public const int PrepaidItems = 1024;

    /// <summary>The bytes of a name, a code or an address.</summary>
    private const int ShortText = 32;

    public int Containers;
    public int Items;
    public int Strings;
    public int Scalars;

    /// <summary>The bytes of strings beyond <see cref="ShortText"/>.</summary>
    public int Prose;

    public void AddItems(long declared) => Items += (int)Math.Clamp(declared, 0, PrepaidItems);

    public void AddString(int size)
    {
        Strings++;
        Prose += Math.Max(0, size - ShortText);
    }
}
