using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Tells an object that was made for one member of one instance from one that may be shared. No code is read until a reader asks.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class Initials(ObjectContract contract, MemberContract member)
{
    private Func<object, bool>? _isShared;
    private bool? _isOwned;
    private Type? _type;
    private volatile bool _hasType;

    public bool IsOwned => _isOwned ??= (member.Model.BackingField ?? BackingFields.Forwarder(member.Model)) is not { } held || IsMadeFor(contract, member, held);

    public Type? Type
    {
        get
        {
            if (!_hasType)
            {
                _type = FindType();
                _hasType = true;
            }

            return _type;
        }
    }

    public static void AddTo(ObjectContract contract)
    {
        foreach (MemberContract member in contract.Members)
        {
            if (member.Model.Type != typeof(string) && (member.Restoration == Restoration.Restore || !member.Model.Type.IsValueType))
            {
                var initials = new Initials(contract, member);
                member.Initials = initials;
                member.IsSharedDefault = initials.IsShared;
            }
        }
    }

    /// <summary>Whether the reader's constructor, or the getter, puts an object into the field that it has made for it alone.</summary>
    public static bool IsMadeFor(ObjectContract contract, MemberContract member, FieldInfo field)
    {
        Type entity = Proxies.EntityOf(contract.Type);
        var type = TypeFlow.Of(entity);
        int root = type.RootOf(field);
        ConstructorInfo? chosen = entity == contract.Type ? contract.Constructor : null;
        List<Summary?> makers = chosen is null ? [.. Constructors(entity).Select(type.Summarize)] : [type.Summarize(chosen)];
        if (member.Model.Source is { IsLazy: true } or { Holder: not null })
        {
            makers.Add(type.Summarize(member.Model.Getter));
        }

        if (makers.Contains(null) || !TypeFlow.CanSee(field.DeclaringType!))
        {
            return DiffersEachTime(contract, field);
        }

        // A setter may put a shared object there before the member is read, and an object that is populated can have come from any constructor.
        IEnumerable<Summary?> others = field.IsInitOnly ? Constructors(entity).Select(type.Summarize) : type.Entries.Select(static entry => entry.Summary);
        return makers.TrueForAll(maker => maker!.StoredIn(root).All(origin => IsMade(type, maker, origin, 0)) && !IsAnotherMembers(contract, type, maker, root))
            && !others.Any(other => other?.StoredIn(root).Any(origin => origin.Kind is Kind.Shared or Kind.SharedItems || (origin.Kind == Kind.Other && !field.IsInitOnly)) == true);
    }

    private static ConstructorInfo[] Constructors(Type type) => type.GetConstructors(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

    /// <summary>A wrapper of another field is as much the instance's own as what it wraps.</summary>
    private static bool IsMade(TypeFlow type, Summary maker, Origin origin, int depth) =>
        origin.IsNew || origin.IsNull
        || (origin.Kind is Kind.Whole or Kind.View && type.Fields.Has(origin.Root) && depth < 4 && maker.StoredIn(origin.Root).All(inner => IsMade(type, maker, inner, depth + 1)));

    private static bool IsAnotherMembers(ObjectContract contract, TypeFlow type, Summary maker, int root) =>
        contract.Members.Exists(other => type.RootOf(other.Model.BackingField) is var its and not Origin.NoRoot && its != root
            && (maker.StoredIn(root).Any(origin => (origin.IsWhole && origin.Root == its) || (origin.IsNew && maker.StoredIn(its).Any(same => same.IsNew && same.Site == origin.Site)))
                || maker.StoredIn(its).Any(origin => origin.IsWhole && origin.Root == root)));

    /// <summary>Where there is no code to read, two new objects show it.</summary>
    private static bool DiffersEachTime(ObjectContract contract, FieldInfo field)
    {
        var prototypes = new Prototypes(contract);
        object first = prototypes.Initial;
        return field.GetValue(first) is { } held && held != field.GetValue(prototypes.Create(null))
            && !contract.Members.Exists(other => other.Model.BackingField is { } its && its != field && its.GetValue(first) == held);
    }

    private Type? FindType()
    {
        Type declared = member.Model.Type;
        if (declared.IsSealed || member.Restoration != Restoration.Restore || BackingFields.IsCollection(declared) || member.Model.BackingField is not { } field
            || contract.Parameters.Exists(parameter => parameter.Member == member))
        {
            return null;
        }

        // What a factory or a static field gives takes an object to find out.
        var type = TypeFlow.Of(contract.Type);
        return type.Summarize(contract.Constructor)?.StoredIn(type.RootOf(field)).Origins switch
        {
            [{ IsNew: true, Site: { Op: Op.New, Callee: CompiledRoutine made } }] => made.Method.DeclaringType,
            [] or [{ IsNull: true }] when member.Model.Source is not { IsLazy: true } => null,
            _ => InitialOf(member.Model)?.GetType(),
        };
    }

    private bool IsShared(object held) => (_isShared ??= FindShared())(held) || NestedDefaults.Holds(held);

    private Func<object, bool> FindShared()
    {
        MemberModel model = member.Model;
        Type entity = Proxies.EntityOf(contract.Type);
        var type = TypeFlow.Of(entity);
        int root = type.RootOf(model.BackingField);
        List<Summary> makers = [.. Constructors(entity).Select(type.Summarize).OfType<Summary>()];
        if (root != Origin.NoRoot && makers.Exists(maker => IsAnotherMembers(contract, type, maker, root)))
        {
            return static _ => true;
        }

        if (root != Origin.NoRoot && type.Summarize(contract.Constructor)?.StoredIn(root).Has(Kind.Fresh) == true && !BackingFields.IsCollection(model.Type))
        {
            NestedDefaults.Find(contract, model.BackingField!);
        }

        // A default that is named `Settings.Default` can also have been assigned from outside.
        FieldInfo[] statics = Array.FindAll(
            [.. Statics(model.Type), .. Statics(entity)],
            field => !field.IsLiteral && !field.FieldType.IsValueType && (field.FieldType.IsAssignableFrom(model.Type) || model.Type.IsAssignableFrom(field.FieldType)));
        bool isMade = model.BackingField is { } own && (model.Source?.IsLazy != true) && makers.Count > 0 && TypeFlow.CanSee(own.DeclaringType!)
            && makers.TrueForAll(maker => maker.StoredIn(root).All(origin => origin.Root >= type.FirstArgument || IsMade(type, maker, origin, 0)));
        object? initial = isMade || !model.CanGet ? null : InitialOf(model);
        bool mayShareMore = !isMade && root != Origin.NoRoot && makers.Exists(maker => maker != type.Summarize(contract.Constructor)
            && maker.StoredIn(root).Any(origin => origin.Kind is Kind.Shared or Kind.SharedItems
                && type.Summarize(contract.Constructor)?.StoredIn(root).Any(same => same == origin) != true));
        return held => mayShareMore || held == initial || Array.Exists(statics, field => field.GetValue(null) == held);

        static FieldInfo[] Statics(Type owner) => owner.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic);
    }

    private object? InitialOf(MemberModel model)
    {
        try
        {
            return model.GetValue(new Prototypes(contract).Initial);
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return null;
        }
    }
}
