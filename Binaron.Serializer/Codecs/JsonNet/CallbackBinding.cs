using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>Runs the serialization callbacks of a class that travels as a collection.</summary>
internal abstract class CallbackBinding : Binding
{
    protected Binding Usual { get; private set; } = null!;

    protected ObjectContract Contract { get; private set; } = null!;

    public static Binding Over(Type type, Binding usual)
    {
        if (!type.IsClass || Callbacks.OfCollection(type) is not { } contract)
        {
            return usual;
        }

        var binding = (CallbackBinding)Create(typeof(CallbackBinding<>), type);
        (binding.Usual, binding.Contract) = (usual, contract);
        return binding;
    }

    public override Outline Describe(Rules rules, Type type) => Outline.As(rules, type, Usual);

    public override (string? Unwritable, string? Unreadable) FindFaults(Rules rules) => Usual.FindFaults(rules);
}

internal sealed class CallbackBinding<T> : CallbackBinding
    where T : class
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new CallingEncoder<TWriter>(Contract, (Encoder<TWriter, T>)Usual.CreateEncoder<TWriter>(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => Contract.OnDeserialized is { } callback
        ? new CallingDecoder<TReader>(callback, (Decoder<TReader, T>)Usual.CreateDecoder<TReader>(rules))
        : Usual.CreateDecoder<TReader>(rules);

    private static bool Call(Action<object>? callback, object? value)
    {
        if (value is not null)
        {
            callback?.Invoke(value);
        }

        return true;
    }

    private sealed class CallingEncoder<TWriter>(ObjectContract contract, Encoder<TWriter, T> inner) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override Encoder<TWriter> ForMember(ObjectContract owner, MemberContract member) =>
            new CallingEncoder<TWriter>(contract, (Encoder<TWriter, T>)inner.ForMember(owner, member));

        public override bool Write(ref TWriter writer, T value) => Call(contract.OnSerializing, value) && inner.Write(ref writer, value)
            ? Call(contract.OnSerialized, value)
            : writer.Context.Defer(default, (ref TWriter _) => Call(contract.OnSerialized, value));
    }

    private sealed class CallingDecoder<TReader>(Action<object> callback, Decoder<TReader, T> inner) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool WantsInitial => inner.WantsInitial;

        public override bool CanFill(object instance) => inner.CanFill(instance);

        public override Decoder<TReader> Filler(FillMode mode) => Around(inner.Filler(mode));

        public override Decoder<TReader> ForMember(ObjectContract owner, MemberContract member) => Around(inner.ForMember(owner, member));

        public override object Transfer(ReadContext context, object read, object existing, FillMode? mode)
        {
            object holder = inner.Transfer(context, read, existing, mode);
            Call(callback, holder == read ? null : holder);
            return holder;
        }

        public override bool Read(ref TReader reader, ref T value) => reader.Peek() switch
        {
            TokenKind.Stop => Retry(ref reader, value),
            TokenKind.Reference => inner.Read(ref reader, ref value),
            _ => inner.Read(ref reader, ref value) ? Call(callback, value) : reader.Context.Defer<TReader, T>(default, Finish),
        };

        private bool Finish(ref TReader reader, ref T value) => !reader.Context.TryTake(out value!) || Call(callback, value);

        private CallingDecoder<TReader> Around(Decoder<TReader> other) => new(callback, (Decoder<TReader, T>)other);
    }
}
