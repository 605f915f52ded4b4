using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// Tells a computed field from one with a life of its own, by who writes to it. Reading brings back a field that is constant, that
/// the constructor or a setter computes, or that is filled on first use, as long as no other code puts anything new into it.
/// </summary>
internal sealed class Writers
{
    private readonly ReadingPath _path;
    private readonly TypeFlow _type;
    private readonly Bits _restored;

    /// <summary>The setters and callbacks that reading runs.</summary>
    private readonly List<Summary> _run = [];

    /// <summary>All that reading does not run.</summary>
    private readonly List<(Routine Routine, Summary Summary)> _others = [];

    public Writers(ReadingPath path, Bits restored)
    {
        (_path, _type, _restored) = (path, path.Type, restored);
        List<MemberContract> set = path.Written.FindAll(member => path.SetterOf(member) is not null);
        _run.AddRange(set.ConvertAll(member => path.SetterOf(member)!));
        foreach ((Routine routine, Summary summary) in _type.Entries)
        {
            if (routine.Is(Traits.Callback) || (MayBeCallback(routine) && (path.Contract.OnDeserialized ?? path.Contract.OnDeserializing) is not null))
            {
                _run.Add(summary);
            }
            else if (summary != path.Constructor && !_run.Contains(summary))
            {
                _others.Add((routine, summary));
            }
        }
    }

    public static bool MayBeCallback(Routine routine) =>
        routine.Is(Traits.Callback) || routine.Name[(routine.Name.LastIndexOf('.') + 1)..] is "OnDeserialized" or "OnDeserializing" or "OnDeserialization";

    /// <summary>The fields that a field is computed from, which may be none. Null if reading would not bring it back.</summary>
    public Bits? SourcesOf(int root) =>
        (Memories.AreIn(_path, root, _restored) ? null : SourcesOfComputed(root)) ?? ScratchFields.SourcesOf(_path, root)
        ?? new LookupCaches(_type, _restored).SourcesOf(root) ?? (ParentLinks.IsSetByOwner(_type[root]) ? Bits.None : null);

    private Bits? SourcesOfComputed(int root)
    {
        List<Write> constructed = _path.Constructor.WritesTo(root).FindAll(static write => !write.Is(WriteKind.Peer));
        List<Write> set = [.. _run.SelectMany(summary => summary.WritesTo(root))];

        // An owner that makes itself its children's parent does so when it is read too.
        set.AddRange(_path.Constructor.WritesTo(root).FindAll(static write => write.Is(WriteKind.Peer) && write.Value.Has(Kind.Self)));
        bool isCache = _others.Exists(entry => Fills(entry.Routine, entry.Summary, root));
        bool isFlag = !isCache && _others.Exists(entry => GuardsFill(entry.Routine, entry.Summary, root));
        Bits given = Given(constructed);
        if (set.Count == 0 && (given.Has(Roots.Ambient) || !_path.Bound.Covers(_type.ArgumentsIn(given))))
        {
            return null;
        }

        // Where reading cannot construct the object, a factory will, with any constructor.
        bool anyConstructs = _path.Contract.ConstructionFault is not null;
        bool isFed = set.Count > 0 || given.Overlaps(_path.Bound | Bits.Of(Roots.Code)) || constructed.Exists(static write => write.Is(WriteKind.Deferred))
            || (anyConstructs && _others.Exists(entry => entry.Routine.IsConstructor && entry.Summary.WritesOwn(root)));
        bool isBookkeeping = set.Count > 0 && !set.Exists(write => write.Value.Data.Has(_path.Assigned));
        if (!isFed && !isCache && !isFlag && !IsSealedIn(root, constructed))
        {
            return null;
        }

        Bits sources = Bits.None;
        foreach (Write write in constructed.Concat(set))
        {
            sources |= write.Value.Uses;
        }

        foreach ((Routine routine, Summary summary) in _others)
        {
            if (!isFed && !isCache && !_path.Constructor.StoredIn(root).Has(Kind.View) && Leaks(routine, summary, root))
            {
                return null;
            }

            foreach (Write write in summary.WritesTo(root))
            {
                bool isHarmless = IsCopied(write)
                    || ((routine.IsConstructor || IsInitializer(write)) && !isFed && IsSameAs(write, constructed))
                    || (isCache && (write.Is(WriteKind.Peer) ? write.Guard.Overlaps(_type.Fields - _restored) || write.Value.Has(Kind.Peer) : write.Is(WriteKind.Removal) || IsFill(summary, write)))
                    || ((isFed || isCache || isFlag) && IsUpkeep(summary, write, isBookkeeping || isFlag, isCache || set.Count > 0));
                if (!isHarmless)
                {
                    return null;
                }

                sources |= write.Value.Data;
            }
        }

        return sources & _type.Fields;
    }

    /// <summary>What the constructor's writes depend on, also through the fields that it has set before.</summary>
    private Bits Given(List<Write> constructed)
    {
        Bits given = Bits.None;
        constructed.ForEach(write => given |= write.Is(WriteKind.Deferred) ? Bits.None : write.Value.Uses);
        if (given.Has(Roots.Code))
        {
            return given - Bits.Of(Roots.Ambient);
        }

        for (Bits? known = null; known != given;)
        {
            known = given;
            foreach (int field in known & _type.Fields)
            {
                given |= _path.Constructor.StoredIn(field).Uses;
            }
        }

        return given;
    }

    /// <summary>
    /// Whether only the type's own code can give the field another value. One that no code writes to, or that is not read-only,
    /// may be set by a mapper through reflection, or from elsewhere in its assembly. A collection that starts empty is there to be filled.
    /// </summary>
    private bool IsSealedIn(int root, List<Write> constructed)
    {
        FieldInfo field = _type[root];
        bool isToBeFilled = BackingFields.IsCollection(field.FieldType) && constructed.TrueForAll(static write => write.Value.All(static origin => origin.Kind == Kind.Blank));
        bool holdsObject = !field.FieldType.IsValueType && field.FieldType != typeof(string);
        return constructed.Count > 0 && !isToBeFilled && (field.IsInitOnly || (field.IsPrivate && holdsObject));
    }

    /// <summary>Whether it hands out an object of the field's that a caller could change.</summary>
    private bool Leaks(Routine routine, Summary summary, int root) =>
        _type[root].FieldType is { IsValueType: false } type && type != typeof(string) && type != typeof(object) && !routine.IsConstructor
        && summary.Result.Any(origin => origin.Root == root && origin.IsWhole);

    /// <summary>Whether a clone gets the field as it is.</summary>
    public static bool IsCopied(Write write) =>
        write.Value.All(origin => origin.Root == write.Root && origin.Kind is Kind.Whole or Kind.Address or Kind.Peer or Kind.Copy) && !write.Is(WriteKind.Change);

    /// <summary>Whether a write to another instance is spelled out in full, or can only be that of the one constructor.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
    private bool IsInitializer(Write write) =>
        write.Kind == WriteKind.Peer && (write.Value.All(static origin => origin.Text is not null)
            || (_type[write.Root].IsInitOnly && _type[write.Root].DeclaringType!.GetConstructors(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic).Length == 1));

    /// <summary>Whether another constructor or a factory gives the field what the reader's does, as it does by running the same initializer.</summary>
    private bool IsSameAs(Write write, List<Write> constructed) =>
        (write is { Kind: WriteKind.Peer, Value.Origins: [_] } ? write.Value.Data : write.Value.Uses) is var given && _type.ArgumentsIn(given).IsEmpty && !given.Has(Roots.Ambient)
        && constructed.Find(own => own.Kind == (write.Kind & ~WriteKind.Peer)) is { } own
        && write.Value.All(origin => own.Value.Any(other => other.Kind == origin.Kind && other.Text == origin.Text))
        && (!_type[write.Root].FieldType.IsValueType || write.Value.All(static origin => origin.Kind == Kind.Constant || origin.Text is not null));

    private bool Fills(Routine routine, Summary summary, int root) =>
        (Observers.ShownBy(_type, routine, summary) | summary.Checks).Has(root) && summary.WritesTo(root).Exists(write => IsFill(summary, write) && !IsReset(write));

    /// <summary>Whether the field says when another one has to be filled again.</summary>
    private bool GuardsFill(Routine routine, Summary summary, int root) =>
        summary.WritesOwn(root) && summary.Writes.Exists(write => write.Root != root && write.Guard.Has(root) && _type.Fields.Has(write.Root) && Fills(routine, summary, write.Root));

    /// <summary>Whether a write stores something that is computed from the other fields, and only if that is not there yet.</summary>
    private bool IsFill(Summary summary, Write write)
    {
        Value value = write.Value;
        bool keepsItself = value.Any(origin => origin.IsWhole && origin.Root == write.Root);
        bool isGuarded = keepsItself || write.Guard.Has(write.Root) || summary.Writes.Exists(flag => write.Guard.Has(flag.Root) && !_restored.Has(flag.Root))
            || (write.Is(WriteKind.Change) && summary.StoredIn(write.Root).Uses.Has(write.Root));
        if (!isGuarded || write.Is(WriteKind.Peer) || value.Data.Has(Roots.Ambient))
        {
            return false;
        }

        if (write.Is(WriteKind.Keyed) && summary.Writes.Exists(other => _restored.Has(other.Root) && value.Data.Has(other.Root)))
        {
            // It hands out numbers.
            return false;
        }

        if (write.Is(WriteKind.Keyed) && !_type.ArgumentsIn(value.Data).IsEmpty)
        {
            return summary.Result.Data.Has(write.Root) && IsResult(summary, write);
        }

        return _type.ArgumentsIn(value.Data).IsEmpty && (keepsItself || write.Is(WriteKind.Change) || !value.Data.Has(write.Root) || CannotAccumulate(summary, write));
    }

    /// <summary>What a table of results keeps under a caller's key is not the caller's own, nor a number that is handed out, nor an object that is yet to be filled.</summary>
    private bool IsResult(Summary summary, Write write)
    {
        Value value = write.Value;
        bool isOfMembers = value.Data.Overlaps(_type.Fields - Bits.Of(write.Root));
        bool isOfItems = isOfMembers && value.Data.Has(Roots.Item);
        if (!isOfMembers && value.Data.Has(write.Root) && !value.Any(IsLookedUp))
        {
            // It adds to an entry.
            return false;
        }

        Type? item = Services.ItemOf(_type[write.Root].FieldType);
        bool isComputed = value.Any(origin => origin.Kind switch
        {
            Kind.Other => !IsLookedUp(origin) || value.All(static other => other.Kind is Kind.Other or Kind.Fresh),
            Kind.Fresh => isOfMembers || (value.Data.Has(Roots.Code) && (item is { IsValueType: true } || item == typeof(string))),
            Kind.Item or Kind.Part or Kind.Gathered => isOfItems,
            _ => false,
        });
        bool isAssigned = value.Any(origin => origin.Kind == Kind.Blank ? !isOfItems : origin.Kind != Kind.Item && (origin.Root >= _type.FirstArgument || summary.WritesOwn(origin.Root)));
        return (isComputed && !isAssigned) || (item?.Name is "Regex" or "PropertyChangedEventArgs" && !value.Any(static origin => origin.IsWhole));

        static bool IsLookedUp(Origin origin) => origin.Site?.Callee?.Name == "TryGetValue";
    }

    /// <summary>A hash is the same each time, a flag lets a sum be made once, and what is held weakly may be gone at any time.</summary>
    private bool CannotAccumulate(Summary summary, Write write) =>
        _type[write.Root].FieldType.Name is nameof(WeakReference) or "WeakReference`1"
        || _others.Exists(entry => entry.Routine.Name == nameof(GetHashCode) && entry.Summary.WritesOwn(write.Root))
        || (write.Value.Data.Overlaps(_restored) && (Observers.Latches(summary) - _restored - Bits.Of(write.Root)).Overlaps(write.Guard));

    public static bool IsReset(Write write) => write.Value.All(static origin => origin.Kind is Kind.Constant or Kind.Empty) && write.Value.Data.IsEmpty;

    /// <summary>Whether a write keeps a computed field in step, and brings nothing of its own.</summary>
    /// <param name="summary">The routine that does it.</param>
    /// <param name="write">The write.</param>
    /// <param name="isBookkeeping">Whether the field only notes that something has changed, as a dirty flag or a version does.</param>
    /// <param name="mayReset">Whether it is computed again after it has been cleared.</param>
    private bool IsUpkeep(Summary summary, Write write, bool isBookkeeping, bool mayReset)
    {
        Bits arguments = _type.ArgumentsIn(write.Value.Data);
        List<Write> kept = summary.Writes.FindAll(other => _restored.Has(other.Root));
        if (kept.Count > 0 && (isBookkeeping || !write.Value.Data.Has(Roots.Ambient)))
        {
            // What it is given is in the message too, if it also goes to a field that is restored.
            kept.ForEach(other => arguments -= other.Value.Uses);
            return arguments.IsEmpty;
        }

        if (IsReset(write) && !write.Is(WriteKind.Change))
        {
            bool isFlag = _type[write.Root].FieldType == typeof(bool);
            return mayReset ? isFlag || write.Value.All(static origin => origin.IsDefault || origin.Kind == Kind.Empty || origin.Text == "-1") : isBookkeeping;
        }

        bool isRecomputed = write.Is(WriteKind.Change) || !write.Value.Data.Has(write.Root);
        return arguments.IsEmpty && (isBookkeeping || (mayReset && isRecomputed && !write.Value.Data.Has(Roots.Ambient)));
    }
}
