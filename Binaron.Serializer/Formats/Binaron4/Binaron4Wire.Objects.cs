using System.Diagnostics.CodeAnalysis;
using System.Text.Encodings.Web;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

// Version 4 has no fast path for an identifier, and neither shapes nor references.

internal ref partial struct Binaron4WireWriter
{
    public static EncodedName EncodeIdentifier(Identifier identifier, JavaScriptEncoder? encoder) => default;

    public readonly bool TryBeginObject(Shape shape, in EncodedName identifier) => false;

    [ExcludeFromCodeCoverage]
    public readonly void WriteNull(bool isAbsent) => throw new NotSupportedException();

    [ExcludeFromCodeCoverage]
    public readonly Spot Spot() => throw new NotSupportedException();

    [ExcludeFromCodeCoverage]
    public readonly bool TryWrite<T>(T value, scoped ref Spot spot) => throw new NotSupportedException();
}

internal ref partial struct Binaron4WireReader
{
    public readonly ReadOnlySpan<byte> PeekIdentifier(scoped in EncodedName name, out int length)
    {
        length = 0;
        return default;
    }

    [ExcludeFromCodeCoverage]
    public readonly void PassIdentifier(int length) => throw new NotSupportedException();

    public int TryBeginShared(Shape shape) => TryBeginObject(shape) ? 0 : -1;

    [ExcludeFromCodeCoverage]
    public readonly bool TryReadAbsent() => false;

    [ExcludeFromCodeCoverage]
    public readonly Spot Spot() => throw new NotSupportedException();

    [ExcludeFromCodeCoverage]
    public readonly bool TryRead<T>(out T value, scoped ref Spot spot) => throw new NotSupportedException();

    [ExcludeFromCodeCoverage]
    public readonly Shape? PeekShape() => null;

    public readonly int PeekMember(int index, out Scalar value) => throw new NotSupportedException();
}
