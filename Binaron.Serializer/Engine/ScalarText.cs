using System.Text;

namespace Binaron.Serializer.Engine;

/// <summary>Scalars as text.</summary>
internal static class ScalarText
{
    /// <summary>What was found, for an error message.</summary>
    public static string Describe(scoped in Scalar scalar) => scalar.Kind switch
    {
        ScalarKind.None => "null",
        ScalarKind.String => $"the string {Faults.Quote(scalar.Chars)}",
        ScalarKind.Number => $"the number {Faults.Quote(Encoding.ASCII.GetString(scalar.Digits))}",
        _ => $"a value of type {scalar.Kind}",
    };
}
