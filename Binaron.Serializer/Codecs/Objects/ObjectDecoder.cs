using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The decoder of an object whose type has been decided.</summary>
internal interface IObjectDecoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Whether something in the message can say which type an object of this declared type has.</summary>
    bool IsIdentified(BinaronSerializer options);

    /// <summary>Reads the object that has been peeked: into <paramref name="value"/>, which was supplied from outside, or else into a new one.</summary>
    /// <param name="reader">The reader.</param>
    /// <param name="value">The instance, or null.</param>
    /// <param name="identifierName">The member that held the identifier, and so is not an unknown one.</param>
    bool ReadExact(ref TReader reader, ref object? value, string? identifierName);
}

/// <summary>Reads a class or struct from its members. This part decides which type is read, and into which instance.</summary>
internal sealed partial class ObjectDecoder<TReader, T>(Rules rules) : ReadLaneOwner<TReader, T>, IObjectDecoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly Type _type = typeof(T);
    private Decoder<TReader>? _filler;

    private Parts Own => field ??= new Parts(rules, rules.ContractOf(_type));

    public override bool CanFill(object instance) => true;

    public override Decoder<TReader> Filler(FillMode mode) => _filler ??= new Filling(this);

    public bool IsIdentified(BinaronSerializer options) => Own.Layout.Contract.Polymorphism is not null || Identifiers.FactoryFor(options, _type) is not null;

    public bool ReadExact(ref TReader reader, ref object? value, string? identifierName)
    {
        if (value is null && TryActivate(reader.Context, out value) && value.GetType() != _type)
        {
            return ReadInto(ref reader, ref value, identifierName);
        }

        T typed = value is null ? default! : (T)value;
        var progress = new Progress { IsBuilt = value is not null, IsSupplied = value is not null, IdentifierName = identifierName };
        bool isDone = Begin(ref reader, ref typed, ref progress);
        value = typed;
        return isDone;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadAny(ref TReader reader, ref T value)
    {
        Parts parts = Own;
        ReadContext context = reader.Context;
        Progress progress = default;
        if (parts.IsDirect && TryBegin(ref reader, parts, ref progress))
        {
            return Start(ref reader, ref value, ref progress);
        }

        TokenKind kind = reader.Peek();
        if (kind is not (TokenKind.Object or TokenKind.Map))
        {
            return ReadOther(ref reader, kind, ref value);
        }

        return context.IsElaborate || !parts.IsDirect ? ReadChosen(ref reader, kind, ref value) : Begin(ref reader, ref value, ref progress);
    }

    /// <summary>Begins an object with the shape that came last time, or any object in a format that has none.</summary>
    private static bool TryBegin(ref TReader reader, Parts parts, ref Progress progress)
    {
        progress.Container = new Container { Kind = TokenKind.Object, Count = -1 };
        if (!TReader.IsPositional)
        {
            return reader.TryBeginObject(parts.Layout.Shape);
        }

        progress.Plan = parts.OwnPlan;
        return reader.TryBeginObject(progress.Plan.Shape) || ((progress.Plan = parts.Layout.RecentPlan) is { } recent && reader.TryBeginObject(recent.Shape));
    }

    /// <summary>Lets the identifier, a factory and the activator have their say.</summary>
    private bool ReadChosen(ref TReader reader, TokenKind kind, ref T value)
    {
        BinaronSerializer options = reader.Context.Options;
        Polymorphism? polymorphism = Own.Layout.Contract.Polymorphism;
        ICustomObjectFactory? factory = Identifiers.FactoryFor(options, _type);
        string? name = factory is null && polymorphism is null && !_type.IsAbstract ? null : polymorphism?.IdentifierName ?? Identifier.DefaultName;
        Scalar identifier = default;
        if (name is not null && kind == TokenKind.Object && !reader.ReadIdentifier(name, out identifier))
        {
            return Retry(ref reader, value);
        }

        object? instance = null;
        Type? type = identifier.Kind == ScalarKind.None ? _type : polymorphism is null ? null : Identifiers.Listed(polymorphism, in identifier, options);
        if (type is null && factory is not null && Identifiers.Convert(in identifier, factory.IdentifierType, options) is { } converted)
        {
            type = factory.GetObjectType(converted) ?? (instance = factory.Create(converted))?.GetType();
        }

        if (type is null && factory is null && polymorphism is null or { IgnoresUnknownIdentifiers: true })
        {
            type = _type;
        }

        if (type is null || !_type.IsAssignableFrom(type) || (type == _type && _type.IsAbstract && !TryActivate(reader.Context, out instance)))
        {
            return Skipper<TReader>.Mismatch(ref reader, ObjectFaults.Unidentified(_type, type, in identifier));
        }

        bool isDone = instance is not null ? ReadInto(ref reader, ref instance, name)
            : type == _type ? ReadExact(ref reader, ref instance, name)
            : rules.Decoder<TReader>(type) is var decoder && decoder is IObjectDecoder<TReader> derived ? derived.ReadExact(ref reader, ref instance, name)
            : decoder.ReadBoxed(ref reader, ref instance);
        value = isDone ? (T)instance! : default!;
        return isDone;
    }

    private bool TryActivate(ReadContext context, [NotNullWhen(true)] out object? instance)
    {
        instance = typeof(T).IsValueType ? null : context.Options.ObjectActivator?.Create(_type);
        return instance is null or T
            ? instance is not null
            : throw new InvalidOperationException($"The activator was asked for a {Faults.Name(_type)} and returned a {Faults.Name(instance.GetType())}.");
    }

    /// <summary>Reads the peeked object into an instance from a factory or the activator, by that instance's own type.</summary>
    private bool ReadInto(ref TReader reader, ref object? instance, string? identifierName)
    {
        Decoder<TReader> decoder = rules.Decoder<TReader>(Proxies.EntityOf(instance!.GetType()));
        return decoder is IObjectDecoder<TReader> members ? members.ReadExact(ref reader, ref instance, identifierName)
            : (decoder.CanFill(instance) ? decoder.Filler(FillMode.Replace) : decoder).ReadBoxed(ref reader, ref instance);
    }

    private bool Begin(ref TReader reader, ref T value, ref Progress progress)
    {
        Parts parts = Own;
        ObjectContract contract = parts.Layout.Contract;
        if ((contract.Fault ?? (progress.IsBuilt ? null : contract.ConstructionFault)) is { } fault)
        {
            return reader.Context.Refuse(Refusal.Describe(_type, fault));
        }

        if (!reader.Begin(out progress.Container))
        {
            return DeferBegin(reader.Context, value, progress);
        }

        progress.Plan = progress.Container.Shape is not { } shape ? null : shape == parts.Layout.Shape ? parts.OwnPlan : parts.Layout.Names.PlanFor(shape);
        return Start(ref reader, ref value, ref progress);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferBegin(ReadContext context, T instance, Progress progress) =>
        context.Defer(default, (ref TReader reader, ref T value) =>
        {
            value = instance;
            return reader.Peek() == TokenKind.Stop ? DeferBegin(context, instance, progress) : Begin(ref reader, ref value, ref progress);
        });

    private sealed class Filling(ObjectDecoder<TReader, T> decoder) : Decoder<TReader, T>
    {
        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            var progress = new Progress { IsBuilt = true, IsFilled = true, IdentifierName = decoder.Own.Layout.Contract.Polymorphism?.IdentifierName };
            return kind is TokenKind.Object or TokenKind.Map ? decoder.Begin(ref reader, ref value, ref progress) : ReadOther(ref reader, kind, ref value);
        }
    }
}
