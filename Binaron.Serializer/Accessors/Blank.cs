using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

internal static class Blank
{
    /// <summary>An object whose fields are all zero, for a contract that has no constructor.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [UnconditionalSuppressMessage("Trimming", "IL2087", Justification = Trimming.ModelsAreKept)]
    public static T Of<T>() => typeof(T).IsValueType ? default! : (T)RuntimeHelpers.GetUninitializedObject(typeof(T));
}
