using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs;

/// <summary>A place in a type where no value but null could be read.</summary>
/// <param name="Path">Such as <c>$.Lines[*].Product</c>. A type is reported once, at its shortest path.</param>
/// <param name="Type">The type that is declared there.</param>
/// <param name="Text">Why, and the way out.</param>
/// <param name="IsRefusedOnWrite">Whether writing such a value throws too, so that nothing unreadable gets stored.</param>
internal sealed record Obstacle(string Path, Type Type, string Text, bool IsRefusedOnWrite)
{
    public bool IsRoot => Path == "$";
}

/// <summary>Finds, from bindings and contracts alone, what in a type could never be read. It runs none of the type's code.</summary>
internal static class Readability
{
    /// <summary>A generic type may reach ever larger forms of itself, which no value does.</summary>
    private const int MostTypes = 2000;
    private const int Deepest = 32;

    /// <summary>The obstacles in a type and in all that it reaches, the nearest first.</summary>
    public static IEnumerable<Obstacle> Of(Type root, BinaronSerializer options)
    {
        Rules rules = options.Rules;
        HashSet<(Type, bool)> seen = [];
        Queue<Place> places = new([new Place(root, "$", 0, MayExist: false)]);
        while (seen.Count < MostTypes && places.TryDequeue(out Place place))
        {
            if (place.Depth > Deepest || !seen.Add((place.Type, place.MayExist)))
            {
                continue;
            }

            Binding binding = rules.BindingOf(place.Type);
            ObjectContract? contract = binding is ObjectBinding ? rules.ContractOf(place.Type) : null;
            (string? unwritable, string? unreadable) = contract is null ? binding.FindFaults(rules) : FindFaults(contract, options);
            if ((unwritable ?? (place.MayExist ? null : unreadable)) is { } text)
            {
                yield return new(place.Path, place.Type, text, unwritable is not null);
                continue;
            }

            foreach ((string step, Type type, bool mayExist) in contract is null ? Parts(binding) : Parts(contract, rules))
            {
                places.Enqueue(new(type, place.Path + step, place.Depth + 1, mayExist));
            }
        }
    }

    private static (string? Unwritable, string? Unreadable) FindFaults(ObjectContract contract, BinaronSerializer options)
    {
        Type type = contract.Type;
        if (contract.Fault is { } fault)
        {
            return (Refusal.Describe(type, fault), null);
        }

        if (contract.Polymorphism?.DerivedTypes.Count > 0 || HasHookFor(type, options))
        {
            return default;
        }

        if (type.IsAbstract)
        {
            return (null, $"{Faults.Name(type)} is abstract, and nothing says which type an object has. List its kinds with [JsonDerivedType] or a TypeMap.");
        }

        string? reason = contract.ConstructionFault;
        if (options.ObjectActivator is null && contract.Parameters.Find(static parameter => parameter is { IsRequired: true, Member: null }) is { } unmatched)
        {
            reason ??= $"no member that is written matches its constructor's parameter {Faults.Quote(unmatched.Name)}";
        }

        return (null, reason is null ? null : $"No {Faults.Name(type)} can be constructed: {reason}. Give it a constructor whose parameters are its members, or convert it with a Surrogate.");
    }

    /// <summary>What a hook does is unknown until it runs. A provider counts too, since the reader may have the factory.</summary>
    private static bool HasHookFor(Type type, BinaronSerializer options) =>
        (options.ObjectActivator is not null && !type.IsValueType)
        || options.CustomObjectFactories.Select(static factory => factory.BaseType)
            .Concat(options.CustomObjectIdentifierProviders.Select(static provider => provider.BaseType))
            .Any(hooked => hooked.IsAssignableFrom(type) || type.IsAssignableFrom(hooked));

    private static IEnumerable<(string, Type, bool)> Parts(Binding binding) => binding.Parts.Select(static part => (part.Step, part.Type, false));

    private static IEnumerable<(string, Type, bool)> Parts(ObjectContract contract, Rules rules)
    {
        foreach ((Type derived, _) in contract.Polymorphism?.DerivedTypes ?? [])
        {
            yield return ($"({Faults.Name(derived)})", derived, derived.IsAbstract);
        }

        foreach (MemberContract member in contract.Members)
        {
            ParameterContract? parameter = contract.Parameters.Find(taker => taker.Member == member && taker.IsRead);
            Type type = parameter?.Type ?? member.Model.Type;
            bool isRead = parameter is not null || member.Restoration != Restoration.None;
            if (isRead && member.Omission != Omission.Always && rules.BindMember(member, type) is null)
            {
                yield return ($".{member.Name}", type, parameter is null && member.Restoration is Restoration.Restore or Restoration.Populate);
            }
        }
    }

    /// <param name="Type">What is declared there.</param>
    /// <param name="Path">From the root.</param>
    /// <param name="Depth">The steps of the path.</param>
    /// <param name="MayExist">Whether an instance may be there to read into, so that none has to be constructed.</param>
    private readonly record struct Place(Type Type, string Path, int Depth, bool MayExist);
}
