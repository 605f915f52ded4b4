using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;

namespace Binaron.Serializer.Metadata.State;

/// <summary>A field that reading does not restore, and what a reader would find in it.</summary>
internal sealed class LostField
{
    private readonly ReadingPath _path;
    private readonly Prototypes _prototypes;

    /// <summary>What the constructor stores.</summary>
    private readonly Value _initial;

    /// <summary>The members whose setters write to it.</summary>
    private readonly List<MemberContract> _setters;

    /// <summary>Whether the reader's value depends on the message.</summary>
    private readonly bool _isFed;

    /// <summary>Whether the constructor and those setters can be run on the members' values, because they leave these as they are.</summary>
    private readonly bool _canReplay;

    /// <summary>Compares a struct or a string with one that has passed, without allocating.</summary>
    private Func<object, bool>? _isAccepted;

    private bool? _startsEmpty;

    public LostField(ReadingPath path, Prototypes prototypes, int root)
    {
        (_path, _prototypes, Info) = (path, prototypes, path.Type[root]);
        List<Write> constructed = path.Constructor.WritesTo(root).FindAll(static write => !write.Is(WriteKind.Peer | WriteKind.Deferred));
        _initial = constructed.Aggregate(Value.None, static (all, write) => all.Or(write.Is(WriteKind.Change) ? write.Value.As(new Origin(Kind.Other)) : write.Value));
        _setters = path.Written.FindAll(member => path.SetterOf(member)?.WritesOwn(root) == true);
        _isFed = _setters.Count > 0 || _initial.Uses.Overlaps(path.Bound | path.Type.Fields) || path.Contract.Type.IsExplicitLayout;
        _canReplay = path.CanReplay(_setters);

        // Reading cannot construct it, so a factory will, and every constructor runs the initializers.
        if (path.Contract.ConstructionFault is not null && path.Type.Entries.Find(entry => entry.Routine.IsConstructor && path.Type.IsLevel(entry.Routine.Owner)).Summary is { } any
            && any.StoredIn(root) is { Origins: [{ Kind: Kind.Constant }] } constant)
        {
            _initial = constant;
        }
    }

    public FieldInfo Info { get; }

    /// <summary>Whether the constructor's code cannot be seen.</summary>
    public bool IsUnseen { get; init; }

    private bool IsKnown => !_isFed && !IsUnseen;

    public bool IsAsRead(object owner)
    {
        if (_isAccepted?.Invoke(owner) == true)
        {
            return true;
        }

        object? held = Info.GetValue(owner);
        bool isAsRead = IsAsRead(owner, held);
        if (isAsRead && !_isFed && (Info.FieldType.IsValueType || Info.FieldType == typeof(string)) && _isAccepted is null && Trimming.CanEmit)
        {
            _isAccepted = EmitComparison(held);
        }

        return isAsRead;
    }

    /// <summary>What the field holds when this object has been written and read.</summary>
    public object? AsRead(object owner)
    {
        if (IsKnown && _initial.All(static origin => origin.IsDefault))
        {
            return null;
        }

        if (IsKnown && _initial.Origins is [{ IsWhole: true } given] && given.Root > _path.Type.FirstArgument)
        {
            return _path.Contract.Parameters[given.Root - _path.Type.FirstArgument - 1].DefaultValue;
        }

        if (!_isFed || !_canReplay)
        {
            return Info.GetValue(_canReplay ? _prototypes.InitialLike(owner) : _prototypes.Initial);
        }

        object made = _prototypes.Create(owner);
        foreach (MemberContract member in _path.Written)
        {
            MemberModel model = member.Model;
            bool isStored = _path.ArgumentOf(member).IsEmpty && _path.IsRead(member) && !_setters.Contains(member);
            if (isStored && model.BackingField is { } field)
            {
                field.SetValue(made, field.GetValue(owner));
            }
            else if (_setters.Contains(member) && member.ShouldWrite?.Invoke(owner) != false)
            {
                model.SetValue(made, model.GetValue(owner));
            }
        }

        return Info.GetValue(made);
    }

    /// <summary>Tries an integer with each of its bits, and with the small values that rounding spoils.</summary>
    public bool AlwaysComesBack()
    {
        int width = Info.FieldType == typeof(long) ? 64 : 32;
        if (!_isFed || !_canReplay || (width == 32 && Info.FieldType != typeof(int)))
        {
            return false;
        }

        object trial = _prototypes.Create(null);
        try
        {
            return Enumerable.Range(0, width - 1).Select(static bit => (1L << bit) | 1).Concat(Enumerable.Range(-1, 200).Select(static small => (long)small)).All(number =>
            {
                object held = width == 64 ? number : (object)(int)number;
                Info.SetValue(trial, held);
                return held.Equals(AsRead(trial));
            });
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return false;
        }
    }

    private static bool IsEmpty(object? held) => held switch
    {
        ICollection { Count: 0 } => true,
        string or ICollection => false,
        IEnumerable items => items.GetEnumerator() is var cursor && !cursor.MoveNext(),
        _ => false,
    };

    private bool AreUnset(object owner) => _setters.Count > 0 && _setters.TrueForAll(member => member.Model.GetValue(owner) is null);

    private bool IsAsRead(object owner, object? held)
    {
        bool isDefault = held is null || (Nullable.GetUnderlyingType(Info.FieldType) is null && Info.FieldType.IsValueType && Sameness.IsDefault(held));
        _startsEmpty ??= IsKnown && BackingFields.IsCollection(Info.FieldType) && _initial.All(static origin => origin.IsDefault || origin.Kind is Kind.Empty or Kind.Blank);
        if (_startsEmpty == true && (isDefault || IsEmpty(held)))
        {
            return true;
        }

        // Members that were never set leave the field with its default, whatever their setters would make of a null.
        if ((IsKnown || (held is null && AreUnset(owner))) && _initial.All(static origin => origin.IsNull))
        {
            return isDefault;
        }

        if (IsKnown && _initial.Origins is [{ Kind: Kind.Constant, Text: [not Origin.Symbol, ..] literal }] && (held is null || Literals.Of(held) is not null))
        {
            return Literals.Of(held) == literal;
        }

        if (_initial.Data.Has(Roots.Ambient) && _setters.Count == 0)
        {
            return false;
        }

        // Where setters keep their values in a dictionary, the reader's has the members that were never set too.
        object? read = AsRead(owner);
        return _setters.Count > 0 && held is IDictionary entries && read is IDictionary others ? Sameness.HoldsAll(others, entries) : Sameness.HoldsSame(held, read);
    }

    [RequiresDynamicCode(Trimming.Emits)]
    [RequiresUnreferencedCode(Trimming.Emits)]
    private Func<object, bool> EmitComparison(object? accepted)
    {
        Type comparer = typeof(EqualityComparer<>).MakeGenericType(Info.FieldType);
        var method = new DynamicMethod("IsAccepted", typeof(bool), [typeof(object), typeof(object)], Info.Module, skipVisibility: true);
        ILGenerator il = method.GetILGenerator();
        il.Emit(OpCodes.Call, comparer.GetProperty(nameof(EqualityComparer<>.Default))!.GetMethod!);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Unbox_Any, Info.FieldType);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(Info.DeclaringType!.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, Info.DeclaringType);
        il.Emit(OpCodes.Ldfld, Info);
        il.Emit(OpCodes.Callvirt, comparer.GetMethod(nameof(Equals), [Info.FieldType, Info.FieldType])!);
        il.Emit(OpCodes.Ret);
        return method.CreateDelegate<Func<object, bool>>(accepted);
    }
}
