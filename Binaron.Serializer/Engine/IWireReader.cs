using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>
/// What a format implements in order to read. It is a <c>ref struct</c> that starts as <c>default</c>; state
/// that outlives <see cref="Pause"/> is kept in <see cref="CallContext.FormatState{T}"/>.
/// A method that returns false or <c>Stop</c> has recorded a fault or is waiting for input, and can then be
/// called again. Running out of final input is a fault. The <c>Try</c> methods are fast paths: they look only
/// at bytes that are at hand, may decline anything, and never record a fault or consume a token when they do.
/// </summary>
internal partial interface IWireReader
{
    /// <summary>Whether objects normally come with a <see cref="Container.Shape"/>.</summary>
    static abstract bool IsPositional { get; }

    /// <summary>Whether this is JSON: numbers are <see cref="ScalarKind.Number"/>, and <see cref="ReadJson"/> works.</summary>
    static abstract bool IsText { get; }

    ReadContext Context { get; }

    /// <summary>Bytes from the start of the message to the next token.</summary>
    long Offset { get; }

    /// <summary>False if the next thing is certainly not the mark of an absent member.</summary>
    bool MayBeAbsent { get; }

    /// <summary>True if neither <see cref="TryReadNull"/> nor <see cref="ReadAbsent"/> need be tried. False says nothing.</summary>
    bool HasValue { get; }

    static abstract EncodedName EncodeName(string name);

    static abstract Shape CreateShape(string[] names);

    /// <summary>A decoder for the object that comes next, if this format spells a <typeparamref name="T"/> as one where others have a scalar.</summary>
    static virtual Decoder<TReader, T>? FromObject<TReader, T>()
        where TReader : struct, IWireReader, allows ref struct => null;

    /// <inheritdoc cref="IWireWriter.CreateRows"/>
    static virtual RowFormat? CreateRows(RowStep[] steps, int size) => null;

    /// <summary>The comparer of the container that has just begun, which <see cref="Traits.HasComparer"/>.</summary>
    static virtual StringRule ComparerOf(ReadContext context) => default;

    /// <summary>
    /// Whether the sequence that has just begun, which <see cref="Traits.IsPacked"/>, has exactly these rows.
    /// <see cref="ReadBlock"/> then copies them. Otherwise they are read as objects.
    /// </summary>
    static virtual bool TryUseRows(ReadContext context, RowFormat rows) => false;

    /// <summary>Attaches to a message that is wholly in memory.</summary>
    void Open(ReadContext context, ReadOnlySpan<byte> input);

    /// <summary>Attaches to a stream, whose first bytes may be in the window already.</summary>
    void Open(ReadContext context, InputSource source);

    void Pause();

    void Resume(ReadContext context, InputSource source);

    /// <summary>Reads what precedes the root value.</summary>
    bool BeginMessage();

    /// <summary>
    /// Checks what follows the root value. A binary format leaves a stream just past the message; surplus bytes
    /// in memory are a fault unless <see cref="ReadContext.AllowsSurplus"/>.
    /// </summary>
    bool EndMessage();

    /// <summary>Moves to the next top-level value of JSON Lines. Text formats only.</summary>
    Step NextRoot();

    /// <summary>The one-based line and column of a recent offset, in a text format.</summary>
    (long Line, long Column)? Locate(long offset);

    /// <summary>
    /// The fast path for a value type, inlined into member bodies, where it folds to one case. It declines
    /// whatever is not a scalar, an enum or one of the <see cref="Vectors"/>. An enum is read as its underlying integer.
    /// </summary>
    bool TryRead<T>(out T value);

    /// <summary>Returns null to decline, also for a null token.</summary>
    string? TryReadString();

    /// <summary>The characters of the string that comes next, if they are fewer than <paramref name="longest"/> and at hand as one byte each. An empty span declines.</summary>
    ReadOnlySpan<byte> PeekText(int longest);

    /// <summary>Consumes the string of which <see cref="PeekText"/> gave <paramref name="length"/> bytes.</summary>
    void SkipText(int length);

    bool TryReadNull();

    /// <summary>
    /// Begins an object that has no identifier and is not shared. A positional format does so only if it has
    /// exactly this shape; any other ignores the shape, and the container is then <c>{ Kind = Object, Count = -1 }</c>.
    /// </summary>
    bool TryBeginObject(Shape shape);

    /// <summary>
    /// Begins a sequence that is neither shared nor raw, and declares so few elements that room for them may be allocated
    /// without asking. Returns their number, or -1 to decline. The container is <c>{ Kind = Sequence, Count }</c>,
    /// its elements follow each other directly, and <see cref="TryEndObject"/> may close it.
    /// </summary>
    int TryBeginShortSequence();

    /// <summary>Reads a whole raw array of this kind that is short, at hand and legal, and gives its bytes. An empty span declines.</summary>
    ReadOnlySpan<byte> TryReadShortBlock(ScalarKind kind);

    /// <summary>
    /// The reverse of <see cref="IWireWriter.TryWriteComponents"/>. The caller counts the values in any <see cref="Container.Index"/>.
    /// The one after those that were read may have been overwritten.
    /// </summary>
    int TryReadComponents<T, TComponent>(Shape shape, scoped Span<T> values);

    /// <summary>Moves to the next member's value if it has this name. The caller counts it in <see cref="Container.Index"/>.</summary>
    bool TryReadName(in EncodedName name, bool isFirst);

    /// <summary>The fast path of <see cref="NextName"/> in a text format, for a name that is wanted as a string. Returns null to decline.</summary>
    string? TryReadKey(scoped ref Container container);

    /// <summary>
    /// Closes an object. After the last value of a positional object this always succeeds; a named object may
    /// have to be closed by <see cref="NextName"/>.
    /// </summary>
    bool TryEndObject();

    /// <summary>Says what comes next without consuming it. The methods below follow a peek of their kind.</summary>
    TokenKind Peek();

    /// <summary>Consumes a scalar, or a null, which gives <see cref="ScalarKind.None"/>.</summary>
    bool ReadScalar(out Scalar value);

    /// <summary>Consumes and checks a scalar, null or reference, without building it.</summary>
    bool SkipScalar();

    /// <summary>Consumes a reference and gives the <see cref="Container.Id"/> that it names.</summary>
    bool ReadReference(out int id);

    /// <summary>
    /// Gives the identifier of the object that comes next, or <see cref="ScalarKind.None"/>. The object is still
    /// to be begun. A text format looks ahead for the member <paramref name="name"/> and leaves it in place.
    /// </summary>
    bool ReadIdentifier(string name, out Scalar identifier);

    /// <summary>Consumes the whole next value, checked, and gives its text. Needs no peek. Text formats only.</summary>
    bool ReadJson(out ReadOnlySpan<byte> value);

    /// <summary>Begins the object, sequence or map that comes next, dropping any identifier, and checks the depth.</summary>
    bool Begin(out Container container);

    /// <summary>Moves to a sequence's next element, or to a map's next key, after which its value follows.</summary>
    Step Next(scoped ref Container container);

    /// <summary>Moves to the value of the next member that is not absent, or of a map's next entry, whose key must be a scalar.</summary>
    Step NextName(scoped ref Container container, out Scalar name);

    /// <summary>Consumes the mark of an absent member (<see cref="Step.End"/>), or finds a value (<see cref="Step.Item"/>).</summary>
    Step ReadAbsent();

    /// <summary>
    /// Copies and validates the next elements of a <see cref="Container.Block"/>, no more than it has left, and
    /// returns how many: 0 means stop. <see cref="Next"/> still ends the container, and can read the elements singly instead.
    /// </summary>
    int ReadBlock<T>(scoped ref Container container, scoped Span<T> elements);

    /// <summary>
    /// Whether room for all of a container's <see cref="Container.Count"/> items may be allocated at once,
    /// because bytes that no other container has claimed are known to be there.
    /// </summary>
    bool CanAllocate(in Container container);
}
