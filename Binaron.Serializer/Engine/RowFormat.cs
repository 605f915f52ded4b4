namespace Binaron.Serializer.Engine;

/// <summary>One step through a struct, in the order of writing: an object begins, or one of its scalars follows.</summary>
/// <param name="Shape">The names of the object that begins; null for a scalar.</param>
/// <param name="Kind">The scalar's kind.</param>
/// <param name="Offset">Where the scalar lies in the memory of the outermost struct.</param>
internal readonly record struct RowStep(Shape? Shape, ScalarKind Kind, int Offset = 0);

/// <summary>What a format has prepared in order to copy structs of one type to and from packed rows.</summary>
internal abstract class RowFormat
{
    /// <summary>How deep the objects in a row may nest, the row included.</summary>
    public const int Deepest = 4;

    /// <summary>The bytes of one row.</summary>
    public abstract int Width { get; }

    /// <summary>Whether rows can hold these structs. A local time has no room for its offset in one.</summary>
    /// <param name="first">The memory of the first struct.</param>
    /// <param name="count">The number of structs.</param>
    public abstract bool Holds(ref byte first, int count);
}
