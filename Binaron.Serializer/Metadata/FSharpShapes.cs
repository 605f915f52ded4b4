namespace Binaron.Serializer.Metadata;

/// <summary>Reads the marks that the F# compiler leaves on its types, without a reference to FSharp.Core.</summary>
internal static class FSharpShapes
{
    private const int KindMask = 31;
    private const int Union = 1;
    private const int Record = 2;
    private const int Field = 4;

    /// <summary>Whether the flags of a <c>CompilationMappingAttribute</c> are those of a union, a record or a field.</summary>
    public static bool IsData(object? flags) => flags is int bits && (bits & KindMask) is Union or Record or Field;
}
