using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.FSharp;

/// <summary>An F# option or value option: null for none, and otherwise the value itself.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = Trimming.ModelsAreKept)]
internal sealed class OptionBinding<TOption, T> : Binding
{
    private readonly Func<T, TOption> _some = typeof(TOption).GetMethod(typeof(TOption).IsValueType ? "NewValueSome" : "Some")!.CreateDelegate<Func<T, TOption>>();
    private readonly Getter<bool> _isSome = typeof(TOption).IsValueType ? GetterOf("IsSome").CreateDelegate<Getter<bool>>() : static (ref option) => option is not null;
    private readonly Getter<T> _value;

    public OptionBinding()
    {
        if (typeof(TOption).IsValueType)
        {
            _value = GetterOf("Value").CreateDelegate<Getter<T>>();
        }
        else
        {
            Func<TOption, T> get = GetterOf("Value").CreateDelegate<Func<TOption, T>>();
            _value = (ref option) => get(option);
        }
    }

    private delegate TResult Getter<out TResult>(ref TOption option);

    public override Outline Describe(Rules rules, Type type) => Outline.As(rules, typeof(T)) with { HasNull = true };

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new OptionEncoder<TWriter>(rules, this);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new OptionDecoder<TReader>(rules, _some);

    private static MethodInfo GetterOf(string property) => typeof(TOption).GetProperty(property)!.GetMethod!;

    private sealed class OptionEncoder<TWriter>(Rules rules, OptionBinding<TOption, T> binding) : Encoder<TWriter, TOption>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        private Encoder<TWriter, T> Inner => field ??= rules.Encoder<TWriter, T>();

        public override bool Write(ref TWriter writer, TOption value)
        {
            if (!binding._isSome(ref value))
            {
                writer.WriteNull();
                return true;
            }

            T inner = binding._value(ref value);
            return inner is null ? writer.Context.Refuse(Refusal.Describe(typeof(TOption), "this one is Some null, which would read back as None")) : Inner.Write(ref writer, inner);
        }
    }

    private sealed class OptionDecoder<TReader>(Rules rules, Func<T, TOption> some) : Decoder<TReader, TOption>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        private Decoder<TReader, T> Inner => field ??= rules.Decoder<TReader, T>();

        public override bool Read(ref TReader reader, ref TOption value)
        {
            TokenKind kind = reader.Peek();
            if (kind is TokenKind.Null or TokenKind.Stop)
            {
                value = default!;
                return (kind == TokenKind.Null && reader.SkipScalar()) || Retry(ref reader, value);
            }

            T inner = default!;
            if (!Inner.Read(ref reader, ref inner))
            {
                return WrapLater(reader.Context);
            }

            value = some(inner);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool WrapLater(ReadContext context) =>
            context.Defer(default, (ref TReader _) => context.TryTake(out T? inner) ? context.Return(some(inner!)) : context.Drop());
    }
}
