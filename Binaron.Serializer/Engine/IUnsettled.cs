namespace Binaron.Serializer.Engine;

/// <summary>Something that was built while objects on a cycle were incomplete. False means that a fault was recorded.</summary>
internal interface IUnsettled
{
    /// <summary>Called once the root is complete.</summary>
    bool Repair(ReadContext context);

    /// <summary>Called after every repair, since one can undo another.</summary>
    bool Check(ReadContext context);
}
