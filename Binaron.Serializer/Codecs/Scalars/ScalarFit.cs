using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Best fit: converts a scalar that was read to the type that is wanted.</summary>
internal static class ScalarFit
{
    /// <summary>Converts to a scalar or enum type. False means that it does not fit; no fault is recorded.</summary>
    public static bool TryConvert<T>(scoped in Scalar scalar, DeserializerOptions options, out T value) => throw new NotImplementedException();

    /// <summary>As <see cref="TryConvert{T}"/>, boxed.</summary>
    public static bool TryConvert(scoped in Scalar scalar, Type type, DeserializerOptions options, out object? value) => throw new NotImplementedException();

    /// <summary>The value of an untyped read. False means a number that no type holds; no fault is recorded.</summary>
    public static bool TryBox(scoped in Scalar scalar, DeserializerOptions options, out object? value) => throw new NotImplementedException();
}
