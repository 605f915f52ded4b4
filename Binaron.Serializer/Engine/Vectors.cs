using System.Numerics;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>The small vectors of floats. Under their own names, a positional format takes them on its fast paths, as it does scalars.</summary>
internal static class Vectors
{
    public static bool Has(Type type) => type == typeof(Vector2) || type == typeof(Vector3) || type == typeof(Vector4) || type == typeof(Quaternion);

    /// <summary>It folds to a constant.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Has<T>() => typeof(T) == typeof(Vector2) || typeof(T) == typeof(Vector3) || typeof(T) == typeof(Vector4) || typeof(T) == typeof(Quaternion);

    public static string[] NamesOf<T>() => new[] { "X", "Y", "Z", "W" }[..(Unsafe.SizeOf<T>() / sizeof(float))];
}
