using System.Reflection;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Sorts a type's fields by what reading does for them.</summary>
internal sealed class FieldRoles
{
    private readonly ReadingPath _path;
    private readonly TypeFlow _type;

    /// <summary>The fields that each computed field is computed from.</summary>
    private readonly Dictionary<int, Bits> _sources = [];

    /// <summary>The fields that a setter or the constructor computes from a member, and that the member is computed from in turn.</summary>
    private Bits _computed = Bits.None;

    /// <summary>The fields that a member feeds but may not show all of, such as one behind a mask.</summary>
    private Bits _replayed = Bits.None;

    public FieldRoles(ReadingPath path, List<MemberModel> ignored)
    {
        (_path, _type) = (path, path.Type);
        path.Written.FindAll(path.IsRead).ForEach(AddRestored);
        foreach (int root in _computed - Restored)
        {
            // Drift in the last digit of a float is no loss.
            Type held = _type[root].FieldType;
            bool isExact = held == typeof(double) || held == typeof(float) || !HasOtherWriter(root);
            (Restored, _replayed) = isExact ? (Restored | Bits.Of(root), _replayed) : (Restored, _replayed | Bits.Of(root));
        }

        Restored |= Partial & _type.FieldsWhere(field => HeldState.IsAllForwarded(path, field));
        Bits rest = _type.Fields - Restored;
        rest = rest - _type.FieldsWhere(field => rest.Has(_type.RootOf(field)) && (Services.Holds(path, field) || IsMachinery(field))) - Injected() - LeftOut(ignored);
        Partial &= rest;
        Unseen = (rest - Partial) & _type.FieldsWhere(field => !IsSeen(field.DeclaringType!));
        Lost = (_replayed & rest) - Partial - Unseen;
        rest = rest - Partial - Lost - Unseen;
        if (rest.IsEmpty)
        {
            return;
        }

        var writers = new Writers(path, Restored | Partial | _computed);
        foreach (int root in rest)
        {
            if (writers.SourcesOf(root) is { } sources)
            {
                _sources[root] = sources;
            }
            else
            {
                Lost |= Bits.Of(root);
            }
        }
    }

    /// <summary>The fields that get their values back from members.</summary>
    public Bits Restored { get; private set; } = Bits.None;

    /// <summary>The fields whose objects hold a collection that a member is read into, and perhaps more.</summary>
    public Bits Partial { get; private set; } = Bits.None;

    /// <summary>The fields that are not explained, of a type whose code cannot be seen.</summary>
    public Bits Unseen { get; }

    /// <summary>The fields that can hold something that reading does not bring back.</summary>
    public Bits Lost { get; }

    /// <summary>The fields that a value depends on, also through those that are computed.</summary>
    public Bits Behind(Bits uses)
    {
        for (Bits? known = null; known != uses;)
        {
            known = uses;
            foreach (int root in known)
            {
                uses |= _sources.GetValueOrDefault(root, Bits.None);
            }
        }

        return uses;
    }

    /// <summary>Locks, signals, timers and work in progress.</summary>
    private static bool IsMachinery(FieldInfo field) => field.FieldType.Namespace is "System.Threading" or "System.Threading.Tasks";

    /// <summary>One source generator does not see the members that another one adds.</summary>
    private bool IsSeen(Type level) =>
        TypeFlow.CanSee(level) && !_path.Written.Exists(member => member.Model.Getter?.DeclaringType == level && _path.Shown(member.Model) is null);

    private void AddRestored(MemberContract member)
    {
        MemberModel model = member.Model;
        int own = _type.RootOf(model.BackingField);
        (List<Write> writes, Bits argument) = _path.Fed(member);

        // A setter that leaves its getter's field alone restores nothing.
        if (own != Origin.NoRoot && _path.SetterOf(member)?.WritesOwn(own) != false)
        {
            Restored |= Bits.Of(own) | Wrapped(own);
            return;
        }

        if (BackingFields.Forwarder(model) is { } holder && !BackingFields.IsCollection(holder.FieldType))
        {
            Partial |= Bits.Of(_type.RootOf(holder));
        }

        Value shown = _path.Shown(model) ?? Value.None;
        foreach (Write write in writes)
        {
            bool isKeptWhole = write.Kind == WriteKind.Store && write.Value.All(origin => origin.IsWhole && argument.Has(origin.Root));
            bool isShownWhole = shown.Any(origin => origin.Root == write.Root && origin.Kind is not (Kind.Part or Kind.Item or Kind.Tested));
            Bits root = Bits.Of(write.Root);
            if (isKeptWhole && !isShownWhole && _type[write.Root].FieldType == model.Type)
            {
                _replayed |= root;
            }
            else if (isShownWhole)
            {
                Restored |= root;
            }
            else if (shown.Uses.Has(write.Root) && (write.Value.Data.Overlaps(argument) || shown.Data.Has(write.Root)))
            {
                _computed |= root;
            }
        }
    }

    /// <summary>Whether code that reading does not run can put more into a field than its members carry, such as another bit.</summary>
    private bool HasOtherWriter(int root) =>
        _type.Entries.Exists(entry => entry.Summary != _path.Constructor && !_path.Written.Exists(member => _path.SetterOf(member) == entry.Summary)
            && entry.Summary.WritesTo(root).Exists(write => write.IsDirect && !Writers.IsCopied(write) && !(entry.Routine.IsConstructor && write.Value.Uses.IsEmpty)
                && !((write.Guard.Has(root) || write.Kind == WriteKind.Peer) && write.Value.All(static origin => origin.Kind == Kind.Blank))));

    /// <summary>The list of which the constructor has put a wrapper into a field. Reading fills it.</summary>
    private Bits Wrapped(int root) =>
        _path.Constructor.StoredIn(root).Origins is [{ Kind: Kind.View, Root: var list }] && _type.Fields.Has(list) && Source.IsList(_type[list].FieldType)
            ? Bits.Of(list)
            : Bits.None;

    /// <summary>The fields that keep an object which only an activator can give to the constructor.</summary>
    private Bits Injected()
    {
        Bits injected = Bits.None;
        foreach (ParameterContract parameter in _path.Contract.Parameters)
        {
            Type type = parameter.Type;
            bool isService = parameter is { Member: null, IsRequired: true } && !type.IsValueType && type != typeof(string)
                && (!BackingFields.IsCollection(type) || Services.ItemOf(type) is { IsAbstract: true });
            injected |= isService || (parameter.Member is null && type.IsAbstract && !BackingFields.IsCollection(type)) ? StoredFrom(parameter) : Bits.None;
        }

        return injected;
    }

    private Bits StoredFrom(ParameterContract parameter) =>
        _type.FieldsWhere(field => _path.Constructor.StoredIn(_type.RootOf(field)).Data.Overlaps(_path.ArgumentOf(parameter)));

    /// <summary>The fields of the members that the user has asked to leave out, in one direction or both.</summary>
    private Bits LeftOut(List<MemberModel> ignored)
    {
        Bits leftOut = Bits.None;
        List<MemberModel> members = [.. ignored];
        foreach (MemberContract member in _path.Contract.Members)
        {
            bool isSkipped = member.Omission == Omission.Always ? member.Model is { CanGet: true, IsPublic: true } : member.IsSkippedOnReading;
            members.AddRange(isSkipped ? [member.Model] : []);
        }

        // Version 4 knows fewer attributes, but what they say of a private field is still true.
        members.AddRange(TypeModel.Of(_path.Contract.Type).Members.FindAll(static member => !member.IsPublic && Annotations.Of(member).Condition == JsonIgnoreCondition.Always));
        foreach (MemberModel member in members)
        {
            Summary? setter = StateRules.HasOwnSetter(member) ? _type.Summarize(member.Setter) : null;
            Origin[] shown = member.CanGet ? _path.Shown(member)?.Origins ?? [] : [];
            int generated = _type.RootOf(BackingFields.Generated(member.Info.DeclaringType!, member.Name));
            leftOut |= _type.FieldsWhere(field => _type.RootOf(field) is var root && (root == generated
                || Array.Exists(shown, origin => origin.Root == root && origin.Kind is not (Kind.Part or Kind.Item or Kind.Peer))
                || setter?.StoredIn(root).Data.Has(_path.Assigned) == true));
        }

        foreach (ParameterContract parameter in _path.Contract.Parameters)
        {
            leftOut |= parameter.IsRead ? Bits.None : StoredFrom(parameter);
        }

        return leftOut;
    }
}
