using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Metadata;

/// <summary>Finds the field behind a property. Only a getter that somebody wrote, in a type with private state, needs its code read.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class BackingFields
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>
    /// The field whose whole content the getter gives, itself or as a view or a copy, or that it fills on first use.
    /// Its type can differ from the property's: a value that is stored in it is read as the field's type.
    /// </summary>
    public static FieldInfo? Find(MemberModel member) =>
        Automatic(member) is { } automatic && !MayBeStoredWrapper(member) ? automatic : SourceOf(member)?.Field ?? Automatic(member);

    /// <summary>The field that the compiler made for a property, whatever the accessors do with it.</summary>
    public static FieldInfo? Generated(Type owner, string property) => owner.GetField(string.Concat("<", property, ">k__BackingField"), Declared);

    /// <summary>The field of a property whose getter the compiler made: an auto-property, or a member of an anonymous type or of an F# record.</summary>
    public static FieldInfo? Automatic(MemberModel member) => member.AutomaticField ??= FindAutomatic(member);

    private static FieldInfo? FindAutomatic(MemberModel member)
    {
        if (member.Getter is not { IsAbstract: false, DeclaringType: { } owner } getter)
        {
            return null;
        }

        return getter.IsDefined(typeof(CompilerGeneratedAttribute), false)
            ? Generated(owner, member.Name) ?? owner.GetField(member.Name + "@", Declared)
            : owner.GetField(string.Concat("<", member.Name, ">i__Field"), Declared);
    }

    /// <summary>The field of the private object whose collection the getter hands out, as in <c>=> _state.Items</c>.</summary>
    public static FieldInfo? Forwarder(MemberModel member) => IsCollection(member.Type) && Automatic(member) is null ? SourceOf(member)?.Holder : null;

    /// <summary>Whether the getter of a member that has a backing field puts a collection there when it finds none.</summary>
    public static bool IsLazy(MemberModel member) => IsCollection(member.Type) && Automatic(member) is null && SourceOf(member) is { IsLazy: true };

    public static bool IsCollection(Type type) => type != typeof(string) && typeof(IEnumerable).IsAssignableFrom(type);

    /// <summary>A field's name without the usual decorations: <c>_name</c>, <c>m_name</c>, <c>&lt;name&gt;P</c>, <c>name@</c>.</summary>
    public static ReadOnlySpan<char> PlainName(string name) => name switch
    {
        ['<', ..] when name.IndexOf('>', StringComparison.Ordinal) is > 0 and var end => name.AsSpan(1, end - 1),
        ['m', '_', ..] => name.AsSpan(2),
        _ => name.AsSpan().TrimStart('_').TrimEnd('@'),
    };

    /// <summary>What a getter that somebody wrote shows.</summary>
    public static Source? SourceOf(MemberModel member) =>
        member.Getter is { IsAbstract: false } ? member.Source ??= HasOnlyOpenState(member.Owner) ? Source.Computed : Source.Of(member) : null;

    private static bool MayBeStoredWrapper(MemberModel member) =>
        member.Setter is null && member.Type.Name is "IReadOnlyDictionary`2" or "ReadOnlyDictionary`2" or "IReadOnlySet`1" or "ReadOnlySet`1" or "IReadOnlyCollection`1";

    /// <summary>Whether every field is a member in its own right, and no attribute could keep it from travelling.</summary>
    private static bool HasOnlyOpenState(Type type)
    {
        int open = 0;
        foreach (MemberModel member in TypeModel.Of(type).Members)
        {
            if (member is { IsPublic: true, IsHidden: false } && (member.Field ?? Automatic(member)) is not null && !MayBeLeftOut(member))
            {
                open++;
            }
        }

        return open == CountFields(type);
    }

    public static int CountFields(Type? level) => level is null ? 0 : level.GetFields(Declared).Length + CountFields(level.BaseType);

    private static bool MayBeLeftOut(MemberModel member) =>
        Annotations.Of(member).Condition is not null || Annotations.Of(member.Info.DeclaringType!).IsOptIn;
}
