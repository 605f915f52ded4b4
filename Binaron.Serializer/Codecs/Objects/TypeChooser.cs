using System.Runtime.CompilerServices;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>What becomes of an object that is there already.</summary>
internal enum Reuse : byte
{
    /// <summary>It may be shared, so it only shows which type to read.</summary>
    Imitate,

    /// <summary>It is its owner's alone, and is read into as a new one would be.</summary>
    Keep,

    /// <summary>It will be kept, but its owner has not been constructed yet.</summary>
    Draft,

    /// <summary>Its owner is being populated, and so is it.</summary>
    Merge,

    /// <summary>The caller has asked for it to be populated, whatever the message says of its type.</summary>
    Populate,
}

/// <summary>The object that a slot holds before it is read, or only its type. The default is neither.</summary>
internal readonly record struct Initial(object? Instance, Type? Type, Reuse Reuse)
{
    /// <summary>Whether <see cref="MemberIdentifiers{TReader}"/> has put any identifier in front already.</summary>
    public bool IsRespelled { get; init; }
}

/// <summary>Lets the identifier, a factory, the activator and the object that is there decide which type is read, and into which instance.</summary>
internal sealed class TypeChooser<TReader> : IChooser<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    public readonly EncodedName Name;

    private readonly Rules _rules;
    private readonly Type _declared;
    private readonly IObjectDecoder<TReader> _own;
    private readonly Polymorphism? _polymorphism;

    /// <summary>The place of the factory among the call's, or -1.</summary>
    private readonly int _factory;

    /// <summary>Null if identifiers have no say.</summary>
    private readonly string? _identifierName;

    private readonly TypeTable<Target> _targets = new();
    private readonly SpellingTable<Known> _known = new();

    public TypeChooser(Rules rules, Type declared, IObjectDecoder<TReader> own)
    {
        (_rules, _declared, _own) = (rules, declared, own);
        _polymorphism = rules.ContractOf(declared).Polymorphism;
        _factory = Identifiers.FactoryFor(rules, declared);
        HasIdentifiers = CanIdentify || declared.IsAbstract;
        _identifierName = HasIdentifiers ? _polymorphism?.IdentifierName ?? Identifier.DefaultName : null;
        Name = HasIdentifiers ? TReader.EncodeName(_identifierName!) : default;
    }

    /// <summary>Whether something can turn an identifier into a type.</summary>
    public bool CanIdentify => _polymorphism is not null || _factory >= 0;

    /// <summary>Whether identifiers are looked at. For an abstract type, one that nothing maps is at least named in the error.</summary>
    public bool HasIdentifiers { get; }

    public static object? Activate(IObjectActivator activator, Type type)
    {
        object? instance = activator.Create(type);
        return instance is null || type.IsInstanceOfType(instance)
            ? instance
            : throw new InvalidOperationException($"The activator was asked for a {Faults.Name(type)} and returned a {Faults.Name(instance.GetType())}.");
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Known? Recall(ReadOnlySpan<byte> spelling) => spelling.IsEmpty ? null : _known.Find(spelling);

    /// <summary>Reads the object whose identifier has been met before, and takes <paramref name="length"/> bytes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool ReadKnown(ref TReader reader, Known known, int length, ref object? value)
    {
        if (known.Direct is { } direct)
        {
            reader.PassIdentifier(length);
            return direct.ReadBoxed(ref reader, ref value);
        }

        ReadContext context = reader.Context;
        Target? target = known.Listed ?? AskAgain(context.Options, known, ref value);
        if (target is null)
        {
            return ReadAgain(ref reader, ref value, default);
        }

        Origin origin = value is null && !_rules.Key.HasActivator ? Origin.Constructed : Supply(context, ref target, ref value);
        if (target?.Passed is not { } exact)
        {
            return ReadAs(ref reader, target, ref value, origin);
        }

        reader.PassIdentifier(length);
        return value is null ? target.Constructing.ReadBoxed(ref reader, ref value) : exact.ReadInto(ref reader, ref value, origin);
    }

    /// <summary>Reads the object or map that has been peeked. <paramref name="value"/> comes in as null.</summary>
    public bool Read(ref TReader reader, ref object? value, in Initial initial)
    {
        if (initial.Reuse == Reuse.Populate)
        {
            value = initial.Instance;
            return TargetOf(_declared)!.Peeked!.ReadInto(ref reader, ref value, Origin.Populated);
        }

        Scalar identifier = default;
        byte[]? spelling = null;
        if (_identifierName is not null)
        {
            spelling = initial.Type is null && _known.HasRoom && reader.PeekIdentifier(in Name, out _) is { IsEmpty: false } bytes ? bytes.ToArray() : null;
            if (reader.Peek() != TokenKind.Map && !reader.ReadIdentifier(_identifierName, out identifier))
            {
                return Defer(reader.Context, initial);
            }

            if (identifier.Kind == ScalarKind.None && CanIdentify && !initial.IsRespelled && MemberIdentifiers<TReader>.MayCome(ref reader, _identifierName, _declared))
            {
                return new MemberIdentifiers<TReader>(this, _identifierName, initial).Read(ref reader, ref value);
            }
        }

        return ReadIdentified(ref reader, in identifier, in initial, spelling, ref value);
    }

    /// <summary>Reads the peeked object, whose identifier, or lack of one, is known.</summary>
    public bool ReadIdentified(ref TReader reader, scoped in Scalar identifier, in Initial initial, byte[]? spelling, ref object? value)
    {
        Target? target = Choose(reader.Context, in identifier, in initial, spelling, ref value, out Origin origin, out Type? named);
        return target is null ? Skipper<TReader>.Mismatch(ref reader, Explain(named, in identifier)) : ReadAs(ref reader, target, ref value, origin);
    }

    public bool ReadRest(ref TReader reader, in Container container, scoped in Scalar identifier, in Initial initial, ref object? value, ref string? mismatch)
    {
        Target? target = Choose(reader.Context, in identifier, in initial, null, ref value, out Origin origin, out Type? named);
        mismatch = target?.Peeked is null ? Explain(target is null ? named : null, in identifier) : null;
        return mismatch is null && target!.Peeked!.ReadBegun(ref reader, in container, ref value, origin);
    }

    /// <summary>Reads the peeked object into an instance, by that instance's own type.</summary>
    public bool ReadInto(ref TReader reader, ref object? instance, Origin origin) => ReadAs(ref reader, TargetOf(instance!.GetType()), ref instance, origin);

    /// <summary>Reads the peeked object as a type that the caller has chosen, into what the activator gives if it does.</summary>
    public bool ReadTarget(ref TReader reader, Target? target, ref object? instance)
    {
        Origin origin = Supply(reader.Context, ref target, ref instance);
        return ReadAs(ref reader, target, ref instance, origin);
    }

    /// <summary>Returns what to read, with the instance to read into if there is one; null if there is nothing that the slot can hold.</summary>
    private Target? Choose(ReadContext context, scoped in Scalar identifier, in Initial initial, byte[]? spelling, ref object? instance, out Origin origin, out Type? named)
    {
        // A type with a list is written with no identifier only as itself.
        bool isItself = _polymorphism is not null && !_declared.IsAbstract && initial.Reuse != Reuse.Merge;
        Type unnamed = isItself ? _declared : initial.Type ?? _declared;
        named = identifier.Kind == ScalarKind.None || !CanIdentify ? unnamed : Identify(context.Options, in identifier, spelling, ref instance);
        named ??= _factory < 0 && _polymorphism!.IgnoresUnknownIdentifiers ? unnamed : null;
        Target? target = named is null ? null : TargetOf(named);
        origin = Origin.Constructed;
        if (target is null)
        {
            return null;
        }

        bool isSameType = initial.Instance is not null && target.Peeked is not null && Proxies.EntityOf(initial.Type!) == target.Type;
        if (isSameType && (target.Mutability == Mutability.Stateless || (target.Mutability == Mutability.Mutable && initial.Reuse != Reuse.Imitate)))
        {
            (instance, origin) = (initial.Instance, initial.Reuse == Reuse.Merge ? Origin.Populated : Origin.Given);
            return target;
        }

        if (initial.Reuse == Reuse.Draft && instance is null && target.Peeked is { CanDraft: true })
        {
            origin = Origin.Drafted;
            return target;
        }

        origin = Supply(context, ref target, ref instance);
        return target;
    }

    private string Explain(Type? named, scoped in Scalar identifier) => ObjectFaults.Unidentified(_declared, named, in identifier);

    /// <summary>Reads an object of which nothing is consumed.</summary>
    public bool ReadAs(ref TReader reader, Target? target, ref object? value, Origin origin)
    {
        if (target is null)
        {
            return Skipper<TReader>.Mismatch(ref reader, Explain(_declared, default));
        }

        if (target.Peeked is { } exact)
        {
            return value is null && origin != Origin.Drafted ? exact.Decoder.ReadBoxed(ref reader, ref value) : exact.ReadInto(ref reader, ref value, origin);
        }

        Decoder<TReader> decoder = target.Constructing;
        return (value is not null && decoder.CanFill(value) ? decoder.Filler(FillMode.Replace) : decoder).ReadBoxed(ref reader, ref value);
    }

    /// <summary>Asks the activator if there is no instance yet. The target follows the instance's type, and becomes null if it stays abstract.</summary>
    private Origin Supply(ReadContext context, ref Target? target, ref object? instance)
    {
        if (instance is not null)
        {
            return Origin.Given;
        }

        if (context.Options.ObjectActivator is { } activator && target!.IsActivated)
        {
            instance = Activate(activator, target.Type);

            // A service that the container shares is never changed, so another of its type is constructed.
            Type? type = instance?.GetType() ?? (target.IsAbstract ? (activator as IServiceActivator)?.SharedTypeOf(target.Type) : null);
            target = type is null ? target : TargetOf(type);
        }

        target = target is { IsAbstract: true, Peeked: not null } && target.Type == _declared ? null : target;
        return instance is null ? Origin.Constructed : Origin.Activated;
    }

    /// <summary>The type that an identifier names, or null. It is remembered under its spelling, if that was at hand.</summary>
    private Type? Identify(BinaronSerializer options, scoped in Scalar identifier, byte[]? spelling, ref object? instance)
    {
        Type? type = _polymorphism is null ? null : Identifiers.Listed(_polymorphism, in identifier, options);
        Known? known = type is not null && spelling is not null && TargetOf(type) is { } listed ? new Known { Listed = listed, Direct = _rules.Key.HasActivator ? null : listed.Passed?.Decoder } : null;
        if (type is null && _factory >= 0 && options.Factories[_factory] is var factory && Identifiers.Convert(in identifier, factory.IdentifierType, options) is { } value)
        {
            type = factory.GetObjectType(value) ?? (instance = factory.Create(value))?.GetType();

            // These settings can change how an identifier is converted.
            bool isFixed = options.TimeZoneInfo is null && options.CultureInfo == BinaronSerializer.Default.CultureInfo;
            bool canKeep = spelling is not null && type is not null && isFixed && (_declared.IsCollectible || !value.GetType().IsCollectible);
            known = canKeep ? new Known { Value = value, ValueType = factory.IdentifierType } : null;
        }

        if (known is not null)
        {
            _known.Set(spelling!, known);
        }

        return type;
    }

    /// <summary>Null means that the identifier has to be looked at afresh.</summary>
    private Target? AskAgain(BinaronSerializer options, Known known, ref object? instance)
    {
        ICustomObjectFactory factory = options.Factories[_factory];
        long map = (factory as ITypeMap)?.Serial ?? 0;
        if (known.Mapped is { } mapped && mapped.Map == map)
        {
            return mapped.Target;
        }

        Type? type = ReferenceEquals(factory.IdentifierType, known.ValueType) ? factory.GetObjectType(known.Value) ?? (instance = factory.Create(known.Value))?.GetType() : null;
        Target? target = type is null ? null : TargetOf(type);
        if (map != 0 && target is not null && (_declared.IsCollectible || !target.Type.IsCollectible))
        {
            known.Mapped = new Mapping(map, target);
        }

        instance = target is null ? null : instance;
        return target;
    }

    /// <summary>Null if the slot cannot hold the type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private Target? TargetOf(Type type) => _targets.Find(type) ?? AddTarget(type);

    private Target? AddTarget(Type runtimeType)
    {
        Type type = Proxies.EntityOf(runtimeType);
        if (!_declared.IsAssignableFrom(type))
        {
            return null;
        }

        Decoder<TReader>? decoder = type == _declared ? null : InterfaceView.DecoderOf<TReader>(_rules, _declared, type);
        return _targets.Add(runtimeType, new Target(type, decoder is null ? _own : decoder as IObjectDecoder<TReader>, decoder, _identifierName));
    }

    private bool ReadAgain(ref TReader reader, ref object? value, in Initial initial) =>
        reader.Peek() == TokenKind.Stop ? Defer(reader.Context, initial) : Read(ref reader, ref value, in initial);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Defer(ReadContext context, Initial initial) => context.Defer(default, (ref TReader reader, ref object? value) => ReadAgain(ref reader, ref value, in initial));

    /// <summary>A type that the slot can hold, with its decoders. The exact ones are null if it does not travel as its members.</summary>
    internal sealed class Target
    {
        private Mutability? _mutability;

        public Target(Type type, IObjectDecoder<TReader>? objects, Decoder<TReader>? other, string? identifierName)
        {
            (Type, IsAbstract, IsActivated) = (type, type.IsAbstract, objects is not null && !type.IsValueType);
            Peeked = objects?.Exact(identifierName, isPassed: false);
            Passed = TReader.IsText ? objects?.Exact(identifierName, isPassed: true) : Peeked;
            Constructing = objects is null ? other! : null!;
        }

        public Type Type { get; }

        public bool IsAbstract { get; }

        public bool IsActivated { get; }

        /// <summary>For an object that still has its identifier before it.</summary>
        public IExactDecoder<TReader>? Peeked { get; }

        /// <summary>For one whose identifier the reader has passed.</summary>
        public IExactDecoder<TReader>? Passed { get; }

        public Decoder<TReader> Constructing => field ??= Passed!.Decoder;

        public Mutability Mutability => _mutability ??= Peeked!.Mutability;
    }

    /// <summary>An identifier that has been met: the type that is listed for it, or else its value as a factory with this identifier type wants it.</summary>
    internal sealed class Known
    {
        public Target? Listed { get; init; }

        /// <summary>The listed type's decoder, if there is nothing else to decide.</summary>
        public Decoder<TReader>? Direct { get; init; }

        public object Value { get; init; } = null!;

        public Type? ValueType { get; init; }

        public Mapping? Mapped { get; set; }
    }

    /// <summary>A type map never changes an answer, so its <see cref="ITypeMap.Serial"/> spares asking it again.</summary>
    internal sealed record Mapping(long Map, Target Target);
}
