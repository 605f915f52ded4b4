using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text;

namespace Binaron.Serializer.Metadata.State;

/// <summary>The field that a getter shows, if every path through it gives the whole content of one.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class Source
{
    public static readonly Source Computed = new();

    public FieldInfo? Field { get; private init; }

    /// <summary>In place of a <see cref="Field"/>, the field whose object holds the collection that is shown.</summary>
    public FieldInfo? Holder { get; private init; }

    /// <summary>Whether the getter fills the field when it is empty.</summary>
    public bool IsLazy { get; private init; }

    /// <summary>Whether it takes the finished object to prove that all is shown, as with a copy that a loop makes or that is kept.</summary>
    public bool IsTentative { get; private init; }

    public static Source Of(MemberModel member)
    {
        var type = TypeFlow.Of(member.Owner);
        return type.Summarize(member.Getter) is { } getter ? Of(type, member.Type, getter, getter.Result, isKept: false) : Computed;
    }

    private static Source Of(TypeFlow type, Type shown, Summary getter, Value result, bool isKept)
    {
        Origin[] rooted = Array.FindAll(result.Origins, static origin => !origin.IsNull && origin.Kind is not (Kind.Empty or Kind.Blank));
        int root = rooted is [var first, ..] ? first.Root : Origin.NoRoot;
        if (!type.Fields.Has(root) || !Array.TrueForAll(rooted, origin => origin.Root == root))
        {
            return Computed;
        }

        FieldInfo field = type[root];
        bool isCollection = HasItems(shown);
        if (Array.TrueForAll(rooted, static origin => origin.Kind == Kind.Part))
        {
            bool forwards = BackingFields.IsCollection(shown) && !shown.IsArray && !field.IsPublic && rooted.Length == result.Origins.Length;
            return forwards ? new Source { Holder = field } : Computed;
        }

        // Null, or an empty collection, may stand for a field that holds nothing. Anything else that decides on it makes a filter.
        bool isGathered = result.Has(Kind.Gathered);
        bool hasStandIn = rooted.Length < result.Origins.Length;
        Bits deciding = (result.Uses & type.Fields) - Bits.Of(root) - type.FieldsWhere(other => isKept && getter.WritesOwn(type.RootOf(other)));
        bool canHoldNothing = isCollection ? HasItems(field.FieldType) : result.All(static origin => origin.IsNull || origin.Root >= 0) && CanBeNull(field.FieldType);
        if ((hasStandIn || isGathered) && (!canHoldNothing || !deciding.IsEmpty))
        {
            return Computed;
        }

        Value stored = getter.StoredIn(root);
        bool isFilled = stored.Origins.Length > 0;
        if (isFilled && IsComputed(type, getter, root) && !IsGiven(type, root))
        {
            // It keeps what it has computed, which may be a view or a copy of another field. A copy that is never dropped has a life of its own.
            bool follows = !stored.Any(static origin => origin.IsNew) || type.Entries.Exists(entry => !entry.Routine.IsConstructor && entry.Summary.StoredIn(root).Any(static origin => origin.IsDefault));
            return isKept || !follows || !Array.TrueForAll(rooted, static origin => origin.IsWhole) ? Computed : Of(type, shown, getter, stored, isKept: true);
        }

        if (!Array.TrueForAll(rooted, origin => Shows(origin.Kind, shown, field.FieldType)))
        {
            return Computed;
        }

        bool isNarrowed = Array.Exists(rooted, static origin => origin.IsWhole) && isCollection && !shown.IsAssignableFrom(field.FieldType) && !IsReadOnlyInterface(shown);
        bool isSnapshot = isKept && Array.Exists(rooted, static origin => origin.IsNew);
        return WrappedBy(type, root) is { } wrapped
            ? new Source { Field = wrapped, IsTentative = true }
            : new Source { Field = field, IsLazy = isFilled && !isKept, IsTentative = isGathered || isSnapshot || isNarrowed };
    }

    /// <summary>The set or dictionary of which every constructor puts a wrapper into a field. The reader finds a wrapped list by itself.</summary>
    private static FieldInfo? WrappedBy(TypeFlow type, int root)
    {
        FieldInfo field = type[root];
        if (!field.IsInitOnly || !field.FieldType.Name.Contains("ReadOnly", StringComparison.Ordinal))
        {
            return null;
        }

        Value stored = field.DeclaringType!.GetConstructors(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Aggregate(Value.None, (all, constructor) => all.Or(type.Summarize(constructor)?.StoredIn(root) ?? Value.None));
        return stored.Origins is [{ Kind: Kind.View, Root: var wrapped }] && type.Fields.Has(wrapped) && !IsList(type[wrapped].FieldType) ? type[wrapped] : null;
    }

    public static bool IsList(Type type) => type.Name == "IList`1" || (typeof(IList).IsAssignableFrom(type) && !type.IsArray);

    /// <summary>Whether what a getter puts into a field is a result, a command or a service, and not a first home for data.</summary>
    private static bool IsComputed(TypeFlow type, Summary getter, int root)
    {
        Bits others = (type.Fields | Bits.Of(Roots.Code)) - Bits.Of(root);
        Type held = type[root].FieldType;
        return (held.IsAbstract && !HasItems(held))
            || getter.WritesTo(root).Exists(write => write.Value.Data.Overlaps(others) || write.Value.Origins.Count(static origin => origin.Kind == Kind.Constant) > 1);
    }

    /// <summary>Whether a caller can put something of their own into the field.</summary>
    private static bool IsGiven(TypeFlow type, int root) =>
        type.Entries.Exists(entry => entry.Summary.WritesTo(root).Exists(write => write.Value.Any(origin => origin.IsWhole && origin.Root >= type.FirstArgument)));

    private static bool Shows(Kind how, Type member, Type field) => how switch
    {
        Kind.Whole or Kind.Address => Holds(member, field) || HasSameItems(member, field),
        Kind.Tested => member.IsAssignableFrom(field) || (IsReadOnlyInterface(member) && HasSameItems(member, field)),
        Kind.Copy when field == typeof(StringBuilder) => member == typeof(string),
        Kind.View or Kind.Copy or Kind.Gathered => HasSameItems(member, field),
        Kind.SetCopy => HasSameItems(member, field) && Array.Exists<Type>([field, .. field.GetInterfaces()], static own => own.Name is "ISet`1" or "IReadOnlySet`1"),
        _ => false,
    };

    /// <summary>Whether a member's type holds every value of a field's as it is.</summary>
    private static bool Holds(Type member, Type field)
    {
        if (member.IsAssignableFrom(field))
        {
            return true;
        }

        (member, field) = (Nullable.GetUnderlyingType(member) ?? member, Nullable.GetUnderlyingType(field) ?? field);
        return member == field || ((member.IsPrimitive || member.IsEnum) && (field.IsPrimitive || field.IsEnum) && (Type.GetTypeCode(member), Type.GetTypeCode(field)) switch
        {
            (TypeCode.Double, TypeCode.Single) => true,
            var (own, held) when own == held => member.IsEnum != field.IsEnum,
            (var wide and (TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64), var narrow) => narrow >= TypeCode.SByte && narrow < wide,
            _ => false,
        });
    }

    private static bool CanBeNull(Type type) => !type.IsValueType || Nullable.GetUnderlyingType(type) is not null;

    private static bool HasItems(Type type) => BackingFields.IsCollection(type) || type.Name is "Memory`1" or "ReadOnlyMemory`1";

    private static bool HasSameItems(Type member, Type field) =>
        HasItems(member) && HasItems(field) && (ItemOf(member) is not { } shown || (ItemOf(field) is { } held && shown.IsAssignableFrom(held)));

    private static Type? ItemOf(Type type) =>
        type.IsArray
            ? type.GetElementType()
            : Array.Find<Type>([type, .. type.GetInterfaces()], static own => own.Name is "IEnumerable`1" or "Memory`1" or "ReadOnlyMemory`1")?.GenericTypeArguments[0];

    /// <summary>The mutable interfaces do not derive from these, so a getter casts, and whatever is read into them passes the cast.</summary>
    private static bool IsReadOnlyInterface(Type type) => type.Name is "IReadOnlyCollection`1" or "IReadOnlyList`1" or "IReadOnlyDictionary`2" or "IReadOnlySet`1";
}
