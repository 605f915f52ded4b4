using System.Runtime.CompilerServices;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The decoder of a slot that is declared as an object's type.</summary>
internal interface IObjectDecoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <inheritdoc cref="ExactDecoder{TReader, T}"/>
    IExactDecoder<TReader> Exact(string? identifierName, bool isPassed);

    /// <summary>Reads the peeked object as exactly this type, for a caller that has dealt with its identifier. <paramref name="value"/> comes in as null.</summary>
    bool ReadExact(ref TReader reader, ref object? value, string identifierName);

    /// <summary>Decides which type is read, and into which instance.</summary>
    TypeChooser<TReader> Chooser { get; }

    /// <summary>A decoder to which the object that a member holds is passed in.</summary>
    Decoder<TReader> Over(Reuse reuse);

    /// <summary>A decoder that takes an object with no identifier for one of this derived type.</summary>
    Decoder<TReader> Expecting(Type type);

    /// <summary>As <see cref="Expecting"/>, but it gives a <see cref="Draft"/> of an object that could be read into an existing one.</summary>
    Decoder<TReader> Drafting(Type? type);

    /// <summary>A decoder that gives a service in place of the message's value, if the parameter is injected.</summary>
    Decoder<TReader> AsArgument(ParameterContract parameter);
}

/// <summary>
/// Reads a slot that is declared as a class or struct. Where no hook applies to the type, that is all the work of an
/// <see cref="ExactDecoder{TReader, T}"/>. Otherwise a <see cref="TypeChooser{TReader}"/> first decides the type and the instance.
/// </summary>
internal sealed class ObjectDecoder<TReader, T>(Rules rules) : Decoder<TReader, T>, IObjectDecoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly Type _type = typeof(T);
    private readonly Decoder<TReader>?[] _over = new Decoder<TReader>[(int)Reuse.Populate + 1];

    /// <summary>The decoder of all objects that the activator does not create, if they have no identifier that counts.</summary>
    private Decoder<TReader, T>? _constructing;
    private TypeChooser<TReader>? _chooser;
    private TypeChooser<TReader>.Target? _named;

    private MemberLoop<TReader, T> Loop => field ??= new(rules, rules.ContractOf(_type));

    public TypeChooser<TReader> Chooser => _chooser ??= new(rules, _type, this);

    public override bool CanFill(object instance) => true;

    public override Decoder<TReader> Filler(FillMode mode) => Over(mode == FillMode.Add ? Reuse.Populate : Reuse.Keep);

    public IExactDecoder<TReader> Exact(string? identifierName, bool isPassed) => new ExactDecoder<TReader, T>(Loop, identifierName, isPassed);

    public bool ReadExact(ref TReader reader, ref object? value, string identifierName) =>
        Chooser.ReadTarget(ref reader, _named ??= new(_type, this, null, identifierName), ref value);

    public Decoder<TReader> Over(Reuse reuse) => _over[(int)reuse] ??= new Reusing(this, reuse, null);

    public Decoder<TReader> Expecting(Type type) => new Reusing(this, Reuse.Imitate, type);

    public Decoder<TReader> Drafting(Type? type) => new Drafter(this, type);

    public Decoder<TReader> AsArgument(ParameterContract parameter) => typeof(T).IsValueType ? this : new Injecting(this, parameter);

    public override bool Read(ref TReader reader, ref T value)
    {
        if (_chooser is not { HasIdentifiers: true } chooser)
        {
            return ReadUnidentified(ref reader, ref value);
        }

        ReadOnlySpan<byte> spelling = reader.PeekIdentifier(in chooser.Name, out int length);
        if (chooser.Recall(spelling) is not { } known)
        {
            return ReadChosen(ref reader, ref value);
        }

        object? instance = null;
        return chooser.ReadKnown(ref reader, known, length, ref instance) && Take(instance, out value);
    }

    /// <summary>Invariant: the chooser reads only types that are assignable to the declared one.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Take(object? instance, out T value)
    {
        value = typeof(T).IsValueType ? (T)instance! : Unsafe.As<object?, T>(ref instance);
        return true;
    }

    private bool ReadUnidentified(ref TReader reader, ref T value)
    {
        if (_constructing is not { } constructing)
        {
            return Prepare().Read(ref reader, ref value);
        }

        if (Fastest != this || reader.Context.Options.ObjectActivator is not { } activator || (activator as IServiceActivator)?.Lacks(_type) == true)
        {
            return constructing.Read(ref reader, ref value);
        }

        TokenKind kind = reader.Peek();
        if (kind is not (TokenKind.Object or TokenKind.Map))
        {
            return ReadOther(ref reader, kind, ref value);
        }

        object? instance = TypeChooser<TReader>.Activate(activator, _type);
        return instance is null
            ? constructing.Read(ref reader, ref value)
            : Chooser.ReadInto(ref reader, ref instance, Origin.Activated) && Take(instance, out value);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private ObjectDecoder<TReader, T> Prepare()
    {
        ObjectContract contract = rules.ContractOf(_type);
        bool mayBeIdentified = contract.Polymorphism is not null || _type.IsAbstract || rules.Key.FactoryBases.Types.Length > 0;
        if (!mayBeIdentified || !Chooser.HasIdentifiers)
        {
            Decoder<TReader, T> constructing = new ExactDecoder<TReader, T>(Loop, null, false).Prepared();
            Fastest = rules.Key.HasActivator && !typeof(T).IsValueType ? this : constructing;
            _constructing = constructing;
        }

        return this;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadChosen(ref TReader reader, ref T value)
    {
        object? instance = null;
        TokenKind kind = reader.Peek();
        return kind is TokenKind.Object or TokenKind.Map ? Chooser.Read(ref reader, ref instance, default) && Take(instance, out value) : ReadOther(ref reader, kind, ref value);
    }

    private sealed class Reusing(ObjectDecoder<TReader, T> decoder, Reuse reuse, Type? expected) : Decoder<TReader, T>
    {
        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is not (TokenKind.Object or TokenKind.Map))
            {
                return ReadOther(ref reader, kind, ref value);
            }

            object? instance = null;
            return decoder.Chooser.Read(ref reader, ref instance, new Initial(value, value?.GetType() ?? expected, reuse)) && Take(instance, out value);
        }
    }

    private sealed class Drafter(ObjectDecoder<TReader, T> decoder, Type? expected) : Decoder<TReader, object?>
    {
        public override bool Read(ref TReader reader, ref object? value)
        {
            value = null;
            return reader.Peek() switch
            {
                TokenKind.Object or TokenKind.Map => decoder.Chooser.Read(ref reader, ref value, new Initial(null, expected, Reuse.Draft)),
                TokenKind.Stop => ReadOther(ref reader, TokenKind.Stop, ref value),
                _ => decoder.ReadBoxed(ref reader, ref value),
            };
        }
    }

    /// <summary>An abstract type that nothing could identify is any service of the activator's. Another is one only if the container shares it.</summary>
    private sealed class Injecting(ObjectDecoder<TReader, T> decoder, ParameterContract parameter) : Decoder<TReader, T>
    {
        public override bool AllowsShortcut => false;

        public override bool Read(ref TReader reader, ref T value)
        {
            ReadContext context = reader.Context;
            object? service = decoder._type.IsAbstract && !decoder.Chooser.CanIdentify
                ? Arguments.FromActivator(context, parameter)
                : (context.Options.ObjectActivator as IServiceActivator)?.GetSharedArgument(parameter.Service);
            if (service is null)
            {
                return decoder.Fastest.Read(ref reader, ref value);
            }

            value = (T)service;
            return Skipper<TReader>.Skip(ref reader) || Give(context, service);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static bool Give(ReadContext context, object service) => context.Defer(default, (ref TReader _) => context.Return(service));
    }
}
