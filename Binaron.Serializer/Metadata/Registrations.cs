using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata;

/// <summary>What the source generator has covered, in each assembly that uses it.</summary>
internal static class Registrations
{
    private static ConditionalWeakTable<Assembly, Registration>? s_assemblies;

    public static void Add(Assembly assembly, Func<Type, object?> find, Func<string, string?> listingOf) =>
        LazyInitializer.EnsureInitialized(ref s_assemblies, static () => []).AddOrUpdate(assembly, new(find, listingOf));

    /// <summary>Null if the type is not registered. Of several assemblies, one that has code for it wins over one that gives back the type.</summary>
    public static object? Find(Type type) => s_assemblies is null ? null : Find(s_assemblies, type);

    /// <summary>Gives the code of an assembly's types by their names, as <see cref="State.ListedRoutine"/> describes it. Null if the assembly has no generated code.</summary>
    public static Func<string, string?>? ListingsOf(Assembly assembly) =>
        s_assemblies?.TryGetValue(assembly, out Registration? registration) == true ? registration.ListingOf : null;

    public static string NameOf(MemberInfo member) => NameOf(member.DeclaringType!, member.Name);

    private static string NameOf(Type owner, string member) => $"{(owner.IsGenericType ? owner.GetGenericTypeDefinition() : owner).FullName}.{member}";

    private static object? Find(ConditionalWeakTable<Assembly, Registration> assemblies, Type type)
    {
        object? found = null;
        foreach ((Assembly assembly, Registration registration) in assemblies)
        {
            // Code is cached with its type, so a plug-in's code for a type that outlives it would keep it loaded.
            if (found is null or Type && (type.IsCollectible || !assembly.IsCollectible))
            {
                found = registration.Find(type) ?? found;
            }
        }

        return found;
    }

    private sealed record Registration(Func<Type, object?> Find, Func<string, string?> ListingOf);
}
