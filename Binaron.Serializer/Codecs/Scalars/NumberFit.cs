using System.Globalization;
using System.Numerics;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Converts between numeric kinds. A result of <see cref="ScalarKind.None"/> means that the number does not fit.</summary>
internal static class NumberFit
{
    /// <summary>Room for the shortest text of any fractional type.</summary>
    private const int LongestText = 40;

    public static bool IsNumeric(ScalarKind kind) => kind is (>= ScalarKind.SByte and <= ScalarKind.Decimal) or ScalarKind.BigInteger or ScalarKind.Number;

    public static bool IsFractional(ScalarKind kind) => kind is >= ScalarKind.Half and <= ScalarKind.Decimal;

    public static Scalar Convert(scoped in Scalar number, ScalarKind target, int maxDigits) => number.Kind switch
    {
        _ when !IsNumeric(target) => default,
        ScalarKind.SByte => FromInteger<Int128>(number.As<sbyte>(), target),
        ScalarKind.Byte => FromInteger<Int128>(number.As<byte>(), target),
        ScalarKind.Int16 => FromInteger<Int128>(number.As<short>(), target),
        ScalarKind.UInt16 => FromInteger<Int128>(number.As<ushort>(), target),
        ScalarKind.Int32 => FromInteger<Int128>(number.As<int>(), target),
        ScalarKind.UInt32 => FromInteger<Int128>(number.As<uint>(), target),
        ScalarKind.Int64 => FromInteger<Int128>(number.As<long>(), target),
        ScalarKind.UInt64 => FromInteger<Int128>(number.As<ulong>(), target),
        ScalarKind.Int128 => FromInteger<BigInteger>(number.As<Int128>(), target),
        ScalarKind.UInt128 => FromInteger<BigInteger>(number.As<UInt128>(), target),
        ScalarKind.BigInteger => FromInteger(number.BigInteger, target),
        ScalarKind.Half => FromFractional(number.As<Half>(), target),
        ScalarKind.Single => FromFractional(number.As<float>(), target),
        ScalarKind.Double => FromFractional(number.As<double>(), target),
        ScalarKind.Decimal => FromFractional(number.As<decimal>(), target),
        ScalarKind.Number => NumberText.Parse(number.Digits, target, maxDigits),
        _ => default,
    };

    /// <summary>
    /// Converts exactly. The value must lie well inside the range of <typeparamref name="T"/>, so that a conversion
    /// which saturates cannot come back to it: <see cref="Int128"/> serves for 64 bits, <see cref="BigInteger"/> for the rest.
    /// </summary>
    public static Scalar FromInteger<T>(T value, ScalarKind target)
        where T : IBinaryInteger<T> => target switch
        {
            ScalarKind.SByte => Exact<T, sbyte>(value, target),
            ScalarKind.Byte => Exact<T, byte>(value, target),
            ScalarKind.Int16 => Exact<T, short>(value, target),
            ScalarKind.UInt16 => Exact<T, ushort>(value, target),
            ScalarKind.Int32 => Exact<T, int>(value, target),
            ScalarKind.UInt32 => Exact<T, uint>(value, target),
            ScalarKind.Int64 => Exact<T, long>(value, target),
            ScalarKind.UInt64 => Exact<T, ulong>(value, target),
            ScalarKind.Int128 => Exact<T, Int128>(value, target),
            ScalarKind.UInt128 => Exact<T, UInt128>(value, target),
            ScalarKind.Half => Exact<T, Half>(value, target),
            ScalarKind.Single => Exact<T, float>(value, target),
            ScalarKind.Double => Exact<T, double>(value, target),
            ScalarKind.Decimal => Exact<T, decimal>(value, target),
            _ => Exact<T, BigInteger>(value, target),
        };

    /// <summary>Converts a value that the binary floating-point target holds, such as a narrower one or a non-finite one.</summary>
    public static Scalar FromDouble(double value, ScalarKind target) => target switch
    {
        ScalarKind.Half => Scalar.From(target, (Half)value),
        ScalarKind.Single => Scalar.From(target, (float)value),
        ScalarKind.Double => Scalar.From(target, value),
        _ => default,
    };

    private static Scalar Exact<TFrom, TTo>(TFrom value, ScalarKind target)
        where TFrom : INumberBase<TFrom>
        where TTo : INumberBase<TTo>
    {
        TTo converted = TTo.CreateSaturating(value);
        return TTo.IsFinite(converted) && TFrom.CreateSaturating(converted) == value ? Scalar.From(target, converted) : default;
    }

    private static Scalar FromFractional<T>(T value, ScalarKind target)
        where T : IFloatingPoint<T>
    {
        if (!IsFractional(target))
        {
            return T.IsInteger(value) ? FromInteger(BigInteger.CreateChecked(value), target) : default;
        }

        bool widens = typeof(T) == typeof(Half) ? target != ScalarKind.Decimal : typeof(T) == typeof(float) && target == ScalarKind.Double;
        if (widens || !T.IsFinite(value))
        {
            return FromDouble(double.CreateChecked(value), target);
        }

        Span<byte> text = stackalloc byte[LongestText];
        value.TryFormat(text, out int length, default, CultureInfo.InvariantCulture);
        return NumberText.Round(text[..length], target);
    }
}
