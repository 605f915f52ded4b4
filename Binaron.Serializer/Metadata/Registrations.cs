using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata;

/// <summary>What the source generator has covered, in each assembly that uses it.</summary>
internal static class Registrations
{
    // What a getter does with the field whose name follows: see BackingFields.
    public const char Shows = '=';
    public const char Creates = '+';
    public const char Forwards = '.';

    private static ConditionalWeakTable<Assembly, Registration>? s_assemblies;

    public static void Add(Assembly assembly, Func<Type, object?> find, Func<string, string?> getterOf) =>
        LazyInitializer.EnsureInitialized(ref s_assemblies, static () => []).AddOrUpdate(assembly, new(find, getterOf));

    /// <summary>Null if the type is not registered. Of several assemblies, one that has code for it wins over one that gives back the type.</summary>
    public static object? Find(Type type) => s_assemblies is null ? null : Find(s_assemblies, type);

    /// <summary>What a getter does, and with which field; empty if it is computed, and null if its source was not seen.</summary>
    public static string? GetterOf(MemberModel member) =>
        member.Getter?.DeclaringType is { } owner && s_assemblies?.TryGetValue(owner.Assembly, out Registration? registration) == true
            ? registration.GetterOf(NameOf(owner, member.Name))
            : null;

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

    private sealed record Registration(Func<Type, object?> Find, Func<string, string?> GetterOf);
}
