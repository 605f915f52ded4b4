using System.Globalization;
using System.Numerics;
using System.Text;

namespace Binaron.Serializer.Engine;

/// <summary>Scalars as text.</summary>
internal static class ScalarText
{
    private const string DateAndTime = "yyyy'-'MM'-'dd'T'HH':'mm':'ss.FFFFFFFK";

    /// <summary>Formatting a huge integer is slow, and a message would show only its start.</summary>
    private const int MostDescribedBits = 1024;

    private static readonly object True = true;
    private static readonly object False = false;

    /// <summary>What was found, for an error message.</summary>
    public static string Describe(scoped in Scalar scalar) => scalar.Kind switch
    {
        ScalarKind.None => "null",
        ScalarKind.String => $"the string {Faults.Quote(scalar.Chars)}",
        ScalarKind.Number => $"the number {Faults.Quote(ToText(scalar))}",
        ScalarKind.BigInteger when scalar.BigInteger.GetBitLength() > MostDescribedBits => $"a BigInteger of {scalar.BigInteger.GetBitLength()} bits",
        _ => $"the {scalar.Kind} {Faults.Quote(ToText(scalar))}",
    };

    /// <summary>The invariant text that reads back as the same value: what System.Text.Json writes for a dictionary key.</summary>
    public static string ToText(scoped in Scalar scalar) => scalar.Kind switch
    {
        ScalarKind.String => scalar.Text,
        ScalarKind.Number => Encoding.ASCII.GetString(scalar.Digits),
        ScalarKind.Int32 => scalar.As<int>().ToString(CultureInfo.InvariantCulture),
        ScalarKind.Int64 => scalar.As<long>().ToString(CultureInfo.InvariantCulture),
        ScalarKind.DateTime when LocalTime.AsSent(scalar) is { } sent => sent.ToString(DateAndTime, CultureInfo.InvariantCulture),
        ScalarKind.DateTime => scalar.As<DateTime>().ToString(DateAndTime, CultureInfo.InvariantCulture),
        ScalarKind.DateTimeOffset => scalar.As<DateTimeOffset>().ToString(DateAndTime, CultureInfo.InvariantCulture),
        ScalarKind.DateOnly => scalar.As<DateOnly>().ToString("O", CultureInfo.InvariantCulture),
        ScalarKind.TimeOnly => scalar.As<TimeOnly>().ToTimeSpan().ToString(),
        _ => Convert.ToString(Box(scalar), CultureInfo.InvariantCulture)!,
    };

    /// <summary>The value as the type that its kind names. A <see cref="ScalarKind.Number"/> names none, and gives null.</summary>
    public static object? Box(scoped in Scalar scalar) => scalar.Kind switch
    {
        ScalarKind.Boolean => scalar.As<bool>() ? True : False,
        ScalarKind.Char => scalar.As<char>(),
        ScalarKind.SByte => scalar.As<sbyte>(),
        ScalarKind.Byte => scalar.As<byte>(),
        ScalarKind.Int16 => scalar.As<short>(),
        ScalarKind.UInt16 => scalar.As<ushort>(),
        ScalarKind.Int32 => scalar.As<int>(),
        ScalarKind.UInt32 => scalar.As<uint>(),
        ScalarKind.Int64 => scalar.As<long>(),
        ScalarKind.UInt64 => scalar.As<ulong>(),
        ScalarKind.Int128 => scalar.As<Int128>(),
        ScalarKind.UInt128 => scalar.As<UInt128>(),
        ScalarKind.Half => scalar.As<Half>(),
        ScalarKind.Single => scalar.As<float>(),
        ScalarKind.Double => scalar.As<double>(),
        ScalarKind.Decimal => scalar.As<decimal>(),
        ScalarKind.DateTime => scalar.As<DateTime>(),
        ScalarKind.TimeSpan => scalar.As<TimeSpan>(),
        ScalarKind.DateOnly => scalar.As<DateOnly>(),
        ScalarKind.TimeOnly => scalar.As<TimeOnly>(),
        ScalarKind.Guid => scalar.As<Guid>(),
        ScalarKind.DateTimeOffset => scalar.As<DateTimeOffset>(),
        ScalarKind.BigInteger => scalar.As<BigInteger>(),
        ScalarKind.String => scalar.Text,
        _ => null,
    };
}
