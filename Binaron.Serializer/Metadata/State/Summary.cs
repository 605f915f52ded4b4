namespace Binaron.Serializer.Metadata.State;

/// <summary>How a root is written to.</summary>
[Flags]
internal enum WriteKind
{
    /// <summary>It is given another value.</summary>
    Store = 0,

    /// <summary>The object that it holds is changed.</summary>
    Change = 1,

    /// <summary>It belongs to another instance.</summary>
    Peer = 2,

    /// <summary>A delegate does it, later.</summary>
    Deferred = 4,

    /// <summary>The change is to put a value under a key.</summary>
    Keyed = 8,

    /// <summary>The change is to take a key out of a dictionary.</summary>
    Removal = 16,
}

/// <summary>All that a routine writes to one root in one way.</summary>
internal sealed class Write(int root, WriteKind kind)
{
    public int Root { get; } = root;

    public WriteKind Kind { get; } = kind;

    public Value Value { get; set; } = Value.None;

    /// <summary>The roots that decide whether it happens.</summary>
    public Bits Guard { get; set; } = Bits.None;

    /// <summary>Whether it can happen other than by calling a setter that is open to all.</summary>
    public bool IsDirect { get; set; }

    public bool Is(WriteKind kind) => (Kind & kind) != 0;
}

/// <summary>What a routine gives and does, with all that it calls, in terms of the type's fields and its own arguments.</summary>
internal sealed class Summary
{
    public Value Result { get; set; } = Value.None;

    /// <summary>The roots that decide whether it throws an exception of its own.</summary>
    public Bits Checks { get; set; } = Bits.None;

    /// <summary>The fields that it compares with a static object by reference. The first argument's root stands for the instance itself.</summary>
    public Bits Compared { get; set; } = Bits.None;

    /// <summary>The fields whose objects it asks for their type.</summary>
    public Bits Tested { get; set; } = Bits.None;

    /// <summary>The fields that it empties or overwrites on every path.</summary>
    public Bits Renewed { get; set; } = Bits.None;

    /// <summary>The fields that it may look at while they still hold what they did before the call.</summary>
    public Bits Exposed { get; set; } = Bits.None;

    /// <summary>The fields that it looks at in another instance, or at another time.</summary>
    public Bits Escaped { get; set; } = Bits.None;

    /// <summary>The keys of other types' fields that it reads, and the names of their virtual methods that it calls.</summary>
    public HashSet<string> Reached { get; } = [];

    /// <summary>The keys of other types' fields in which it stores the instance.</summary>
    public HashSet<string> Adopted { get; } = [];

    /// <summary>Whether it does nothing but throw.</summary>
    public bool NeverReturns { get; set; }

    public List<Write> Writes { get; } = [];

    /// <summary>What it stores in a root of its own instance before it returns.</summary>
    public Value StoredIn(int root) => Writes.Find(write => write.Root == root && write.Kind == WriteKind.Store)?.Value ?? Value.None;

    public List<Write> WritesTo(int root) => Writes.FindAll(write => write.Root == root);

    public bool WritesOwn(int root) => Writes.Exists(write => write.Root == root && !write.Is(WriteKind.Peer));
}
