using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>The framework types that the library treats by name.</summary>
internal static class Known
{
    public const string Stj = "System.Text.Json.Serialization.";
    public const string DataContract = "System.Runtime.Serialization.";
    public const string JsonNet = "Newtonsoft.Json.";
    public const string Surrogate = "Binaron.Serializer.SurrogateAttribute";
    public const string Converter = Stj + "JsonConverterAttribute";

    public static bool IsScalar(ITypeSymbol type) =>
        type.SpecialType is (>= SpecialType.System_Boolean and <= SpecialType.System_String) or SpecialType.System_DateTime
        || type.FullName() is "System.Int128" or "System.UInt128" or "System.Half" or "System.Numerics.BigInteger"
            or "System.TimeSpan" or "System.DateOnly" or "System.TimeOnly" or "System.DateTimeOffset" or "System.Guid";

    /// <summary>Whether it is another type whose binding needs no instantiation.</summary>
    public static bool IsBuiltIn(INamedTypeSymbol type) =>
        type.FullName() is "System.Object" or "System.IntPtr" or "System.UIntPtr"
            or "System.Uri" or "System.Version" or "System.Index" or "System.Range" or "System.TimeZoneInfo" or "System.Text.Rune" or "System.Text.StringBuilder"
            or "System.Globalization.CultureInfo" or "System.Net.IPAddress" or "System.Net.IPEndPoint" or "System.Net.IPNetwork"
            or "System.Numerics.Complex" or "System.Numerics.Vector2" or "System.Numerics.Vector3" or "System.Numerics.Vector4"
            or "System.Numerics.Quaternion" or "System.Numerics.Matrix3x2" or "System.Numerics.Matrix4x4"
            or "System.Dynamic.ExpandoObject" or "System.Text.Json.JsonElement" or "System.Text.Json.JsonDocument"
        || type.ContainingNamespace.ToDisplayString() == "System.Text.Json.Nodes";

    public static string? WhyNotData(INamedTypeSymbol type) =>
        type.Has("System.Runtime.CompilerServices.InlineArrayAttribute")
            ? "is an inline array, whose elements are not members"
            : type.Levels().Select(level => WhyNotData(level.FullName())).FirstOrDefault(reason => reason is not null);

    private static string? WhyNotData(string name) => name switch
    {
        "System.Delegate" or "System.Linq.Expressions.Expression" => "is code, not data",
        "System.Reflection.MemberInfo" or "System.Reflection.Assembly" or "System.Reflection.Module" or "System.Reflection.ParameterInfo" =>
            "describes code, and a message never loads any",
        "System.IO.Stream" or "System.IO.TextReader" or "System.IO.TextWriter" => "is a source or destination of data",
        "System.Threading.Tasks.Task" or "System.Threading.Tasks.ValueTask" or "System.Threading.Tasks.ValueTask`1" => "is work in progress",
        "System.Threading.CancellationToken" or "System.Threading.CancellationTokenSource" or "System.Threading.Thread" or "System.Threading.WaitHandle"
            or "System.Runtime.InteropServices.SafeHandle" or "System.Runtime.InteropServices.CriticalHandle" or "System.Runtime.InteropServices.GCHandle"
            or "System.RuntimeTypeHandle" or "System.RuntimeMethodHandle" or "System.RuntimeFieldHandle" => "means nothing outside its process",
        "System.Exception" or "System.Lazy`1" or "System.Random" or "System.Text.RegularExpressions.Regex" or "System.Text.Encoding" => "keeps its state private",
        "System.Collections.Specialized.StringDictionary" => "is a map that implements no dictionary interface",
        _ => null,
    };
}
