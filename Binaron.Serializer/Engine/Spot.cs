namespace Binaron.Serializer.Engine;

/// <summary>
/// A copy of a positional writer's or reader's position, which a lane keeps in a register from one scalar member to the next.
/// Each would otherwise wait for the position that the one before has just stored.
/// Invariant: it is taken afresh after anything else has moved the position.
/// </summary>
internal ref struct Spot
{
    public ref byte At;
}
