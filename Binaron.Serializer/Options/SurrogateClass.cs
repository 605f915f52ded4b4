using System.Diagnostics.CodeAnalysis;

namespace Binaron.Serializer;

/// <summary>A class that derives from <see cref="Surrogate{T, TSurrogate}"/>. If it is open generic, each type that it fits gives its type arguments.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2055", Justification = "The definition's constructor is kept.")]
[UnconditionalSuppressMessage("Trimming", "IL2067", Justification = "As above.")]
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "As above; and an interface that was trimmed constrains nothing.")]
[UnconditionalSuppressMessage("Trimming", "IL2072", Justification = "As above.")]
[UnconditionalSuppressMessage("Trimming", "IL2077", Justification = "As above.")]
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = "A form that the native compiler has not produced is reported.")]
internal sealed class SurrogateClass(Type conversion) : Surrogate
{
    internal override Type Type => conversion;

    /// <summary>The type that a class converts, in terms of its own type parameters; null if it is no conversion that can be created.</summary>
    public static Type? TargetOf(Type conversion)
    {
        Type? level = conversion.IsAbstract || conversion.GetConstructor(Type.EmptyTypes) is null ? null : conversion;
        while (level is not null && !(level.IsGenericType && level.GetGenericTypeDefinition() == typeof(Surrogate<,>)))
        {
            level = level.BaseType;
        }

        return level?.GetGenericArguments()[0];
    }

    public static string Describe(Type conversion) => $"{conversion.Name} is not a class that derives from Surrogate<T, TSurrogate> and has a public parameterless constructor.";

    /// <summary>The conversion of exactly this type, or null if the class has none for it.</summary>
    public Surrogate? For(Type type)
    {
        Dictionary<Type, Type> arguments = [];
        if (TargetOf(conversion) is not { } target || !Match(target, type, arguments))
        {
            return null;
        }

        Type[] parameters = conversion.IsGenericTypeDefinition ? conversion.GetGenericArguments() : [];
        if (!Array.TrueForAll(parameters, arguments.ContainsKey) || (parameters.Length == 0 ? conversion : Close(Array.ConvertAll(parameters, parameter => arguments[parameter]))) is not { } closed)
        {
            return null;
        }

        return (Surrogate)Activator.CreateInstance(closed)!;
    }

    /// <summary>Finds the arguments that make the pattern this type. A parameter's constraints may give further ones.</summary>
    private static bool Match(Type pattern, Type type, Dictionary<Type, Type> arguments)
    {
        if (pattern.IsGenericParameter)
        {
            if (!arguments.TryAdd(pattern, type))
            {
                return arguments[pattern] == type;
            }

            return Array.TrueForAll(pattern.GetGenericParameterConstraints(), constraint => constraint.IsGenericParameter || Ancestors(type).Any(ancestor => Match(constraint, ancestor, arguments)));
        }

        if (!pattern.ContainsGenericParameters)
        {
            return pattern == type;
        }

        if (pattern.IsArray)
        {
            return type.IsSZArray && pattern.IsSZArray && Match(pattern.GetElementType()!, type.GetElementType()!, arguments);
        }

        return type.IsGenericType && type.GetGenericTypeDefinition() == pattern.GetGenericTypeDefinition()
            && pattern.GetGenericArguments().Zip(type.GenericTypeArguments).All(pair => Match(pair.First, pair.Second, arguments));
    }

    /// <summary>The type itself, its base classes from the nearest on, and its interfaces.</summary>
    public static IEnumerable<Type> Ancestors(Type type)
    {
        for (Type? level = type; level is not null; level = level.BaseType)
        {
            yield return level;
        }

        foreach (Type face in type.GetInterfaces())
        {
            yield return face;
        }
    }

    private Type? Close(Type[] arguments)
    {
        try
        {
            return conversion.MakeGenericType(arguments);
        }
        catch (ArgumentException)
        {
            // A constraint such as struct or new() does not hold.
            return null;
        }
        catch (NotSupportedException missing)
        {
            throw new BinaronException(
                $"A native program has no code for {conversion.Name} with {string.Join(", ", arguments.Select(static argument => argument.Name))}. Add an instance of that form to Surrogates.", missing)
            {
                Kind = BinaronErrorKind.Unsupported,
            };
        }
    }
}
