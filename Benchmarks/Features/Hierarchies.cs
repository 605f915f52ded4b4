using System.Text.Json.Serialization;
using MemoryPack;

namespace Benchmarks.Features;

[MemoryPackable]
[MemoryPackUnion(0, typeof(TicketOpened)), JsonDerivedType(typeof(TicketOpened), "opened")]
[MemoryPackUnion(1, typeof(TicketAssigned)), JsonDerivedType(typeof(TicketAssigned), "assigned")]
[MemoryPackUnion(2, typeof(TicketPriced)), JsonDerivedType(typeof(TicketPriced), "priced")]
[MemoryPackUnion(3, typeof(TicketClosed)), JsonDerivedType(typeof(TicketClosed), "closed")]
public abstract partial record TicketEvent;

[MemoryPackable]
public sealed partial record TicketOpened(int Id, DateTime At, string Note, string Owner) : TicketEvent;

[MemoryPackable]
public sealed partial record TicketAssigned(int Id, DateTime At, string Note, string Team) : TicketEvent;

[MemoryPackable]
public sealed partial record TicketPriced(int Id, DateTime At, string Note, decimal Price) : TicketEvent;

[MemoryPackable]
public sealed partial record TicketClosed(int Id, DateTime At, string Note, bool IsSolved) : TicketEvent;

/// <summary>The same four, for a base type that does not list them.</summary>
public abstract class Change
{
    public int Id { get; set; }

    public DateTime At { get; set; }

    public string Note { get; set; }

    public abstract TicketEvent ToEvent();
}

public sealed class Opened : Change
{
    public string Owner { get; set; }

    public override TicketEvent ToEvent() => new TicketOpened(Id, At, Note, Owner);
}

public sealed class Assigned : Change
{
    public string Team { get; set; }

    public override TicketEvent ToEvent() => new TicketAssigned(Id, At, Note, Team);
}

public sealed class Priced : Change
{
    public decimal Price { get; set; }

    public override TicketEvent ToEvent() => new TicketPriced(Id, At, Note, Price);
}

public sealed class Closed : Change
{
    public bool IsSolved { get; set; }

    public override TicketEvent ToEvent() => new TicketClosed(Id, At, Note, IsSolved);
}

[MemoryPackable]
[MemoryPackUnion(0, typeof(Signal0)), JsonDerivedType(typeof(Signal0), "signal-0")]
[MemoryPackUnion(1, typeof(Signal1)), JsonDerivedType(typeof(Signal1), "signal-1")]
[MemoryPackUnion(2, typeof(Signal2)), JsonDerivedType(typeof(Signal2), "signal-2")]
[MemoryPackUnion(3, typeof(Signal3)), JsonDerivedType(typeof(Signal3), "signal-3")]
[MemoryPackUnion(4, typeof(Signal4)), JsonDerivedType(typeof(Signal4), "signal-4")]
[MemoryPackUnion(5, typeof(Signal5)), JsonDerivedType(typeof(Signal5), "signal-5")]
[MemoryPackUnion(6, typeof(Signal6)), JsonDerivedType(typeof(Signal6), "signal-6")]
[MemoryPackUnion(7, typeof(Signal7)), JsonDerivedType(typeof(Signal7), "signal-7")]
[MemoryPackUnion(8, typeof(Signal8)), JsonDerivedType(typeof(Signal8), "signal-8")]
[MemoryPackUnion(9, typeof(Signal9)), JsonDerivedType(typeof(Signal9), "signal-9")]
[MemoryPackUnion(10, typeof(Signal10)), JsonDerivedType(typeof(Signal10), "signal-10")]
[MemoryPackUnion(11, typeof(Signal11)), JsonDerivedType(typeof(Signal11), "signal-11")]
[MemoryPackUnion(12, typeof(Signal12)), JsonDerivedType(typeof(Signal12), "signal-12")]
[MemoryPackUnion(13, typeof(Signal13)), JsonDerivedType(typeof(Signal13), "signal-13")]
[MemoryPackUnion(14, typeof(Signal14)), JsonDerivedType(typeof(Signal14), "signal-14")]
[MemoryPackUnion(15, typeof(Signal15)), JsonDerivedType(typeof(Signal15), "signal-15")]
[MemoryPackUnion(16, typeof(Signal16)), JsonDerivedType(typeof(Signal16), "signal-16")]
[MemoryPackUnion(17, typeof(Signal17)), JsonDerivedType(typeof(Signal17), "signal-17")]
[MemoryPackUnion(18, typeof(Signal18)), JsonDerivedType(typeof(Signal18), "signal-18")]
[MemoryPackUnion(19, typeof(Signal19)), JsonDerivedType(typeof(Signal19), "signal-19")]
[MemoryPackUnion(20, typeof(Signal20)), JsonDerivedType(typeof(Signal20), "signal-20")]
[MemoryPackUnion(21, typeof(Signal21)), JsonDerivedType(typeof(Signal21), "signal-21")]
[MemoryPackUnion(22, typeof(Signal22)), JsonDerivedType(typeof(Signal22), "signal-22")]
[MemoryPackUnion(23, typeof(Signal23)), JsonDerivedType(typeof(Signal23), "signal-23")]
[MemoryPackUnion(24, typeof(Signal24)), JsonDerivedType(typeof(Signal24), "signal-24")]
[MemoryPackUnion(25, typeof(Signal25)), JsonDerivedType(typeof(Signal25), "signal-25")]
[MemoryPackUnion(26, typeof(Signal26)), JsonDerivedType(typeof(Signal26), "signal-26")]
[MemoryPackUnion(27, typeof(Signal27)), JsonDerivedType(typeof(Signal27), "signal-27")]
[MemoryPackUnion(28, typeof(Signal28)), JsonDerivedType(typeof(Signal28), "signal-28")]
[MemoryPackUnion(29, typeof(Signal29)), JsonDerivedType(typeof(Signal29), "signal-29")]
[MemoryPackUnion(30, typeof(Signal30)), JsonDerivedType(typeof(Signal30), "signal-30")]
[MemoryPackUnion(31, typeof(Signal31)), JsonDerivedType(typeof(Signal31), "signal-31")]
public abstract partial record Signal;

[MemoryPackable]
public sealed partial record Signal0(int Id, DateTime At, string Note, int Level0) : Signal;

[MemoryPackable]
public sealed partial record Signal1(int Id, DateTime At, string Note, int Level1) : Signal;

[MemoryPackable]
public sealed partial record Signal2(int Id, DateTime At, string Note, int Level2) : Signal;

[MemoryPackable]
public sealed partial record Signal3(int Id, DateTime At, string Note, int Level3) : Signal;

[MemoryPackable]
public sealed partial record Signal4(int Id, DateTime At, string Note, int Level4) : Signal;

[MemoryPackable]
public sealed partial record Signal5(int Id, DateTime At, string Note, int Level5) : Signal;

[MemoryPackable]
public sealed partial record Signal6(int Id, DateTime At, string Note, int Level6) : Signal;

[MemoryPackable]
public sealed partial record Signal7(int Id, DateTime At, string Note, int Level7) : Signal;

[MemoryPackable]
public sealed partial record Signal8(int Id, DateTime At, string Note, int Level8) : Signal;

[MemoryPackable]
public sealed partial record Signal9(int Id, DateTime At, string Note, int Level9) : Signal;

[MemoryPackable]
public sealed partial record Signal10(int Id, DateTime At, string Note, int Level10) : Signal;

[MemoryPackable]
public sealed partial record Signal11(int Id, DateTime At, string Note, int Level11) : Signal;

[MemoryPackable]
public sealed partial record Signal12(int Id, DateTime At, string Note, int Level12) : Signal;

[MemoryPackable]
public sealed partial record Signal13(int Id, DateTime At, string Note, int Level13) : Signal;

[MemoryPackable]
public sealed partial record Signal14(int Id, DateTime At, string Note, int Level14) : Signal;

[MemoryPackable]
public sealed partial record Signal15(int Id, DateTime At, string Note, int Level15) : Signal;

[MemoryPackable]
public sealed partial record Signal16(int Id, DateTime At, string Note, int Level16) : Signal;

[MemoryPackable]
public sealed partial record Signal17(int Id, DateTime At, string Note, int Level17) : Signal;

[MemoryPackable]
public sealed partial record Signal18(int Id, DateTime At, string Note, int Level18) : Signal;

[MemoryPackable]
public sealed partial record Signal19(int Id, DateTime At, string Note, int Level19) : Signal;

[MemoryPackable]
public sealed partial record Signal20(int Id, DateTime At, string Note, int Level20) : Signal;

[MemoryPackable]
public sealed partial record Signal21(int Id, DateTime At, string Note, int Level21) : Signal;

[MemoryPackable]
public sealed partial record Signal22(int Id, DateTime At, string Note, int Level22) : Signal;

[MemoryPackable]
public sealed partial record Signal23(int Id, DateTime At, string Note, int Level23) : Signal;

[MemoryPackable]
public sealed partial record Signal24(int Id, DateTime At, string Note, int Level24) : Signal;

[MemoryPackable]
public sealed partial record Signal25(int Id, DateTime At, string Note, int Level25) : Signal;

[MemoryPackable]
public sealed partial record Signal26(int Id, DateTime At, string Note, int Level26) : Signal;

[MemoryPackable]
public sealed partial record Signal27(int Id, DateTime At, string Note, int Level27) : Signal;

[MemoryPackable]
public sealed partial record Signal28(int Id, DateTime At, string Note, int Level28) : Signal;

[MemoryPackable]
public sealed partial record Signal29(int Id, DateTime At, string Note, int Level29) : Signal;

[MemoryPackable]
public sealed partial record Signal30(int Id, DateTime At, string Note, int Level30) : Signal;

[MemoryPackable]
public sealed partial record Signal31(int Id, DateTime At, string Note, int Level31) : Signal;
