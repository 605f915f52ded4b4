using System.Globalization;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Best fit: converts a scalar that was read to the type that is wanted.</summary>
internal static class ScalarFit
{
    /// <summary>Converts to a scalar or enum type. False means that it does not fit; no fault is recorded.</summary>
    public static bool TryConvert<T>(scoped in Scalar scalar, BinaronSerializer options, out T value)
    {
        Scalar fitted = Fit(scalar, Target<T>.Kind, Target<T>.Enum, options);
        value = fitted.Kind == ScalarKind.None ? default! : fitted.As<T>();
        return fitted.Kind != ScalarKind.None;
    }

    /// <summary>As <see cref="TryConvert{T}"/>, boxed.</summary>
    public static bool TryConvert(scoped in Scalar scalar, Type type, BinaronSerializer options, out object? value)
    {
        value = ScalarText.Box(Fit(scalar, ScalarKinds.Of(type), type.IsEnum ? type : null, options));
        value = value is not null && type.IsEnum ? Enum.ToObject(type, value) : value;
        return value is not null;
    }

    /// <summary>The value of an untyped read. False means a number that no type holds; no fault is recorded.</summary>
    public static bool TryBox(scoped in Scalar scalar, BinaronSerializer options, out object? value)
    {
        value = scalar.Kind switch
        {
            ScalarKind.Number => NumberText.Box(scalar.Digits, options.MaxDigits),
            ScalarKind.DateTime => InZone(scalar.As<DateTime>(), options),
            _ => ScalarText.Box(scalar),
        };
        return value is not null || scalar.Kind == ScalarKind.None;
    }

    /// <summary>The message for a scalar that does not fit a type.</summary>
    public static string Explain(scoped in Scalar scalar, Type type, BinaronSerializer options)
    {
        string message = Faults.Mismatch(Faults.Name(type), ScalarText.Describe(scalar));
        ScalarKind target = ScalarKinds.Of(type);
        string? advice = (scalar.Kind, target) switch
        {
            (ScalarKind.String, _) when type.IsEnum => "The enum has no such name.",
            (ScalarKind.String, _) when NumberFit.IsNumeric(target) && scalar.Chars.Length > options.MaxDigits => Faults.TooManyDigits(options.MaxDigits).Text,
            (ScalarKind.String, _) when NumberFit.IsNumeric(target) && scalar.Chars.Contains(',') => "A number has a decimal point and no commas, as in 1234.5.",
            (ScalarKind.String, ScalarKind.DateTime or ScalarKind.DateTimeOffset) => "The form is ISO 8601, as in 2030-12-31T23:59:00Z.",
            (ScalarKind.String, ScalarKind.DateOnly) => "The form is ISO 8601, as in 2030-12-31.",
            (ScalarKind.String, ScalarKind.TimeOnly or ScalarKind.TimeSpan) => "The form is 23:59:00.",
            (ScalarKind.DateTime, ScalarKind.DateTimeOffset) when scalar.As<DateTime>().Kind == DateTimeKind.Unspecified =>
                "Its Kind is Unspecified, so it names no instant. Read it as a DateTime, or write it as a UTC or local time.",
            (ScalarKind.BigInteger, ScalarKind.String) => Faults.TooManyDigits(options.MaxDigits).Text,
            _ when NumberFit.IsNumeric(scalar.Kind) && NumberFit.IsNumeric(target) => "The type cannot hold that value.",
            _ => null,
        };
        return advice is null ? message : $"{message} {advice}";
    }

    /// <summary>Gives a scalar of the target kind, or <see cref="ScalarKind.None"/>. Not generic, so that it is compiled once.</summary>
    private static Scalar Fit(scoped in Scalar scalar, ScalarKind target, Type? enumType, BinaronSerializer options)
    {
        if (scalar.Kind == ScalarKind.None)
        {
            return default;
        }

        if (target == ScalarKind.String)
        {
            return Format(scalar, options) is { } text ? Scalar.FromString(text) : default;
        }

        Scalar fitted = (scalar.Kind, target) switch
        {
            _ when scalar.Kind == target => scalar,
            (ScalarKind.String, _) => Parse(scalar.Chars, target, enumType, options),
            (ScalarKind.DateTime, ScalarKind.DateTimeOffset) => WithOffset(scalar),
            (ScalarKind.DateTimeOffset, ScalarKind.DateTime) when scalar.As<DateTimeOffset>() is var moment => DateText.AtOffset(moment.DateTime, moment.Offset, target),

            // JSON does not tell whole numbers from others, so under its contract they are rounded alike.
            _ when options.FollowsJsonContract && NumberFit.IsFractional(target) && scalar.Kind is ScalarKind.Int32 or ScalarKind.Int64 =>
                NumberFit.Convert(NumberFit.Convert(scalar, ScalarKind.Decimal, options.MaxDigits), target, options.MaxDigits),
            _ => NumberFit.Convert(scalar, target, options.MaxDigits),
        };
        return fitted.Kind == ScalarKind.DateTime ? Scalar.From(target, InZone(fitted.As<DateTime>(), options)) : fitted;
    }

    /// <summary>A time of no kind is no instant, so it does not fit.</summary>
    private static Scalar WithOffset(scoped in Scalar scalar)
    {
        DateTime time = scalar.As<DateTime>();
        return time.Kind switch
        {
            DateTimeKind.Unspecified => default,
            DateTimeKind.Utc => Scalar.From(ScalarKind.DateTimeOffset, new DateTimeOffset(time)),
            _ when LocalTime.AsSent(scalar) is { } sent => Scalar.From(ScalarKind.DateTimeOffset, sent),
            _ => DateText.AtOffset(new DateTime(time.Ticks), TimeSpan.FromMinutes(LocalTime.OffsetOf(time)), ScalarKind.DateTimeOffset),
        };
    }

    private static Scalar Parse(scoped ReadOnlySpan<char> text, ScalarKind target, Type? enumType, BinaronSerializer options) => target switch
    {
        _ when enumType is not null && EnumNames.Of(enumType).TryParse(text, out ulong bits) => Scalar.From(target, bits),
        ScalarKind.Boolean when bool.TryParse(text, out bool flag) => Scalar.From(target, flag),
        ScalarKind.Char when text is [char only] => Scalar.From(target, only),
        ScalarKind.Guid when Guid.TryParse(text, out Guid guid) => Scalar.From(target, guid),
        ScalarKind.DateTime or ScalarKind.DateTimeOffset or ScalarKind.DateOnly => DateText.ParseDate(text, target),
        ScalarKind.TimeSpan or ScalarKind.TimeOnly => DateText.ParseTime(text, target),
        _ when NumberFit.IsNumeric(target) => NumberText.ParseQuoted(text, target, options.MaxDigits),
        _ => default,
    };

    /// <summary>The invariant culture gives the text that reads back as the same value; any other gives its own general format.</summary>
    private static string? Format(scoped in Scalar scalar, BinaronSerializer options)
    {
        IFormatProvider? culture = options.CultureInfo;
        return scalar.Kind switch
        {
            ScalarKind.String => scalar.Text,
            ScalarKind.BigInteger when (scalar.BigInteger.GetBitLength() - 1) * Math.Log10(2) > options.MaxDigits => null,
            _ when culture is null or CultureInfo { Name: "", IsReadOnly: true } => ScalarText.ToText(scalar),
            ScalarKind.Number => ScalarText.ToText(scalar).Replace(".", NumberFormatInfo.GetInstance(culture).NumberDecimalSeparator, StringComparison.Ordinal),
            _ => Convert.ToString(ScalarText.Box(scalar), culture),
        };
    }

    private static DateTime InZone(DateTime value, BinaronSerializer options) =>
        options.TimeZoneInfo is { } zone && value.Kind == DateTimeKind.Utc ? TimeZoneInfo.ConvertTimeFromUtc(value, zone) : value;

    private static class Target<T>
    {
        public static readonly ScalarKind Kind = ScalarKinds.Of(typeof(T));
        public static readonly Type? Enum = typeof(T).IsEnum ? typeof(T) : null;
    }
}
