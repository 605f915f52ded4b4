using System.Buffers;
using System.Text.Encodings.Web;

namespace Binaron.Serializer.Engine;

/// <summary>
/// What a format implements in order to write. It is a <c>ref struct</c> that starts as <c>default</c>; state
/// that outlives <see cref="Pause"/> is kept in <see cref="CallContext.FormatState{T}"/>.
/// A method that returns false or <see cref="Form.Failed"/> has recorded a fault or deferred the rest of its
/// work, as an encoder does. The <c>Try</c> methods are the exception: false means that they did nothing.
/// </summary>
internal partial interface IWireWriter
{
    /// <summary>Whether objects are normally written without names.</summary>
    static abstract bool IsPositional { get; }

    /// <summary>Whether this is JSON: keys are names, bytes are Base64, and <see cref="WriteJson"/> works.</summary>
    static abstract bool IsText { get; }

    WriteContext Context { get; }

    /// <summary>The number of open containers.</summary>
    int Depth { get; }

    static abstract EncodedName EncodeName(string name, JavaScriptEncoder? encoder);

    /// <summary>A string as <see cref="TryWriteText"/> takes it.</summary>
    static abstract EncodedName EncodeText(string text, JavaScriptEncoder? encoder);

    static abstract Shape CreateShape(string[] names);

    /// <summary>Prepares the packing of structs that have <paramref name="size"/> bytes. Null if the format cannot pack them.</summary>
    static virtual RowFormat? CreateRows(RowStep[] steps, int size) => null;

    /// <summary>Starts a message.</summary>
    void Open(WriteContext context, IBufferWriter<byte> destination);

    /// <summary>Ends the message and commits it.</summary>
    void Close();

    /// <summary>Saves the state. With <paramref name="commitAll"/>, the destination gets every byte written so far.</summary>
    void Pause(bool commitAll);

    void Resume(WriteContext context, IBufferWriter<byte> destination);

    void WriteNull();

    /// <summary>Stands in for a member that is left out of a <see cref="Form.Positional"/> object.</summary>
    void WriteAbsent();

    /// <summary>
    /// The fast path for a value type, inlined into member bodies, where it folds to one case. It declines
    /// whatever is not a scalar, an enum or one of the <see cref="Vectors"/>, and may decline any scalar, which then goes to <see cref="WriteScalar"/>.
    /// </summary>
    bool TryWrite<T>(T value);

    bool WriteString(string value);

    /// <summary>The fast path of <see cref="WriteString"/>, for a string that is written often.</summary>
    bool TryWriteText(in EncodedName text);

    /// <summary>Copies one JSON value, in any layout, if that gives what writing each of its parts would. Only its syntax has been checked.</summary>
    bool TryWriteJson(scoped ReadOnlySpan<byte> value);

    bool WriteScalar(scoped in Scalar value, ScalarStyle style);

    /// <summary>Copies one complete JSON value, already laid out for this place. Text formats only.</summary>
    void WriteJson(scoped ReadOnlySpan<byte> value);

    /// <summary>
    /// The fast path of <see cref="BeginObject(Shape, Identifier)"/>, without an identifier or a reference. The
    /// form is <see cref="Form.Positional"/> if <see cref="IsPositional"/>, otherwise <see cref="Form.Named"/>.
    /// </summary>
    bool TryBeginObject(Shape shape);

    /// <summary>
    /// Writes some of the values whole, as objects of this shape, and returns how many. Each is nothing but one
    /// <see cref="float"/> or <see cref="double"/> for every name, of which there are at most 16.
    /// </summary>
    int TryWriteComponents<T, TComponent>(Shape shape, scoped ReadOnlySpan<T> values);

    /// <summary>Begins an object whose names are fixed by its type; null asks for <see cref="Form.Named"/>.</summary>
    Form BeginObject(Shape? shape, Identifier identifier);

    /// <summary>Begins an object whose names are data. Only a positional format looks at them.</summary>
    Form BeginObject(scoped ReadOnlySpan<string> names, Identifier identifier);

    /// <summary>Begins a map: <see cref="Form.Named"/> in a text format, otherwise <see cref="Form.Counted"/>.</summary>
    Form BeginMap(long count);

    void WriteName(in EncodedName name);

    bool WriteName(string name);

    /// <summary>Ends an object or a map.</summary>
    void EndObject(Form form);

    /// <summary>
    /// The fast path of <see cref="BeginSequence"/>, for elements that are neither bytes nor, unless <see cref="IsText"/>, a block.
    /// The form is <see cref="Form.Open"/> in a text format, otherwise <see cref="Form.Counted"/>.
    /// </summary>
    bool TryBeginSequence(int count);

    /// <summary>Begins a sequence of <paramref name="count"/> elements, or -1 if that is not known.</summary>
    Form BeginSequence(long count, in SequenceInfo info);

    /// <summary>Precedes each element, unless the form is <see cref="Form.Block"/>.</summary>
    void BeginElement(Form form);

    /// <summary>
    /// Writes elements of the announced kind and returns how many: at least one, and all of them unless
    /// <see cref="WriteContext.IsFull"/> turned true. Returns -1 after a fault.
    /// </summary>
    int WriteBlock<T>(scoped ReadOnlySpan<T> elements);

    void EndSequence(Form form);

    /// <summary>Marks the container that is begun next as number <paramref name="id"/>, counted from 1.</summary>
    bool MarkShared(int id);

    /// <summary>Says how the container that is begun next compares strings, after any <see cref="MarkShared"/>. Only a positional format keeps that.</summary>
    void MarkComparer(StringRule rule);

    void WriteReference(int id);
}
