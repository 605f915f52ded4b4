using System.Text.Encodings.Web;

namespace Binaron.Serializer.Engine;

// What a format does to keep identified, shared and sparse objects on their fast paths. All of it may decline.

/// <summary>An identifier with its spelling in one format, which is empty if the format has no fast way to write it.</summary>
internal sealed class EncodedIdentifier(Identifier identifier, EncodedName bytes)
{
    public readonly EncodedName Bytes = bytes;

    public Identifier Identifier { get; } = identifier;

    public string Name => Identifier.Name;

    public static EncodedIdentifier Of<TWriter>(Identifier identifier, JavaScriptEncoder? encoder)
        where TWriter : struct, IWireWriter, allows ref struct => new(identifier, TWriter.EncodeIdentifier(identifier, encoder));
}

internal partial interface IWireWriter
{
    /// <summary>The <see cref="EncodedIdentifier.Bytes"/> of an identifier that is a scalar.</summary>
    static abstract EncodedName EncodeIdentifier(Identifier identifier, JavaScriptEncoder? encoder);

    /// <summary>As <see cref="TryBeginObject(Shape)"/>, with an identifier.</summary>
    bool TryBeginObject(Shape shape, in EncodedName identifier);

    /// <summary>As <see cref="WriteAbsent"/> or <see cref="WriteNull()"/>. Positional formats only.</summary>
    void WriteNull(bool isAbsent);

    /// <summary>Positional formats only.</summary>
    Spot Spot();

    /// <summary>As <see cref="TryWrite{T}(T)"/>, at a spot, which moves on too. Positional formats only.</summary>
    bool TryWrite<T>(T value, scoped ref Spot spot);
}

internal partial interface IWireReader
{
    /// <summary>
    /// The bytes that spell the identifier of the object that comes next, if it stands first and is at hand. Equal bytes are
    /// equal identifiers. <paramref name="name"/> is that of its member in a text format. An empty span declines.
    /// </summary>
    ReadOnlySpan<byte> PeekIdentifier(scoped in EncodedName name, out int length);

    /// <summary>
    /// Consumes the identifier for which <see cref="PeekIdentifier"/> gave this length. The object is still to be begun, in a
    /// text format by <see cref="TryBeginObject"/>, which has to be the next call and cannot fail.
    /// </summary>
    void PassIdentifier(int length);

    /// <summary>As <see cref="TryBeginObject"/>, also for an object that is shared. Returns its <see cref="Container.Id"/>, or -1 to decline.</summary>
    int TryBeginShared(Shape shape);

    /// <summary>Consumes the mark of an absent member if that is at hand.</summary>
    bool TryReadAbsent();

    /// <summary>Positional formats only.</summary>
    Spot Spot();

    /// <summary>As <see cref="TryRead{T}(out T)"/>, at a spot, which moves on too. Positional formats only.</summary>
    bool TryRead<T>(out T value, scoped ref Spot spot);

    /// <summary>The shape of the object that has been peeked, or null if it has none.</summary>
    Shape? PeekShape();

    /// <summary>Looks at a member of the peeked object, which has a shape and no identifier. Returns the bytes that it passed, and no value unless a scalar is at hand.</summary>
    int PeekMember(int index, out Scalar value);
}
