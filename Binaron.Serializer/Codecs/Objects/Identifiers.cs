using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Finds the provider, factory or list of derived types that applies to a type, and converts identifiers for them.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
internal static class Identifiers
{
    /// <summary>The place of the provider for the declared type, or else of the one whose base type is nearest to the runtime type; or -1.</summary>
    public static int ProviderFor(Rules rules, Type declared, Type runtimeType)
    {
        Type[] bases = rules.Key.ProviderBases.Types;
        int exact = Array.IndexOf(bases, declared);
        return exact >= 0 || rules.IdentifiesDeclaredBaseOnly ? exact : Nearest(bases, runtimeType);
    }

    /// <summary>The place of the factory of the target's nearest base type or, for an abstract target without one, of a type that derives from it; or -1.</summary>
    public static int FactoryFor(Rules rules, Type target)
    {
        Type[] bases = rules.Key.FactoryBases.Types;
        int above = Nearest(bases, target);
        return above < 0 && target.IsAbstract ? Array.FindIndex(bases, target.IsAssignableFrom) : above;
    }

    /// <summary>The list that gives a type its identifier in an <see cref="object"/> slot: its own, or that of its nearest ancestor which names it.</summary>
    public static Polymorphism? ListOf(Rules rules, Type type)
    {
        List<Type> ancestors = [];
        for (Type? level = type; level is not null && rules.Key.RuleSet != RuleSet.Binaron4; level = level.BaseType)
        {
            ancestors.Add(level);
        }

        ancestors.AddRange(ancestors.Count == 0 ? [] : type.GetInterfaces());
        foreach (Type ancestor in ancestors)
        {
            if (ancestor.Assembly != typeof(object).Assembly && DerivedTypeList.IsDeclaredBy(ancestor)
                && rules.ContractOf(ancestor).Polymorphism is { } list && list.DerivedTypes.Any(derived => derived.Type == type && derived.Identifier is not null))
            {
                return list;
            }
        }

        return null;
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

    private static int Nearest(Type[] bases, Type type)
    {
        int best = -1;
        for (int i = 0; i < bases.Length; i++)
        {
            bool isNearer = best < 0 || (bases[i] != bases[best] && bases[best].IsAssignableFrom(bases[i]));
            best = isNearer && bases[i].IsAssignableFrom(type) ? i : best;
        }

        return best;
    }
}
