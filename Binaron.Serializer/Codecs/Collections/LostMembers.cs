using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Finds state that a type holds beside its items, which would not travel with them.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class LostMembers
{
    private static readonly ConditionalWeakTable<Type, string?> OfRuntimeTypes = [];
    private static readonly ConditionalWeakTable<Type, string?> BypassedConverters = [];

    /// <summary>The refusal, or null if nothing is lost or the rules accept the loss.</summary>
    /// <param name="rules">They say which members are ignored.</param>
    /// <param name="type">The collection.</param>
    /// <param name="items">The interface that a member has if it could be the items themselves.</param>
    public static string? Describe(Rules rules, Type type, Type items)
    {
        string? lost = rules.FollowsJsonContract ? null
            : IsGrouping(type) ? "Key"
            : IsClient(rules) || IsCollectionOfFramework(type) || IsProducer(type) ? null
            : ContractBuilder.Build(type, null, RuleSet.Binaron).Members.Find(member => IsLost(member, type, items))?.Model.Name;
        return lost is null
            ? null
            : $"The type {Faults.Name(type)} cannot be serialized: it travels as a collection, so its member {lost} would be lost. Mark {lost} with "
                + "[IgnoreDataMember], hold the items in a member of a type that is not a collection, or convert it with a Surrogate or a JsonConverter.";
    }

    /// <summary>
    /// As <see cref="Describe"/>, for a value in a slot that is declared as another collection. The declaration
    /// asks for the items of a grouping, or of a collection of the framework, whose members nobody can mark.
    /// </summary>
    public static string? DescribeValue(Rules rules, object value) =>
        rules.FollowsJsonContract ? null
        : value is Array array ? DescribeArray(array)
        : IsClient(rules) ? null
        : OfRuntimeTypes.GetOrAdd(value.GetType(), static (type, rules) => IsGrouping(type) || IsUnmarkable(type) ? null : Describe(rules, type, typeof(IEnumerable)), rules)
            ?? (rules.Key is { RuleSet: RuleSet.Binaron, KeepsJsonMembers: false } ? BypassedConverters.GetOrAdd(value.GetType(), DescribeConverter) : null);

    /// <summary>Json.NET would run the converter of the runtime type, which may hide some of the items.</summary>
    private static string? DescribeConverter(Type type) => !IsUnmarkable(type) && Annotations.OfType(type).Form?.Converter is { } converter
        ? $"The type {Faults.Name(type)} cannot be serialized where it is declared as another collection, since Json.NET's converter {converter.Type.Name} would not run. "
            + "Declare it as its own type and call WithJsonNet(), or copy its items to a plain collection."
        : null;

    /// <summary>Only the items pass between a client and a server, in JSON too, so the other members are no loss.</summary>
    private static bool IsClient(Rules rules) => rules.Key.RuleSet == RuleSet.WebClient;

    private static string? DescribeArray(Array array) =>
        !array.GetType().IsSZArray ? Refusal.Describe(array.GetType(), "where it is declared as a flat collection, its dimensions would be lost")
        : array.GetType().GetElementType() is { IsPointer: true } or { IsFunctionPointer: true } ? Refusal.Describe(array.GetType(), Refusal.Pointer)
        : null;

    /// <summary>Whether it ships with .NET, so that nobody can mark its members.</summary>
    private static bool IsUnmarkable(Type type) =>
        Convert.ToHexString(type.Assembly.GetName().GetPublicKeyToken() ?? [])
            is "7CEC85D7BEA7798E" or "B03F5F7F11D50A3A" or "B77A5C561934E089" or "CC7B13FFCD2DDD51" or "ADB9793829DDAE60" or "31BF3856AD364E35";

    private static bool IsGrouping(Type type) => type.Name == "IGrouping`2" || type.GetInterfaces().Any(static own => own.Name == "IGrouping`2");

    /// <summary>The members of an iterator or a query are the machinery that produces its items.</summary>
    private static bool IsProducer(Type type) =>
        type.Name.StartsWith('<') || type.GetInterfaces().Any(static own => own.Name is "IQueryable") || (!type.IsVisible && type.IsAssignableTo(typeof(IEnumerator)));

    private static bool IsLost(MemberContract member, Type type, Type items)
    {
        MemberModel model = member.Model;
        bool holdsState = model.CanSet || model.BackingField is not null;
        return holdsState && !IsCollectionOfFramework(model.Declarations[^1].DeclaringType!) && !DescribesItems(model) && !IsOnlyStorage(model, type, items) && !IsEnumerated(model);
    }

    private static bool DescribesItems(MemberModel model) =>
        (model.Name is "Count" or "Length" or "IsEmpty" or "IsReadOnly" or "IsFixedSize" or "IsSynchronized" or "SyncRoot" or "Keys" or "Values" or "Comparer"
            && model.Setter is not { IsPublic: true }
            && model.Field is null)
        || (model.Name == "Capacity" && model.Type == typeof(int) && (model.Field ?? BackingFields.Automatic(model)) is null);

    /// <summary>Whether the member shows the field that the enumerator goes through, which is therefore where the items are.</summary>
    private static bool IsEnumerated(MemberModel model)
    {
        var type = TypeFlow.Of(model.Owner);
        int root = type.RootOf(model.BackingField);
        return !model.CanSet && type.Entries.Exists(entry => entry.Routine.Name.EndsWith("GetEnumerator", StringComparison.Ordinal)
            && entry.Summary.Result.Any(origin => origin.Root == root && origin.Kind is Kind.Cursor or Kind.Gathered)
            && entry.Summary.Result.All(origin => origin.Root == root || origin.Kind == Kind.Blank));
    }

    /// <summary>Whether the member shows the one field of a wrapper, which is therefore where its items are.</summary>
    private static bool IsOnlyStorage(MemberModel model, Type type, Type items)
    {
        int fields = 0;
        for (Type? level = type; level is not null; level = level.BaseType)
        {
            fields += level.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly).Length;
        }

        return fields == 1 && model.Type.IsAssignableTo(items);
    }

    /// <summary>Their members, such as a capacity, are settings and not data.</summary>
    private static bool IsCollectionOfFramework(Type type) =>
        type.Namespace is { } name
        && (name.StartsWith("System.Collections", StringComparison.Ordinal) || name is "System" or "System.Linq" or "System.ComponentModel");
}
