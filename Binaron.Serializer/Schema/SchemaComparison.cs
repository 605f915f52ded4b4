using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Schema;

/// <summary>Walks what an earlier schema writes beside what today's reads. Each pair of containers is met once, at its shortest path.</summary>
internal sealed class SchemaComparison(bool isStrict)
{
    private readonly List<BreakingChange> _changes = [];
    private readonly HashSet<(Node, Node)> _seen = [];
    private readonly Queue<(string Path, Use Earlier, Use Today, bool IsKey)> _pending = [];

    public static List<BreakingChange> Of(SchemaFile earlier, SchemaFile today)
    {
        var comparison = new SchemaComparison(today.IsStrict);
        if (earlier.HasReferences && !today.HasReferences)
        {
            comparison.Report("$", "References were preserved, and JSON that has them is no longer read. Keep PreserveReferences.");
        }

        if (today.HasChecksum && !earlier.HasChecksum)
        {
            comparison.Report("$", "Messages had no checksum, and one is now required. Read them with a serializer that does not set Checksum.");
        }

        // Nobody stores a model that is null as a whole.
        comparison.Add("$", earlier.Root with { MayBeNull = earlier.Root is { MayBeNull: true, Node.Kind: NodeKind.Scalar or NodeKind.Enum } }, today.Root);
        while (comparison._pending.TryDequeue(out (string Path, Use Earlier, Use Today, bool IsKey) next))
        {
            comparison.Compare(next.Path, next.Earlier, next.Today, next.IsKey);
        }

        return comparison._changes;
    }

    public static string Changed(Node earlier, Node today) =>
        $"It was {earlier} and is now {today}, which does not read all such data. Keep the type, or add a member of another name for the new one.";

    private void Add(string path, Use earlier, Use today, bool isKey = false) => _pending.Enqueue((path, earlier, today, isKey));

    /// <summary>Names come from a file, and must not disturb a terminal.</summary>
    private void Report(string path, string message)
    {
        _changes.Add(new(Plain(path), Plain(message)));

        static string Plain(string text) => string.Concat(text.Select(static letter => char.IsControl(letter) ? '\uFFFD' : letter));
    }

    private void Compare(string path, Use before, Use now, bool isKey)
    {
        (Node earlier, Node today) = (before.Node, now.Node);
        if (today.Kind is NodeKind.Any or NodeKind.Endless || earlier.Kind == NodeKind.Endless)
        {
            return;
        }

        int count = _changes.Count;
        if (today.IsUnreadable && !earlier.IsUnreadable)
        {
            Report(path, "Its type can no longer be constructed. The schema's Problems say why.");
        }
        else if (earlier.Kind is NodeKind.Scalar or NodeKind.Enum && today.Kind is NodeKind.Scalar or NodeKind.Enum)
        {
            foreach (string change in ScalarChanges.Of(earlier, today, isKey, isStrict))
            {
                Report(path, change);
            }
        }
        else if (earlier.Kind == NodeKind.Converted || today.Kind == NodeKind.Converted)
        {
            if (earlier.Kind != NodeKind.Refused && (earlier.Kind, earlier.Name) != (today.Kind, today.Name))
            {
                Report(path, $"It was {earlier} and is now {today}, and no schema shows what a converter reads. If stored data is still read, store the new schema.");
            }
        }
        else if (earlier.Kind != NodeKind.Refused && !_seen.Contains((earlier, today)))
        {
            if (TryCompareContainers(path, earlier, today))
            {
                _seen.Add((earlier, today));
                count = _changes.Count;
            }
            else
            {
                Report(path, Changed(earlier, today));
            }
        }

        if (before.MayBeNull && !now.MayBeNull && _changes.Count == count)
        {
            Report(path, "It could be null, which is no longer read. Keep it nullable.");
        }
    }

    /// <summary>False if the kinds do not fit at all.</summary>
    private bool TryCompareContainers(string path, Node earlier, Node today)
    {
        switch (earlier.Kind, today.Kind)
        {
            case (NodeKind.Bytes, NodeKind.Bytes):
                return true;
            case (NodeKind.Bytes, NodeKind.Sequence):
                // Only bytes are read from Base64.
                return !isStrict && today.Item is { MayBeNull: false, Node: { Kind: NodeKind.Scalar, Scalar: ScalarKind.Byte } };
            case (NodeKind.Sequence, NodeKind.Bytes) when !isStrict:
            case (NodeKind.Sequence, NodeKind.Sequence):
                if (today.IsRectangular && !earlier.IsRectangular)
                {
                    Report(path, "Its rows could differ in length, and must now be alike. Keep it an array of arrays.");
                }

                Add(path + "[*]", earlier.Item, today.Item);
                return true;
            case (NodeKind.Map or NodeKind.Sequence, NodeKind.Map or NodeKind.Sequence) when EntryOf(earlier) is var (key, value) && EntryOf(today) is var (newKey, newValue):
                Add(path + "[*].Key", key, newKey, isKey: earlier.Kind == NodeKind.Map);
                Add(path + "[*]", value, newValue);
                return true;
            case (NodeKind.Object, NodeKind.Map) when today.Key.Node is { Kind: NodeKind.Any } or { Kind: NodeKind.Scalar, Scalar: ScalarKind.String }:
                earlier.Properties.FindAll(static member => member.IsWritten).ForEach(member => Add($"{path}.{member.Name}", member.Use, today.Item));
                return true;
            case (NodeKind.Object, NodeKind.Object):
                CompareMembers(path, earlier, today);
                return true;
            case (NodeKind.Object or NodeKind.Cases, NodeKind.Object or NodeKind.Cases):
                CompareCases(path, earlier, today);
                return true;
            default:
                return false;
        }
    }

    private (Use Key, Use Value)? EntryOf(Node node) => node switch
    {
        { Kind: NodeKind.Map } => (node.Key, node.Item),
        { Item.Node: { IsPair: true, Properties: [var key, var value] } } when !isStrict => (key.Use, value.Use),
        _ => null,
    };

    private void CompareMembers(string path, Node earlier, Node today)
    {
        Dictionary<string, Property> exact = [], anyCase = new(today.MatchesCase ? StringComparer.Ordinal : StringComparer.OrdinalIgnoreCase);
        foreach ((string name, Property member) in today.Properties.Select(static member => (member.Name, member))
            .Concat(today.Properties.SelectMany(static member => member.FormerNames, static (member, former) => (former, member))))
        {
            exact.TryAdd(name, member);
            anyCase.TryAdd(name, member);
        }

        Dictionary<string, Property> sources = [];
        List<Property> dropped = [];

        // A member's own name beats the others that it answers to.
        foreach (Property old in earlier.Properties.Where(static member => member.IsWritten).OrderBy(member => exact.GetValueOrDefault(member.Name)?.Name != member.Name))
        {
            Property? taker = exact.GetValueOrDefault(old.Name) ?? anyCase.GetValueOrDefault(old.Name);
            if (taker is null)
            {
                dropped.Add(old);
            }
            else if (!sources.TryAdd(taker.Name, old) && old.IsRead)
            {
                Report($"{path}.{old.Name}", $"It is now read into {taker.Name}, as {sources[taker.Name].Name} is, so one of the two is lost. Keep a member for each.");
            }
            else if (taker.IsRead)
            {
                Add(taker.Name == old.Name ? $"{path}.{old.Name}" : $"{path}.{taker.Name} (was {old.Name})", old.Use, taker.Use with { MayBeNull = taker.ReadsNull });
            }
            else if (old.IsRead)
            {
                Report($"{path}.{old.Name}", "It is still written, but no longer read. Give it a setter or a constructor parameter.");
            }
        }

        // A rename looks like a removal beside an addition. A removal alone is meant, and reading skips the value.
        string added = string.Join(" or ", today.Properties.Where(member => member is { IsRead: true, IsWritten: true } && !sources.ContainsKey(member.Name)).Select(static member => member.Name).Take(10));
        foreach (Property old in dropped)
        {
            if (old.IsRead && added.Length > 0)
            {
                Report($"{path}.{old.Name}", $"It is gone, so its data is not read. If it is now {added}, add [FormerName(\"{old.Name}\")] there. If it is meant to go, store the new schema.");
            }
            else if (today.RefusesUnknown)
            {
                Report($"{path}.{old.Name}", "It is gone, and the type refuses unknown members. Keep the member, or allow unknown ones.");
            }
        }

        HashSet<string> demanded = [.. earlier.Properties.Where(static member => member.IsRequired).Select(static member => member.Name)];
        foreach (Property member in today.Properties.Where(member => member.IsRequired && !demanded.Contains(member.Name)))
        {
            if (sources.GetValueOrDefault(member.Name) is not { MayBeOmitted: false })
            {
                Report($"{path}.{member.Name}", "It is required, and earlier data may lack it. Make it optional, with an initial value.");
            }
        }
    }

    private void CompareCases(string path, Node earlier, Node today)
    {
        List<Alternative> written = CasesOf(earlier).FindAll(static item => item is { IsWritten: true, IsRead: true });
        if (earlier.Kind == today.Kind && earlier.Name != today.Name && written.Exists(static item => item.Identifier is not null))
        {
            Report(path, $"Its types were told apart by the member {earlier.Name}, which is now {today.Name}. Keep the name.");
            return;
        }

        ILookup<string?, Alternative> read = CasesOf(today).Where(static item => item.IsRead).ToLookup(static item => item.Identifier);
        foreach (Alternative old in written)
        {
            // A type that has no list passes over an identifier.
            if (read[written.Count == 1 && today.Kind == NodeKind.Object ? null : old.Identifier].FirstOrDefault() is { } taker)
            {
                Add(old.Identifier is null ? path : $"{path}({old.Name})", new(old.Node, false), new(taker.Node, false));
            }
            else if (old.Identifier is null)
            {
                Report(path, "Its objects were written with no identifier, and now need one. Keep the declared type concrete.");
            }
            else
            {
                Report($"{path}({old.Name})", $"The identifier {old.Identifier} no longer names a type. Keep the type in the list under that identifier.");
            }
        }

        static List<Alternative> CasesOf(Node node) => node.Kind == NodeKind.Cases ? node.Alternatives : [new(null, "", node, true, true)];
    }
}
