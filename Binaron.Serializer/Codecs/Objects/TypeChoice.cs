using System.Runtime.CompilerServices;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>How the values of one runtime type are written in a slot of one declared type.</summary>
internal sealed class TypeChoice<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly Rules _rules = null!;
    private readonly Encoder<TWriter> _encoder = null!;
    private readonly string _identifierName = "";
    private readonly EncodedIdentifier? _listed;
    private readonly string? _fault;

    /// <summary>What a provider last said. Providers are asked for each object, but their answer rarely needs encoding again.</summary>
    private Answer? _answer;

    public TypeChoice(string fault) => _fault = fault;

    public TypeChoice(Rules rules, Encoder<TWriter> encoder, Identifier listed)
    {
        (_rules, _encoder, _identifierName) = (rules, encoder, listed.Name);
        _listed = listed.Value is null ? null : Encode(listed.Value);
    }

    /// <summary>The place among the call's providers of the one to ask, or -1.</summary>
    public int Provider { get; init; } = -1;

    /// <summary>The type that it is asked about.</summary>
    public Type Type { get; init; } = null!;

    /// <summary>Whether the reader could not tell the type if the provider had no identifier for it.</summary>
    public bool NeedsIdentifier { get; init; }

    public bool MayIdentify => _listed is not null || Provider >= 0;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Write(ref TWriter writer, object value) => Identify(writer.Context, out EncodedIdentifier? identifier) && _encoder.WriteAs(ref writer, value, identifier);

    /// <summary>False means a fault.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Identify(WriteContext context, out EncodedIdentifier? identifier)
    {
        identifier = _listed;
        return Provider < 0 ? _fault is null || context.Refuse(_fault) : Ask(context, ref identifier);
    }

    private bool Ask(WriteContext context, ref EncodedIdentifier? identifier)
    {
        ICustomObjectIdentifierProvider provider = context.Options.Providers[Provider];
        long map = (provider as ITypeMap)?.Serial ?? 0;
        Answer? answer = _answer;
        if (map == 0 || answer?.Map != map)
        {
            object? value = provider.GetIdentifier(Type);
            if (value is null)
            {
                return !NeedsIdentifier || context.Fail(ObjectFaults.NoIdentifier(Type, provider.BaseType));
            }

            if (answer?.Map != map || !value.Equals(answer.Identifier.Identifier.Value))
            {
                if (Scalar.FromObject(value).Kind == ScalarKind.None)
                {
                    return context.Fail(ObjectFaults.BadIdentifier(Type, value.GetType()));
                }

                answer = new Answer(Encode(value), map);
                _answer = Type.IsCollectible || !value.GetType().IsCollectible ? answer : null;
            }
        }

        identifier = answer.Identifier;
        return true;
    }

    private EncodedIdentifier Encode(object value) => EncodedIdentifier.Of<TWriter>(new(_identifierName, value), _rules.NameEncoder);

    /// <summary>A type map never changes an answer, so its <see cref="ITypeMap.Serial"/> spares asking it again. Other providers have 0.</summary>
    private sealed record Answer(EncodedIdentifier Identifier, long Map);
}
