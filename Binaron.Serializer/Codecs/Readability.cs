using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs;

/// <summary>A place in a type where no value but null could be read, or else where only some values could.</summary>
/// <param name="Path">Such as <c>$.Lines[*].Product</c>. What is inside a type is reported once, at its shortest path.</param>
/// <param name="Type">The type that travels there.</param>
/// <param name="Text">Why, and the way out.</param>
/// <param name="IsRefusedOnWrite">Whether writing such a value throws too, so that nothing unreadable gets stored.</param>
/// <param name="IsDoubt">Whether it depends on the value.</param>
internal sealed record Obstacle(string Path, Type Type, string Text, bool IsRefusedOnWrite, bool IsDoubt = false)
{
    public bool IsRoot => Path == "$";
}

/// <summary>Finds, from bindings and contracts alone, what in a type may not be read.</summary>
internal static class Readability
{
    /// <summary>What reading does with a value.</summary>
    private enum Need
    {
        Constructed,

        /// <summary>An instance may be there to read into.</summary>
        MayExist,

        /// <summary>The value is computed, so it only has to be written.</summary>
        Skipped,
    }

    /// <summary>The obstacles in a type and in all that it reaches, the nearest first.</summary>
    public static IEnumerable<Obstacle> Of(Type root, BinaronSerializer options)
    {
        HashSet<(object, Need)> seen = [];
        HashSet<(Type, string, string)> doubted = [];
        Queue<(Part Part, string Holder, Lineage Lineage)> places = new([(new Part("$", new(options.Rules, root), Need.Constructed), "", new Lineage())]);
        while (places.TryDequeue(out (Part Part, string Holder, Lineage Lineage) place))
        {
            Resolution found = place.Part.Site.Resolve(options);
            (string path, Type type, Need need) = (place.Holder + place.Part.Step, found.Site.Type, place.Part.Need);
            need = need == Need.MayExist && type != place.Part.Site.Type ? Need.Constructed : need;
            if (((found.Outline as RefusedOutline)?.Text ?? (need == Need.Constructed ? found.Unreadable : null)) is { } text)
            {
                yield return new(path, type, text, found.Outline is RefusedOutline);
                continue;
            }

            // Rules that are made for one member change what a collection holds, so only objects are told by their bindings alone.
            object identity = found.Outline is SequenceOutline or MapOutline ? found.Site : found.Identity;
            if (place.Lineage.Enter(type) is not { } lineage || !seen.Add((identity, need)))
            {
                continue;
            }

            IEnumerable<Part> parts = PartsOf(found.Outline);
            if (found.Outline is ObjectOutline { Contract: { } contract })
            {
                CasesOutline? cases = ModelOutlines.CasesOf(found.Site, contract, options);
                foreach (Doubt doubt in DoubtsOf(contract, cases, need, options).Where(doubt => doubted.Add((type, doubt.Member, doubt.Text))))
                {
                    yield return new(doubt.Member.Length == 0 ? path : $"{path}.{doubt.Member}", type, doubt.Text, IsRefusedOnWrite: false, IsDoubt: true);
                }

                // The members of an abstract type travel as its derived types declare them.
                parts = cases is null ? parts : PartsOf(cases).Where(part => part.Site != found.Site).Concat(type.IsAbstract ? [] : parts);
            }

            foreach (Part part in parts)
            {
                places.Enqueue((need == Need.Skipped ? part with { Need = need } : part, path, lineage));
            }
        }
    }

    /// <summary>As <see cref="Binding.FindFaults"/>, for an object.</summary>
    public static (string? Unwritable, string? Unreadable) FindFaults(ObjectContract contract, BinaronSerializer options)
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

    private static IEnumerable<Doubt> DoubtsOf(ObjectContract contract, CasesOutline? cases, Need need, BinaronSerializer options)
    {
        // A client checks nothing, as a response shows only part of an object.
        bool isChecked = options.RuleSet != RuleSet.WebClient && (need != Need.Skipped || contract.LossCheck is not null);
        IEnumerable<Doubt> unnamed =
            from item in cases?.Cases ?? []
            let derived = item.Site!.Value.Type
            where !item.IsRead && !derived.IsAbstract && need != Need.Skipped && !HasHookFor(derived, options)
            select new Doubt("", $"{Faults.Name(contract.Type)} lists {Faults.Name(derived)} with no identifier, so none is read back as that type. Give its [JsonDerivedType] an identifier.");
        return unnamed.Concat(isChecked ? contract.Doubts.Where(static doubt => doubt.IsDispelled?.Invoke() != true) : []);
    }

    private static IEnumerable<Part> PartsOf(Outline outline) => outline switch
    {
        SequenceOutline sequence => [new("[*]", sequence.Item, Need.Constructed)],
        MapOutline map => [new("[*].Key", map.Key, Need.Constructed), new("[*]", map.Value, Need.Constructed)],
        ObjectOutline model => PartsOf("", model.Members),
        CasesOutline cases => cases.Cases.DistinctBy(static item => item.Site?.Type ?? item.Identifier).SelectMany(PartsOf),
        _ => [],
    };

    private static IEnumerable<Part> PartsOf(CaseOutline item) => item.Site is { } site
        ? [new($"({Faults.Name(site.Type)})", site, site.Type.IsAbstract ? Need.MayExist : Need.Constructed)]
        : PartsOf($"({item.Identifier})", item.Members ?? []);

    private static IEnumerable<Part> PartsOf(string step, IReadOnlyList<MemberOutline> members) =>
        members.Where(static member => member.IsWritten).Select(member => new Part($"{step}.{member.Name}", member.ReadAs, member switch
        {
            { IsRead: false } => Need.Skipped,
            { MayExist: true } => Need.MayExist,
            _ => Need.Constructed,
        }));

    private readonly record struct Part(string Step, Site Site, Need Need);
}
