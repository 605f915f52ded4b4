using System.Text.Json.Serialization;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Decides as which type, and with which declared identifier, a value in a slot of a base type is written.</summary>
internal sealed class DerivedEncoders<TWriter>(Rules rules, Type declared)
    where TWriter : struct, IWireWriter, allows ref struct
{
    private const int MostRemembered = 16;

    private Choice[] _choices = [];

    private Polymorphism? Polymorphism => Contract.Polymorphism;

    private ObjectContract Contract => field ??= rules.ContractOf(declared);

    /// <summary>Returns null after a fault.</summary>
    public Encoder<TWriter>? Choose(WriteContext context, Type runtimeType, out Identifier identifier)
    {
        Choice choice = Find(runtimeType);
        identifier = choice.Identifier;
        if (choice.IsUnlisted && Identifiers.ProviderFor(context.Options, rules, declared, runtimeType) is null)
        {
            context.Fail($"The type {Faults.Name(runtimeType)} could not be read back: {Faults.Name(declared)} does not list it with [JsonDerivedType].");
            return null;
        }

        // A provider's identifier names the runtime type, so the reader expects that type's members.
        bool isIdentified = context.IsElaborate && rules.FollowsJsonContract && Identifiers.ProviderFor(context.Options, rules, declared, runtimeType) is not null;
        return isIdentified ? rules.Encoder<TWriter>(Proxies.EntityOf(runtimeType)) : choice.Encoder;
    }

    private Choice Find(Type runtimeType)
    {
        Choice[] choices = _choices;
        foreach (Choice known in choices)
        {
            if (ReferenceEquals(known.RuntimeType, runtimeType))
            {
                return known;
            }
        }

        Choice choice = Decide(runtimeType);
        if (choices.Length < MostRemembered && (!runtimeType.IsCollectible || runtimeType.Assembly == declared.Assembly))
        {
            _choices = [.. choices, choice];
        }

        return choice;
    }

    private Choice Decide(Type runtimeType)
    {
        Type type = Proxies.EntityOf(runtimeType);
        if (Polymorphism is not { } polymorphism)
        {
            return new(runtimeType, rules.Encoder<TWriter>(rules.FollowsJsonContract ? declared : type), default, false);
        }

        Type? listed = type == declared || polymorphism.DerivedTypes.Any(derived => derived.Type == type) ? type : polymorphism.UnknownTypes switch
        {
            JsonUnknownDerivedTypeHandling.FallBackToBaseType => declared,
            JsonUnknownDerivedTypeHandling.FallBackToNearestAncestor => NearestAncestor(polymorphism, type),
            _ => null,
        };
        object? identifier = polymorphism.DerivedTypes.FirstOrDefault(derived => derived.Type == listed).Identifier;
        return new(runtimeType, rules.Encoder<TWriter>(listed ?? type), new Identifier(polymorphism.IdentifierName, identifier), listed is null);
    }

    /// <summary>Null if two listed types are equally near.</summary>
    private Type? NearestAncestor(Polymorphism polymorphism, Type type)
    {
        Type[] ancestors = [declared, .. polymorphism.DerivedTypes.Select(static derived => derived.Type).Where(type.IsAssignableTo)];
        return Array.Find(ancestors, nearest => Array.TrueForAll(ancestors, nearest.IsAssignableTo));
    }

    private sealed record Choice(Type RuntimeType, Encoder<TWriter> Encoder, Identifier Identifier, bool IsUnlisted);
}
