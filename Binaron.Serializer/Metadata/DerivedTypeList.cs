using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

/// <summary>The derived types that a base type declares: with <c>[JsonDerivedType]</c>, or else by being <c>closed</c>.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2055", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = "Generated code makes the instantiations reachable, and a missing one is not listed.")]
internal static class DerivedTypeList
{
    public static bool IsDeclaredBy(Type type) => type.Assembly != typeof(object).Assembly && Annotations.Of(type) is { HasDerivedTypes: true } or { ClosedTo: not null };

    /// <summary>Null if the type declares none. A faulty declaration gives a reason.</summary>
    public static Polymorphism? Of(Type type, Annotations annotations, out string? fault)
    {
        fault = null;
        if (!annotations.HasDerivedTypes && annotations.ClosedTo is null)
        {
            return null;
        }

        List<(Type Type, object? Identifier)> derived = [];
        foreach ((Type named, object? identifier) in annotations.HasDerivedTypes ? Listed(type) : Cases(type, annotations))
        {
            if (Close(named, type) is not { } closed)
            {
                // A generic type may derive from other forms of the base only, as Text<T> : Node<string> does.
                bool isOfAnotherForm = type.IsGenericType && Ancestors(named).Any(ancestor => ancestor.HasSameMetadataDefinitionAs(type));
                fault ??= isOfAnotherForm ? null : $"its [JsonDerivedType] names {named.Name}, which does not derive from it or has type parameters that it does not determine";
            }
            else if (derived.Exists(other => other.Type == closed || (identifier is not null && identifier.Equals(other.Identifier))))
            {
                fault ??= annotations.HasDerivedTypes
                    ? $"its [JsonDerivedType] for {named.Name} repeats a type or an identifier"
                    : $"two of its derived types are named {identifier}, and need other identifiers from [JsonDerivedType]";

                // Neither may have the name, or its meaning would depend on the order of the declarations.
                derived.RemoveAll(other => !annotations.HasDerivedTypes && identifier!.Equals(other.Identifier));
            }
            else
            {
                derived.Add((closed, identifier));
            }
        }

        JsonPolymorphicAttribute? settings = type.GetCustomAttribute<JsonPolymorphicAttribute>(false);
        return new Polymorphism
        {
            IdentifierName = settings?.TypeDiscriminatorPropertyName ?? "$type",
            DerivedTypes = derived,
            UnknownTypes = settings?.UnknownDerivedTypeHandling ?? JsonUnknownDerivedTypeHandling.FailSerialization,
            IgnoresUnknownIdentifiers = settings?.IgnoreUnrecognizedTypeDiscriminators ?? false,
        };
    }

    /// <summary>A type's name without its type parameters, which is how System.Text.Json identifies it.</summary>
    public static string CaseName(Type type) => type.Name.Split('`')[0];

    private static IEnumerable<(Type, object?)> Listed(Type type) =>
        type.GetCustomAttributes<JsonDerivedTypeAttribute>(false).Select(static attribute => (attribute.DerivedType, attribute.TypeDiscriminator));

    /// <summary>A derived type that is closed itself is abstract, and stands for its own.</summary>
    private static IEnumerable<(Type, object?)> Cases(Type type, Annotations annotations) =>
        annotations.ClosedTo!.SelectMany(derived => Annotations.Of(derived) is { ClosedTo: not null } own ? Cases(type, own) : [(derived, CaseName(derived))]);

    private static IEnumerable<Type> Ancestors(Type type)
    {
        for (Type? level = type; level is not null; level = level.BaseType)
        {
            yield return level;
        }

        foreach (Type contract in type.GetInterfaces())
        {
            yield return contract;
        }
    }

    /// <summary>The form of a derived type that is a <paramref name="target"/>, or null if there is none.</summary>
    private static Type? Close(Type derived, Type target)
    {
        if (!derived.ContainsGenericParameters)
        {
            return target.IsAssignableFrom(derived) ? derived : null;
        }

        foreach (Type ancestor in Ancestors(derived))
        {
            var arguments = new Type?[derived.GetGenericArguments().Length];
            if (Unify(ancestor, target, arguments) && Array.IndexOf(arguments, null) < 0)
            {
                try
                {
                    return derived.MakeGenericType(arguments!);
                }
                catch (Exception error) when (error is ArgumentException or NotSupportedException)
                {
                    // Its constraints rule this form out, or a native program has no code for it and so no instance.
                }
            }
        }

        return null;
    }

    /// <summary>Finds the arguments that make a pattern with type parameters equal to a type.</summary>
    private static bool Unify(Type pattern, Type type, Type?[] arguments)
    {
        if (pattern.IsGenericParameter)
        {
            return (arguments[pattern.GenericParameterPosition] ??= type) == type;
        }

        if (pattern.IsArray)
        {
            return type.IsArray && pattern.GetArrayRank() == type.GetArrayRank() && Unify(pattern.GetElementType()!, type.GetElementType()!, arguments);
        }

        if (!pattern.IsGenericType || !type.IsGenericType)
        {
            return pattern == type;
        }

        return pattern.GetGenericTypeDefinition() == type.GetGenericTypeDefinition()
            && pattern.GetGenericArguments().Zip(type.GetGenericArguments()).All(pair => Unify(pair.First, pair.Second, arguments));
    }
}
