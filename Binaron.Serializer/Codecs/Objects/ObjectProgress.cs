using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Where the instance that is read into came from.</summary>
internal enum Origin : byte
{
    /// <summary>The reader constructs it, with arguments from the message.</summary>
    Constructed,

    /// <summary>From a factory, or it is a member's initial object.</summary>
    Given,

    /// <summary>From the activator, which may have put services into it.</summary>
    Activated,

    /// <summary>It is being populated.</summary>
    Populated,

    /// <summary>There is none until the object has ended, and has become a <see cref="Draft"/>.</summary>
    Drafted,
}

/// <summary>How far one object has been read, in a form that outlives a pause.</summary>
internal struct ObjectProgress
{
    public Container Container;
    public MemberSet Seen;

    /// <summary>Null when the members come with names.</summary>
    public Plan? Plan;

    /// <summary>Where values wait until there is an instance.</summary>
    public Cell[]? Cells;

    /// <summary>The name of the member that held the identifier.</summary>
    public string? IdentifierName;

    /// <summary>The name of the unknown member being read; null for the identifier's.</summary>
    public string? UnknownName;

    public List<KeyValuePair<string, object?>>? Extensions;

    /// <summary>The slots whose values the finished object has to show.</summary>
    public List<(int Slot, object? Value)>? Checks;

    /// <summary>The next place in the plan, or else the slot whose name is expected next.</summary>
    public int Next;

    /// <summary>The constructor's arguments that have been read.</summary>
    public int Arguments;

    /// <summary>How often the identifier's name has come, where that is checked.</summary>
    public byte IdentifiersMet;

    public Origin Origin;

    public bool HasInstance;
}
