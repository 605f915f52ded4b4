using System.Text.Json.Serialization;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Decides, once for each runtime type, as which type and with which identifier a value in a slot of one declared type is written.</summary>
/// <param name="rules">The rules.</param>
/// <param name="declared">The slot's type.</param>
/// <param name="own">The encoder of that type's members; null for an <see cref="object"/> slot.</param>
/// <param name="member">The slot, if it is a get-only member.</param>
internal sealed class TypeChoices<TWriter>(Rules rules, Type declared, Encoder<TWriter>? own, MemberContract? member)
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly TypeTable<TypeChoice<TWriter>> _choices = new();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public TypeChoice<TWriter> For(Type runtimeType) => _choices.Find(runtimeType) ?? Add(runtimeType);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private TypeChoice<TWriter> Add(Type runtimeType) => _choices.Add(runtimeType, Decide(Proxies.EntityOf(runtimeType)));

    private TypeChoice<TWriter> Decide(Type type)
    {
        int provider = Identifiers.ProviderFor(rules, declared, type);
        Polymorphism? polymorphism = own is null ? Identifiers.ListOf(rules, type) : rules.ContractOf(declared).Polymorphism;
        Type? written = polymorphism is null ? Unidentified(type) : Listed(polymorphism, type);
        object? listed = polymorphism?.DerivedTypes.FirstOrDefault(derived => derived.Type == written).Identifier;
        string name = polymorphism?.IdentifierName ?? Identifier.DefaultName;

        // A provider's identifier names the runtime type, so the reader expects that type's members.
        written = provider >= 0 ? type : written;
        if (written is null)
        {
            return new(polymorphism is null ? DescribeDerived(type) : ObjectFaults.Unlisted(type, declared));
        }

        return new(rules, written == declared && own is not null ? own : InterfaceView.EncoderOf<TWriter>(rules, declared, written), new Identifier(name, listed))
        {
            Provider = provider,
            Type = type,
            NeedsIdentifier = type != declared && listed is null,
        };
    }

    /// <summary>An identifier is no way out where the declared type cannot travel either, as with an exception.</summary>
    private string DescribeDerived(Type type) => OpaqueTypes.FaultOf(declared) is { } fault ? Refusal.Describe(declared, fault) : ObjectFaults.Derived(type, declared);

    /// <summary>The type whose members are written where there is no identifier, or null if the reader would get something else.</summary>
    private Type? Unidentified(Type type)
    {
        if (type == declared || own is null)
        {
            return type;
        }

        if (rules.Key.RuleSet is RuleSet.SystemTextJson or RuleSet.WebClient)
        {
            return declared;
        }

        if (declared.IsAbstract || rules.Key.RuleSet == RuleSet.Binaron4 || type == member?.InitialType)
        {
            return type;
        }

        return rules.Key.DerivedObjects switch
        {
            DerivedObjectHandling.DeclaredType => declared,
            DerivedObjectHandling.RuntimeType => type,
            _ => null,
        };
    }

    /// <summary>The listed type that stands for this one, or null.</summary>
    private Type? Listed(Polymorphism polymorphism, Type type)
    {
        if (type == declared || polymorphism.DerivedTypes.Any(derived => derived.Type == type))
        {
            return type;
        }

        if (polymorphism.UnknownTypes != JsonUnknownDerivedTypeHandling.FallBackToNearestAncestor)
        {
            return polymorphism.UnknownTypes == JsonUnknownDerivedTypeHandling.FallBackToBaseType ? declared : null;
        }

        // There is none if two listed types are equally near.
        Type[] ancestors = [declared, .. polymorphism.DerivedTypes.Select(static derived => derived.Type).Where(type.IsAssignableTo)];
        return Array.Find(ancestors, nearest => Array.TrueForAll(ancestors, nearest.IsAssignableTo));
    }
}
