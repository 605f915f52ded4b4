using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Engine;

/// <summary>What a decoder does with an instance that is there already.</summary>
internal enum FillMode : byte
{
    /// <summary>Sets the members that the message holds, or adds its items.</summary>
    Add,

    /// <summary>Leaves a collection holding exactly the items read.</summary>
    Replace,
}

/// <summary>A decoder whose type is known only at run time.</summary>
internal abstract class Decoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>
    /// Whether this gives what <see cref="IWireReader.TryRead{T}(out T)"/>, <see cref="IWireReader.TryReadString"/> or
    /// <see cref="IWireReader.TryReadNull"/> would where they succeed, so that a caller may try them first.
    /// </summary>
    public virtual bool AllowsShortcut => true;

    /// <summary>Whether the value passed in should be the member's initial one, whose comparer the new collection keeps.</summary>
    public virtual bool WantsInitial => false;

    /// <summary>For a list of objects, their decoder, once nothing more has to be done than to call it for each.</summary>
    public Decoder<TReader>? Items { get; protected set; }

    /// <summary>This decoder, for values that are wanted as <see cref="object"/>.</summary>
    public Decoder<TReader, object?> Boxed => field ??= new BoxedDecoder<TReader>(this, null);

    /// <summary>The decoder for one member of a contract. A set that the member keeps as it is can be put right after a cycle.</summary>
    public virtual Decoder<TReader> ForMember(ObjectContract owner, MemberContract member) => this;

    public abstract bool ReadBoxed(ref TReader reader, ref object? value);

    /// <summary>As <see cref="ReadBoxed"/>, with the value in a cell.</summary>
    public abstract bool ReadCell(ref TReader reader, ref Cell cell);

    public abstract object? Box(in Cell cell);

    /// <summary>
    /// For a collection that had to be read before its owner existed: moves its items into the <paramref name="existing"/>
    /// one or, without a mode, into a new one with that one's comparer. Returns the collection that holds them.
    /// </summary>
    public virtual object Transfer(ReadContext context, object read, object existing, FillMode? mode) => read;

    /// <summary>Whether <see cref="Filler"/> can read into this instance: an object, or a collection that is not read-only.</summary>
    public virtual bool CanFill(object instance) => false;

    /// <summary>
    /// A decoder of the same type that reads into the value passed in, for which <see cref="CanFill"/> is true.
    /// Its result is that instance, or null for a null token, or the target of a reference.
    /// </summary>
    public virtual Decoder<TReader> Filler(FillMode mode) => this;
}

/// <summary>Reads values of one type in one format. It is immutable once in use, and shared by all threads.</summary>
internal abstract class Decoder<TReader, T> : Decoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>A decoder whose <see cref="Read"/> does the same as this one's, perhaps with fewer steps. It may be exchanged for a faster one at any time.</summary>
    public volatile Decoder<TReader, T> Fastest;

    protected Decoder() => Fastest = this;

    /// <summary>
    /// Reads a value. <paramref name="value"/> comes in as <c>default</c>, or see <see cref="Decoder{TReader}.WantsInitial"/>.
    /// False means that a fault was recorded, or that the result will come through <see cref="ReadContext.TryTake"/>;
    /// either way the caller defers whatever it has left to do, and returns false too. A caller that would only
    /// pass the result on unchanged need not defer anything.
    /// </summary>
    public abstract bool Read(ref TReader reader, ref T value);

    public sealed override bool ReadBoxed(ref TReader reader, ref object? value)
    {
        if (!typeof(T).IsValueType && value is null)
        {
            return Fastest.Read(ref reader, ref Unsafe.As<object?, T>(ref value));
        }

        T typed = value is null ? default! : (T)value;
        if (!Fastest.Read(ref reader, ref typed))
        {
            return false;
        }

        value = typed;
        return true;
    }

    public sealed override bool ReadCell(ref TReader reader, ref Cell cell)
    {
        T value = cell.Get<T>();
        if (!Fastest.Read(ref reader, ref value))
        {
            return false;
        }

        cell.Set(value);
        return true;
    }

    public sealed override object? Box(in Cell cell) => cell.Get<T>();

    [SuppressMessage("Performance", "CA1822", Justification = "The instance supplies the type argument, so the caller need not look it up.")]
    public T Unbox(object? value) => (T)value!;

    /// <summary>Defers the whole read, when the reader stopped before any of the value was consumed.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    protected bool Retry(ref TReader reader, T initial) =>
        reader.Context.Defer(default, (ref TReader again, ref T value) =>
        {
            value = initial;
            return Read(ref again, ref value);
        });

    /// <summary>
    /// Deals with a peeked token that the decoder has no case of its own for: it retries after a stop, reads null
    /// if the type can hold it, resolves a reference, and treats anything else as a mismatch.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    protected bool ReadOther(ref TReader reader, TokenKind kind, ref T value)
    {
        long offset = reader.Offset;
        switch (kind)
        {
            case TokenKind.Stop:
                return Retry(ref reader, value);
            case TokenKind.Null when default(T) is null:
                if (!reader.SkipScalar())
                {
                    return Retry(ref reader, value);
                }

                value = default!;
                return true;
            case TokenKind.Reference:
                return reader.ReadReference(out int id) ? Resolve(reader.Context, id, offset, ref value) : Retry(ref reader, value);
            case TokenKind.Scalar:
                return reader.ReadScalar(out Scalar scalar)
                    ? reader.Context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), ScalarText.Describe(scalar)), offset)
                    : Retry(ref reader, value);
            case TokenKind.Object when TReader.FromObject<TReader, T>() is { } decoder:
                return decoder.Read(ref reader, ref value);
            default:
                return Skipper<TReader>.Mismatch(ref reader, Faults.Mismatch(Faults.Name(typeof(T)), Faults.Describe(kind)));
        }
    }

    private static bool Resolve(ReadContext context, int id, long offset, ref T value)
    {
        switch (context.FindShared(id))
        {
            case T shared:
                value = shared;
                return true;
            case { } other:
                return context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), $"a reference to {Faults.Name(other.GetType())}"), offset);
            default:
                return context.Fail(Problem.Mismatch("A reference names an object that is not there: it is unknown, was skipped, or lies on a cycle through a constructor parameter or an immutable collection."),
                    offset);
        }
    }
}
