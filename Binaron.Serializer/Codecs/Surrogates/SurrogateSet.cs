using System.Reflection;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Surrogates;

/// <summary>Finds the surrogate that covers a type: its own or else its nearest ancestor's, from the settings or else from an attribute.</summary>
internal sealed class SurrogateSet
{
    /// <summary>In the order of the settings. A conversion is there as its binding, so that its instance is not kept.</summary>
    private readonly (Type Type, Binding? Conversion, SurrogateClass? Class)[] _given;

    private readonly bool _readsAttributes;

    public SurrogateSet(ReadOnlySpan<Surrogate> surrogates, RuleSet ruleSet)
    {
        _readsAttributes = ruleSet is RuleSet.Binaron or RuleSet.Binaron4;
        _given = new (Type, Binding?, SurrogateClass?)[surrogates.Length];
        for (int i = 0; i < surrogates.Length; i++)
        {
            _given[i] = (surrogates[i].Type, surrogates[i] is IConversion conversion ? SurrogateBinding.FromOptions(conversion, i) : null, surrogates[i] as SurrogateClass);
        }
    }

    public Binding? Find(Type type)
    {
        if (_given.Length == 0 && (!_readsAttributes || type.Assembly == typeof(object).Assembly))
        {
            return null;
        }

        Binding? found = FindOwn(type, type);
        for (Type? level = type.BaseType; found is null && level is not null && MayCoverOthers(level); level = level.BaseType)
        {
            found = Inherit(level, type);
        }

        // Most collections and scalars have some interface that a user converts, and have a form of their own.
        foreach (Type face in found is null && !type.IsEnum ? SurrogateClass.Ancestors(type).Where(static ancestor => ancestor.IsInterface) : [])
        {
            if (face != type && Inherit(face, type) is { } inherited && BinaronRules.BindBuiltIn(type) is ObjectBinding)
            {
                return inherited;
            }
        }

        return found;
    }

    /// <summary>The conversion that a member's attribute names, for the member or for what its nullable or collection holds.</summary>
    public Binding? Find(MemberContract member, Type type)
    {
        SurrogateAttribute? attribute = null;
        for (int i = 0; _readsAttributes && i < member.Model.Declarations.Count; i++)
        {
            attribute ??= AttributeOf(member.Model.Declarations[i]);
        }

        if (attribute is null)
        {
            return null;
        }

        Type part = PartBinding.PartOf(type);
        return ForMember(type) ?? (ForMember(part) is { } parts ? PartBinding.Of(type, part, parts) : Misplaced(attribute, type));

        // A member's conversion may give the same type, as one that encrypts a string does, since it does not apply to its own result.
        SurrogateBinding? ForMember(Type held) => new SurrogateClass(attribute.Conversion).For(held) is IConversion conversion ? SurrogateBinding.Owned(conversion) : null;
    }

    public bool TravelsAsFields(Type type) => Array.Exists(_given, static given => given is { Conversion: null, Class: null }) && Find(type) is ObjectBinding;

    private static bool MayCoverOthers(Type ancestor) => ancestor != typeof(object) && ancestor != typeof(ValueType) && ancestor != typeof(Enum) && ancestor != typeof(Array);

    private static SurrogateAttribute? AttributeOf(MemberInfo site) => site.IsDefined(typeof(SurrogateAttribute), inherit: false) ? site.GetCustomAttribute<SurrogateAttribute>(inherit: false) : null;

    private static SurrogateBinding? ByAttribute(SurrogateAttribute attribute, Type type) => Bind(new SurrogateClass(attribute.Conversion), type);

    private static SurrogateBinding? Bind(SurrogateClass conversions, Type type) =>
        conversions.For(type) is IConversion conversion && SurrogateBinding.Owned(conversion) is var binding && binding.SurrogateType != type ? binding : null;

    private static Binding Misplaced(SurrogateAttribute attribute, Type type) => Refusal.Saying(
        type,
        SurrogateClass.TargetOf(attribute.Conversion) is null
            ? $"The [Surrogate] of {Faults.Name(type)} is wrong: {SurrogateClass.Describe(attribute.Conversion)}"
            : $"The [Surrogate] of {Faults.Name(type)} names {Faults.Name(attribute.Conversion)}, which does not convert that type.");

    /// <summary>What is given for <paramref name="level"/>, which is <paramref name="type"/> or one of its ancestors.</summary>
    private Binding? FindOwn(Type level, Type type)
    {
        foreach ((Type given, Binding? conversion, SurrogateClass? conversions) in _given)
        {
            if (conversions is not null)
            {
                if (Bind(conversions, level) is { } closed)
                {
                    return closed;
                }
            }
            else if (given == level || (level.IsGenericType && given == level.GetGenericTypeDefinition()))
            {
                return conversion ?? ObjectBindings.Bind(type);
            }
        }

        // A generic conversion on a base class usually takes the derived class as its argument.
        return _readsAttributes && level.Assembly != typeof(object).Assembly && AttributeOf(level) is { } attribute
            ? ByAttribute(attribute, type) ?? ByAttribute(attribute, level) ?? Misplaced(attribute, type)
            : null;
    }

    private Binding? Inherit(Type ancestor, Type type) => FindOwn(ancestor, type) switch
    {
        null => null,
        _ when ConverterBindings.MayBind(type, null) => null,
        SurrogateBinding binding when binding.SurrogateType == type => null,
        SurrogateBinding binding when binding.ModelType != type => DerivedSurrogateBinding.Of(type, binding),
        var own => own,
    };
}
