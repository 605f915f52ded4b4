using System.Numerics;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Schema;

/// <summary>Judges changes between scalars and enums. A type fits another if each of its values is read exactly, in binary and as JSON.</summary>
internal static class ScalarChanges
{
    /// <summary>The run of integers that a type holds with no gap. Null if it holds all, or is no number.</summary>
    public static (BigInteger Least, BigInteger Most)? RangeOf(ScalarKind kind) => kind switch
    {
        ScalarKind.SByte or ScalarKind.Int16 or ScalarKind.Int32 or ScalarKind.Int64 or ScalarKind.Int128 => (-Power((8 * kind.Width()) - 1), Power((8 * kind.Width()) - 1) - 1),
        ScalarKind.Byte or ScalarKind.UInt16 or ScalarKind.UInt32 or ScalarKind.UInt64 or ScalarKind.UInt128 => (0, Power(8 * kind.Width()) - 1),
        ScalarKind.Half => (-Power(11), Power(11)),
        ScalarKind.Single => (-Power(24), Power(24)),
        ScalarKind.Double => (-Power(53), Power(53)),
        ScalarKind.Decimal => (1 - Power(96), Power(96) - 1),
        _ => null,
    };

    /// <summary>Says what breaks, if anything.</summary>
    public static IEnumerable<string> Of(Node earlier, Node today, bool isKey, bool isStrict)
    {
        if (earlier.Kind == NodeKind.Enum && today.Kind == NodeKind.Enum)
        {
            return OfEnums(earlier, today, isKey, isStrict);
        }

        if (Fits(earlier, today, isKey, isStrict))
        {
            return [];
        }

        bool isNarrowed = earlier.Kind == today.Kind && NumberFit.IsNumeric(earlier.Scalar) && NumberFit.IsNumeric(today.Scalar) && earlier.Scalar != today.Scalar;
        return [isNarrowed ? $"It was {earlier} and is now {today}, which does not hold every such number. Keep the type, or widen it." : SchemaComparison.Changed(earlier, today)];
    }

    private static BigInteger Power(int exponent) => BigInteger.One << exponent;

    private static bool Holds(ScalarKind kind, BigInteger number) => kind == ScalarKind.BigInteger || (RangeOf(kind) is var (least, most) && number >= least && number <= most);

    private static bool Fits(Node earlier, Node today, bool isKey, bool isStrict)
    {
        (ScalarKind from, ScalarKind to) = (earlier.Scalar, today.Scalar);
        if (today.Name.Length > 0)
        {
            return today.Name == earlier.Name;
        }

        if (earlier.Kind == NodeKind.Enum)
        {
            // A number would be read as its digits, and JSON has a key's name.
            return earlier.IsText ? to == ScalarKind.String : !isKey && earlier.Values.TrueForAll(value => Holds(to, value.Number));
        }

        if (to == ScalarKind.String)
        {
            return !isStrict || earlier.IsText || isKey;
        }

        if (today.RefusesNumbers || (isStrict && !isKey && earlier.IsText && !today.IsText))
        {
            return false;
        }

        if (NumberFit.IsFractional(from))
        {
            return from == to || (from < to && to is ScalarKind.Single or ScalarKind.Double);
        }

        return from == to || (RangeOf(from) is var (least, most) && Holds(to, least) && Holds(to, most));
    }

    private static IEnumerable<string> OfEnums(Node earlier, Node today, bool isKey, bool isStrict)
    {
        if (earlier.IsText ? isStrict && !today.IsText : today.RefusesNumbers)
        {
            return [$"It was {earlier} and is now {today}, and the other form is not read. Use a string converter that allows numbers."];
        }

        // A plain enum as a key is a number in binary, and its name in JSON.
        IEnumerable<string> changes = earlier.IsText ? [] : OfNumbers(earlier, today);
        return earlier.IsText || isKey ? changes.Concat(OfNames(earlier, today)) : changes;
    }

    private static IEnumerable<string> OfNumbers(Node earlier, Node today)
    {
        var numbers = today.Values.ToDictionary(static value => value.Name, static value => value.Number);
        HashSet<string> known = [.. earlier.Values.Select(static value => value.Name)];
        HashSet<Int128> declared = [.. numbers.Values];
        HashSet<Int128> renamed = [.. today.Values.Where(value => !known.Contains(value.Name)).Select(static value => value.Number)];
        HashSet<Int128> kept = [.. earlier.Values.Where(value => numbers.TryGetValue(value.Name, out Int128 number) && number == value.Number).Select(static value => value.Number)];
        Int128 bits = earlier.Values.Where(static value => Int128.IsPow2(value.Number)).Aggregate(Int128.Zero, static (all, value) => all | value.Number);
        foreach ((string name, Int128 number, _) in earlier.Values)
        {
            // A sum of flags means what its parts do.
            if (earlier.IsFlags && today.IsFlags && !Int128.IsPow2(number) && (number & ~bits) == 0)
            {
                continue;
            }

            if (numbers.TryGetValue(name, out Int128 now))
            {
                if (now != number)
                {
                    yield return $"The enum value {name} was {number} and is now {now}, and it travels as its number. Give it the number {number} again.";
                }
            }
            else if (!renamed.Contains(number) && !kept.Contains(number))
            {
                yield return $"The enum value {name} is gone, so its number {number} is read as {(declared.Contains(number) ? "another" : "no declared")} value. Keep it, marked as obsolete.";
            }
        }
    }

    private static IEnumerable<string> OfNames(Node earlier, Node today)
    {
        HashSet<string> names = new(today.Values.Select(static value => value.Name), StringComparer.OrdinalIgnoreCase);
        HashSet<string> read = new(today.Values.Select(static value => value.Text), StringComparer.OrdinalIgnoreCase);

        // A converter reads a value's own name only if nothing has respelled it.
        read.UnionWith(today.Values.Where(value => !today.IsText || names.Contains(value.Text)).Select(static value => value.Name));
        foreach (string text in earlier.Values.Select(value => earlier.IsText ? value.Text : value.Name).Distinct().Where(text => !read.Contains(text)))
        {
            yield return $"The enum value {text} travels as its name, which is no longer read. Keep the value, or its name with [JsonStringEnumMemberName].";
        }

        if (earlier.IsFlags && !today.IsFlags)
        {
            yield return "The enum has lost [Flags], so a list of its names is no longer read. Keep the attribute.";
        }
    }
}
