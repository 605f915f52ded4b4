using System.Numerics;

namespace Binaron.Serializer;

/// <summary>The default of every limit.</summary>
internal static class Limits
{
    public const int Depth = 512;
    public const int ValueSize = 1_000_000_000;
    public const int Digits = 10_000;
    public const int Shapes = 4096;
    public const int Expansion = 256;
    public const long ExpansionAllowance = 64 << 20;

    public static T Positive<T>(T value)
        where T : INumberBase<T>
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(value);
        return value;
    }

    public static long NotNegative(long value)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(value);
        return value;
    }

    public static T Defined<T>(T value)
        where T : struct, Enum =>
        Enum.IsDefined(value) ? value : throw new ArgumentOutOfRangeException(nameof(value), value, $"It is not a {typeof(T).Name}.");
}
