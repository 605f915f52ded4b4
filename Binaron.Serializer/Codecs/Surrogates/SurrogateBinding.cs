using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Surrogates;

/// <summary>Binds a type that travels as another.</summary>
internal abstract class SurrogateBinding(Type model, Type surrogate) : Binding
{
    public Type ModelType => model;

    public Type SurrogateType => surrogate;

    public override Outline Describe(Rules rules, Type type) => Outline.As(rules, surrogate);

    /// <summary>
    /// Binds a conversion of the library's own. What it throws for a value that it cannot convert is reported with a path:
    /// when writing, a <see cref="NotSupportedException"/> whose message is the reason.
    /// </summary>
    public static SurrogateBinding Fixed(Surrogate surrogate) => ((IConversion)surrogate).Accept(new Binder(-1, reportsErrors: true));

    /// <summary>Binds a user's conversion that the rules have created, and so may keep.</summary>
    public static SurrogateBinding Owned(IConversion conversion) => conversion.Accept(new Binder(-1, reportsErrors: false));

    /// <summary>Binds whichever conversion of the same class each call has at this index of its settings. The instance is not kept.</summary>
    public static SurrogateBinding FromOptions(IConversion conversion, int index) => conversion.Accept(new Binder(index, reportsErrors: false));

    private sealed class Binder(int index, bool reportsErrors) : IConversionVisitor<SurrogateBinding>
    {
        public SurrogateBinding Visit<T, TSurrogate>(Surrogate<T, TSurrogate> surrogate) => new SurrogateBinding<T, TSurrogate>(new(index < 0 ? surrogate : null, index, reportsErrors));
    }
}

/// <summary>Where a codec finds its conversion. Invariant: the rules' key has the class of each of a call's surrogates, so the one at the index is of this one.</summary>
internal readonly record struct Conversion<T, TSurrogate>(Surrogate<T, TSurrogate>? Own, int Index, bool ReportsErrors)
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Surrogate<T, TSurrogate> Of(CallContext context) => Own ?? Unsafe.As<Surrogate<T, TSurrogate>>(context.Options.SurrogateList[Index]);
}

internal sealed class SurrogateBinding<T, TSurrogate>(Conversion<T, TSurrogate> conversion) : SurrogateBinding(typeof(T), typeof(TSurrogate))
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new SurrogateEncoder<TWriter>(rules, conversion);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new SurrogateDecoder<TReader>(rules, conversion);

    /// <summary>Surrogates that lead back to their own type open no container, so the depth limit never sees them.</summary>
    private static bool HasStack(CallContext context) =>
        RuntimeHelpers.TryEnsureSufficientExecutionStack()
        || context.Fail(Problem.Unsupported($"The thread's stack has no room to convert {Faults.Name(typeof(T))}. Check that its surrogate does not lead back to it."));

    private sealed class SurrogateEncoder<TWriter>(Rules rules, Conversion<T, TSurrogate> conversion) : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        /// <summary>Set once the surrogate is known to be a plain scalar or string, and the conversion to need no guard.</summary>
        private ElementEncoder<TWriter, TSurrogate>? _plain;

        public override bool AllowsShortcut => false;

        public bool HasNames => Keys.IsPlain(typeof(TSurrogate), Inner.AllowsShortcut);

        private Encoder<TWriter, TSurrogate> Inner => field ??= Resolve();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public override bool Write(ref TWriter writer, T value) =>
            _plain is { } plain && value is not null ? plain.Write(ref writer, conversion.Of(writer.Context).To(value)) : WriteAny(ref writer, value);

        /// <summary>A surrogate that is an object takes the identifier.</summary>
        public override bool WriteAs(ref TWriter writer, object value, EncodedIdentifier? identifier)
        {
            if (identifier is null || rules.BindingOf(typeof(TSurrogate)) is not Objects.ObjectBinding)
            {
                return Write(ref writer, (T)value);
            }

            return Convert(writer.Context, (T)value, out TSurrogate converted) && HasStack(writer.Context)
                && (converted is null ? Inner.Write(ref writer, converted) : Inner.WriteAs(ref writer, converted, identifier));
        }

        public bool WriteKey(ref TWriter writer, T key) =>
            Convert(writer.Context, key, out TSurrogate converted)
            && (converted is null
                ? writer.Context.Fail($"The surrogate of a key of type {Faults.Name(typeof(T))} is null.")
                : writer.WriteScalar(Scalar.FromObject(converted), ScalarStyle.Key));

        private Encoder<TWriter, TSurrogate> Resolve()
        {
            Encoder<TWriter, TSurrogate> inner = rules.Encoder<TWriter, TSurrogate>();
            _plain = !conversion.ReportsErrors && new ElementEncoder<TWriter, TSurrogate>(inner) is { Kind: not ScalarKind.None } plain ? plain : null;
            return inner;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool WriteAny(ref TWriter writer, T value)
        {
            if (value is null)
            {
                writer.WriteNull();
                return true;
            }

            return Convert(writer.Context, value, out TSurrogate converted) && HasStack(writer.Context) && Inner.Fastest.Write(ref writer, converted);
        }

        private bool Convert(WriteContext context, T value, out TSurrogate converted)
        {
            try
            {
                converted = conversion.Of(context).To(value);
                return true;
            }
            catch (NotSupportedException reason) when (conversion.ReportsErrors)
            {
                converted = default!;
                return context.Refuse(Refusal.Describe(typeof(T), reason.Message));
            }
        }
    }

    private sealed class SurrogateDecoder<TReader>(Rules rules, Conversion<T, TSurrogate> conversion) : Decoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        /// <summary>Whether the surrogate is known to be a plain scalar or string, and the conversion to need no guard.</summary>
        private bool _isPlain;

        public override bool AllowsShortcut => false;

        private Decoder<TReader, TSurrogate> Inner => field ??= Resolve();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public override bool Read(ref TReader reader, ref T value)
        {
            TSurrogate read = default!;
            if (!_isPlain || !(typeof(TSurrogate).IsValueType ? reader.TryRead(out read) : (read = Storage.As<string?, TSurrogate>(reader.TryReadString())) is not null))
            {
                return ReadAny(ref reader, ref value);
            }

            value = conversion.Of(reader.Context).From(read);
            return true;
        }

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key)
        {
            key = default!;
            try
            {
                if (Keys.IsPlain(typeof(TSurrogate), Inner.AllowsShortcut) && ScalarFit.TryConvert(name, context.Options, out TSurrogate read))
                {
                    key = conversion.Of(context).From(read);
                    return true;
                }
            }
            catch (Exception error) when (conversion.ReportsErrors && IsBadData(error))
            {
                // The caller reports the name that does not fit.
            }

            return false;
        }

        private static bool IsBadData(Exception error) =>
            error is ArgumentException or FormatException or OverflowException or SerializationException or TimeZoneNotFoundException or InvalidTimeZoneException;

        private Decoder<TReader, TSurrogate> Resolve()
        {
            Decoder<TReader, TSurrogate> inner = rules.Decoder<TReader, TSurrogate>();
            _isPlain = !conversion.ReportsErrors && inner.AllowsShortcut && ScalarKinds.Of(typeof(TSurrogate)) != ScalarKind.None;
            return inner;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool ReadAny(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is TokenKind.Null or TokenKind.Stop)
            {
                return ReadOther(ref reader, kind, ref value);
            }

            long offset = reader.Offset;
            TSurrogate read = default!;
            return HasStack(reader.Context) && (Inner.Fastest.Read(ref reader, ref read) ? Restore(reader.Context, read, offset, ref value) : RestoreLater(reader.Context, offset));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool RestoreLater(ReadContext context, long offset) =>
            context.Defer(default, (ref TReader _, ref T value) => context.TryTake(out TSurrogate? read) ? Restore(context, read!, offset, ref value) : context.Drop());

        private bool Restore(ReadContext context, TSurrogate read, long offset, ref T value)
        {
            try
            {
                value = read is null ? default! : conversion.Of(context).From(read);
                return true;
            }
            catch (Exception error) when (conversion.ReportsErrors && IsBadData(error))
            {
                Scalar found = Scalar.FromObject(read!);
                string described = found.Kind == ScalarKind.None ? "a value that is not one" : ScalarText.Describe(found);
                return context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), described), offset, error);
            }
        }
    }
}
