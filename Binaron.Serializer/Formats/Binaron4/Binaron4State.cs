using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>What a paused version 4 reader or writer needs in order to go on.</summary>
internal sealed class Binaron4State : FormatState
{
    public int Depth { get; set; }

    /// <summary>The tag that a homogeneous sequence has given once for all its elements.</summary>
    public Binaron4Tag Implied { get; set; }

    /// <summary>The bytes that containers allocated in one piece have accounted for.</summary>
    public long Claimed { get; set; }

    public override void Reset() => (Depth, Implied, Claimed) = (0, default, 0);
}
