using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Engine;

/// <summary>An encoder whose type is known only at run time.</summary>
internal abstract class Encoder<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>
    /// Whether this does nothing but what <see cref="IWireWriter.TryWrite{T}(T)"/> or <see cref="IWireWriter.WriteString"/>
    /// would for a value that they accept, and writes null as null, so that a caller may go to the writer directly.
    /// </summary>
    public virtual bool AllowsShortcut => true;

    /// <summary>For a list of objects, their encoder, once nothing more has to be done than to call it for each.</summary>
    public Encoder<TWriter>? Items { get; protected set; }

    /// <summary>This encoder, for values that are declared as <see cref="object"/>.</summary>
    public Encoder<TWriter, object?> Boxed => field ??= new BoxedEncoder<TWriter, object?>(this);

    /// <summary>The encoder for one member of a contract. A collection's depends on the comparer that reading gives the member.</summary>
    public virtual Encoder<TWriter> ForMember(ObjectContract owner, MemberContract member) => this;

    public abstract bool WriteBoxed(ref TWriter writer, object? value);

    public abstract bool WriteCell(ref TWriter writer, in Cell cell);

    /// <summary>Whether a cell holds null or, with <paramref name="orDefault"/>, its type's default.</summary>
    public abstract bool IsNull(in Cell cell, bool orDefault);

    /// <summary>Writes a value of exactly this encoder's type, found in an <see cref="object"/> slot.</summary>
    public virtual bool WriteUntyped(ref TWriter writer, object value) => WriteBoxed(ref writer, value);

    /// <summary>Writes a value as this encoder's type, whatever its own, and with the identifier if it travels as an object.</summary>
    public virtual bool WriteAs(ref TWriter writer, object value, EncodedIdentifier? identifier) => WriteUntyped(ref writer, value);
}

/// <summary>Writes values of one type in one format. It is immutable once in use, and shared by all threads.</summary>
internal abstract class Encoder<TWriter, T> : Encoder<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>An encoder that does the same as this one, perhaps with fewer steps. It may be exchanged for a faster one at any time.</summary>
    public volatile Encoder<TWriter, T> Fastest;

    protected Encoder() => Fastest = this;

    /// <summary>
    /// Writes a value, which may be null. False means that a fault was recorded or that the rest of the value
    /// was deferred; either way the caller defers whatever it has left to do, and returns false too.
    /// </summary>
    public abstract bool Write(ref TWriter writer, T value);

    public sealed override bool WriteBoxed(ref TWriter writer, object? value) => Fastest.Write(ref writer, (T)value!);

    public sealed override bool WriteCell(ref TWriter writer, in Cell cell) => Write(ref writer, cell.Get<T>());

    public sealed override bool IsNull(in Cell cell, bool orDefault) =>
        cell.Get<T>() is not { } value || (orDefault && default(T) is not null && EqualityComparer<T>.Default.Equals(value, default));
}
