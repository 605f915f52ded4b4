using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Binds types that travel as another.</summary>
internal static class SurrogateBindings
{
    /// <summary>
    /// Binds a conversion that never changes. It is the library's own, so what it throws for a value that it cannot
    /// convert is reported with a path: when writing, a <see cref="NotSupportedException"/> whose message is the reason.
    /// </summary>
    public static Binding Fixed(Surrogate surrogate) => surrogate.Accept(new Binder(null));

    /// <summary>Binds whichever conversion of the same two types each call has at this index of its options. The instance is not kept.</summary>
    public static Binding FromOptions(Surrogate surrogate, int index) => surrogate.Accept(new Binder(index));

    private sealed class Binder(int? index) : ISurrogateVisitor<Binding>
    {
        public Binding Visit<T, TSurrogate>(Surrogate<T, TSurrogate> surrogate) =>
            new SurrogateBinding<T, TSurrogate>(index is null ? surrogate : null, index ?? 0);
    }
}

/// <summary>Converts with <paramref name="builtIn"/>, or else with the call's surrogate at <paramref name="index"/>.</summary>
internal sealed class SurrogateBinding<T, TSurrogate>(Surrogate<T, TSurrogate>? builtIn, int index) : Binding
{
    public override IEnumerable<(string Step, Type Type)> Parts => [("", typeof(TSurrogate))];

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new SurrogateEncoder<TWriter>(rules, builtIn, index);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new SurrogateDecoder<TReader>(rules, builtIn, index);

    /// <summary>Surrogates that lead back to their own type open no container, so the depth limit never sees them.</summary>
    private static bool HasStack(CallContext context) =>
        RuntimeHelpers.TryEnsureSufficientExecutionStack()
        || context.Fail($"The thread's stack has no room to convert {Faults.Name(typeof(T))}. Check that its surrogate does not lead back to it.");

    private sealed class SurrogateEncoder<TWriter>(Rules rules, Surrogate<T, TSurrogate>? builtIn, int index) : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public bool HasNames => Keys.IsPlain(typeof(TSurrogate), Inner.AllowsShortcut);

        private Encoder<TWriter, TSurrogate> Inner => field ??= rules.Encoder<TWriter, TSurrogate>();

        public override bool Write(ref TWriter writer, T value)
        {
            if (value is null)
            {
                writer.WriteNull();
                return true;
            }

            return Convert(writer.Context, value, out TSurrogate converted) && HasStack(writer.Context) && Inner.Write(ref writer, converted);
        }

        public bool WriteKey(ref TWriter writer, T key) =>
            Convert(writer.Context, key, out TSurrogate converted)
            && (converted is null
                ? writer.Context.Fail($"The surrogate of a key of type {Faults.Name(typeof(T))} is null.")
                : writer.WriteScalar(Scalar.FromObject(converted), ScalarStyle.Key));

        private bool Convert(WriteContext context, T value, out TSurrogate converted)
        {
            try
            {
                converted = (builtIn ?? (Surrogate<T, TSurrogate>)context.Options.SurrogateList[index]).To(value);
                return true;
            }
            catch (NotSupportedException reason) when (builtIn is not null)
            {
                converted = default!;
                return context.Refuse(Refusal.Describe(typeof(T), reason.Message));
            }
        }
    }

    private sealed class SurrogateDecoder<TReader>(Rules rules, Surrogate<T, TSurrogate>? builtIn, int index) : Decoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        private Decoder<TReader, TSurrogate> Inner => field ??= rules.Decoder<TReader, TSurrogate>();

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is TokenKind.Null or TokenKind.Stop)
            {
                return ReadOther(ref reader, kind, ref value);
            }

            long offset = reader.Offset;
            TSurrogate read = default!;
            return HasStack(reader.Context)
                && (Inner.Read(ref reader, ref read) ? Restore(reader.Context, read, offset, ref value) : RestoreLater(reader.Context, offset));
        }

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key)
        {
            key = default!;
            try
            {
                if (Keys.IsPlain(typeof(TSurrogate), Inner.AllowsShortcut) && ScalarFit.TryConvert(name, context.Options, out TSurrogate read))
                {
                    key = (builtIn ?? (Surrogate<T, TSurrogate>)context.Options.SurrogateList[index]).From(read);
                    return true;
                }
            }
            catch (Exception error) when (builtIn is not null && IsBadData(error))
            {
                // The caller reports the name that does not fit.
            }

            return false;
        }

        private static bool IsBadData(Exception error) =>
            error is ArgumentException or FormatException or OverflowException or SerializationException
                or TimeZoneNotFoundException or InvalidTimeZoneException;

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool RestoreLater(ReadContext context, long offset) =>
            context.Defer(default, (ref TReader _, ref T value) => context.TryTake(out TSurrogate? read) ? Restore(context, read!, offset, ref value) : context.Drop());

        private bool Restore(ReadContext context, TSurrogate read, long offset, ref T value)
        {
            try
            {
                value = read is null ? default! : (builtIn ?? (Surrogate<T, TSurrogate>)context.Options.SurrogateList[index]).From(read);
                return true;
            }
            catch (Exception error) when (builtIn is not null && IsBadData(error))
            {
                Scalar found = Scalar.FromObject(read!);
                string described = found.Kind == ScalarKind.None ? "a value that is not one" : ScalarText.Describe(found);
                return context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), described), offset, error);
            }
        }
    }
}
