using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Checks, before an object is written, that the fields which reading does not restore hold what a reader would find in them.</summary>
internal sealed class LossCheck(ReadingPath path, FieldRoles roles, Prototypes prototypes)
{
    private readonly List<(LostField Field, string Observer)> _shown = [];
    private readonly List<LostField> _lost = [];
    private readonly List<LostField> _unseen = [];

    /// <summary>The members that the reader checks against the object it has made.</summary>
    private readonly List<MemberModel> _witnesses = [];

    /// <summary>The members that are read, though it is not known into which field.</summary>
    private readonly List<MemberModel> _unexplained = [];

    private List<HeldState> _held = [];

    private Type Type => path.Contract.Type;

    /// <summary>Notes that something public shows these fields. In a type whose members are opt-in, the user has left out all that is not marked.</summary>
    public void Add(Bits fields, string observer)
    {
        foreach (int root in fields & roles.Lost)
        {
            FieldInfo field = path.Type[root];
            if (!_shown.Exists(known => known.Field.Info == field) && !Annotations.Of(field.DeclaringType!).IsOptIn)
            {
                _shown.Add((new LostField(path, prototypes, root), observer));
                path.Contract.Doubts.Add(new Doubt(StateFaults.NameOf(field), StateFaults.MayNotBeWritten(Type, field, observer)) { IsDispelled = () => AlwaysComeBack(Bits.Of(root)) });
            }
        }
    }

    public void AddWitness(MemberModel member) => _witnesses.Add(member);

    /// <summary>Whether these are numbers that a getter and a setter convert back and forth exactly, as cents and an amount.</summary>
    public bool AlwaysComeBack(Bits fields)
    {
        foreach (int root in fields)
        {
            if (!new LostField(path, prototypes, root).AlwaysComesBack())
            {
                return false;
            }
        }

        return true;
    }

    /// <summary>The check, or null if there is nothing to check.</summary>
    public Func<object, string?>? Complete(List<HeldState> held)
    {
        _held = held;
        path.Contract.Doubts.AddRange(held.Select(static state => state.Doubt));
        foreach (int root in roles.Lost)
        {
            _lost.Add(new LostField(path, prototypes, root));
        }

        foreach (int root in roles.Unseen)
        {
            _unseen.Add(new LostField(path, prototypes, root) { IsUnseen = true });
            path.Contract.Doubts.Add(new Doubt(StateFaults.NameOf(path.Type[root]), StateFaults.Unseen(Type, path.Type[root])));
        }

        _unexplained.AddRange(path.Written.Where(member => path.IsRead(member) && path.Shown(member.Model) is null).Select(static member => member.Model));
        return _shown.Count + _unseen.Count + held.Count == 0 ? null : Check;
    }

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = nameof(MemberwiseClone))]
    private static extern object Clone(object original);

    private string? Check(object value)
    {
        foreach ((LostField field, string observer) in _shown)
        {
            if (!field.IsAsRead(value))
            {
                return ReaderWillNotice(value) ? null : StateFaults.NotWritten(Type, field.Info, observer);
            }
        }

        foreach (HeldState state in _held)
        {
            if (state.Check(value) is { } loss)
            {
                return loss;
            }
        }

        return _unseen.Count == 0 ? null : CheckUnseen(value);
    }

    /// <summary>Whether a member of the message differs from what the reader's object will show. The message is then complete enough to be written, and reading it throws.</summary>
    private bool ReaderWillNotice(object value)
    {
        if (_witnesses.Count == 0)
        {
            return false;
        }

        object read = Clone(value);
        _lost.ForEach(field => field.Info.SetValue(read, field.AsRead(value)));
        return _witnesses.Exists(member => !Verification.Shows(member, read, member.GetValue(value)));
    }

    /// <summary>Without code to read, the value itself has to show that each field is in a member of its own, or is as it was made.</summary>
    private string? CheckUnseen(object value)
    {
        List<MemberModel> members = [.. _unexplained];
        foreach (LostField field in _unseen)
        {
            object? held = field.Info.GetValue(value);
            int carrier = members.FindIndex(member => member.Type.IsAssignableFrom(field.Info.FieldType) && Equals(member.GetValue(value), held));
            if (carrier >= 0)
            {
                members.RemoveAt(carrier);
            }
            else if (!field.IsAsRead(value))
            {
                return StateFaults.Unseen(Type, field.Info);
            }
        }

        return null;
    }
}
