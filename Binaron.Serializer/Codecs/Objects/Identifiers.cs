using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Finds the call's provider or factory for a type, and converts identifiers for them.</summary>
internal static class Identifiers
{
    /// <summary>The provider whose base type is nearest to the runtime type.</summary>
    public static ICustomObjectIdentifierProvider? ProviderFor(BinaronSerializer options, Rules rules, Type declared, Type runtimeType)
    {
        if (options.Providers.IsEmpty)
        {
            return null;
        }

        ICustomObjectIdentifierProvider? best = null;
        foreach (ICustomObjectIdentifierProvider provider in options.Providers)
        {
            Type type = provider.BaseType;
            if (type == declared)
            {
                return provider;
            }

            if (!rules.IdentifiesDeclaredBaseOnly && type.IsAssignableFrom(runtimeType) && IsNearer(type, best?.BaseType))
            {
                best = provider;
            }
        }

        return best;
    }

    /// <summary>Replaces the identifier with a provider's, if there is one. False means a fault.</summary>
    public static bool Provide(WriteContext context, Rules rules, Type declared, Type runtimeType, ref Identifier identifier)
    {
        if (ProviderFor(context.Options, rules, declared, runtimeType) is not { } provider)
        {
            return true;
        }

        Type type = Proxies.EntityOf(runtimeType);
        if (provider.GetIdentifier(type) is not { } value)
        {
            return type == declared || identifier.Value is not null
                || context.Fail($"The type {Faults.Name(type)} could not be read back: the provider for {Faults.Name(provider.BaseType)} has no identifier for it.");
        }

        identifier = new Identifier(identifier.Name ?? Identifier.DefaultName, value);
        return Scalar.FromObject(value).Kind != ScalarKind.None
            || context.Fail($"The identifier of {Faults.Name(runtimeType)} is a {Faults.Name(value.GetType())}. It must be a string, a number, an enum or another scalar.");
    }

    /// <summary>The factory of the target's nearest base type or, for an abstract target without one, of a type that derives from it.</summary>
    public static ICustomObjectFactory? FactoryFor(BinaronSerializer options, Type target)
    {
        if (options.Factories.IsEmpty)
        {
            return null;
        }

        (ICustomObjectFactory? above, ICustomObjectFactory? below) = (null, null);
        foreach (ICustomObjectFactory factory in options.Factories)
        {
            Type type = factory.BaseType;
            above = type.IsAssignableFrom(target) && IsNearer(type, above?.BaseType) ? factory : above;
            below ??= target.IsAbstract && target.IsAssignableFrom(type) ? factory : null;
        }

        return above ?? below;
    }

    /// <summary>The identifier as a factory gets it; null if it does not fit the declared <paramref name="type"/>.</summary>
    public static object? Convert(scoped in Scalar identifier, Type? type, BinaronSerializer options)
    {
        if (type is not null && type != typeof(object))
        {
            return ScalarFit.TryConvert(in identifier, type, options, out object? converted) ? converted : null;
        }

        ScalarFit.TryBox(in identifier, options, out object? value);
        return identifier.Kind == ScalarKind.Number && value is long number and >= int.MinValue and <= int.MaxValue ? (int)number : value;
    }

    /// <summary>The type that <c>[JsonDerivedType]</c> lists under this identifier.</summary>
    public static Type? Listed(Polymorphism polymorphism, scoped in Scalar identifier, BinaronSerializer options)
    {
        int number = 0;
        bool isNumber = identifier.Kind != ScalarKind.String && ScalarFit.TryConvert(in identifier, options, out number);
        for (int i = 0; i < polymorphism.DerivedTypes.Count; i++)
        {
            (Type type, object? listed) = polymorphism.DerivedTypes[i];
            if (listed is string text ? identifier.Kind == ScalarKind.String && identifier.Chars.SequenceEqual(text) : isNumber && listed is int value && value == number)
            {
                return type;
            }
        }

        return null;
    }

    private static bool IsNearer(Type type, Type? other) => other is null || (type != other && other.IsAssignableFrom(type));
}
