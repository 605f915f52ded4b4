using System.Globalization;
using System.Text;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>The prefix that says how a container compares strings.</summary>
internal static class ComparerToken
{
    public const int Largest = CultureHeader + StringRule.LongestName;

    private const int Ordinal = 0;
    private const int OrdinalIgnoreCase = 1;
    private const int Cultural = 2;
    private const int OrdinalSize = 2;
    private const int CultureHeader = 4;

    /// <summary>The options below this bit have the framework's numbers.</summary>
    private const int StringSort = 0x40;

    public static int Write(Span<byte> target, StringRule rule)
    {
        target[0] = Tag.Comparer;
        if (rule.Culture is not { } culture)
        {
            target[1] = (byte)(rule.Options == CompareOptions.Ordinal ? Ordinal : OrdinalIgnoreCase);
            return OrdinalSize;
        }

        target[1] = Cultural;
        target[2] = (byte)(((int)rule.Options & (StringSort - 1)) | ((rule.Options & CompareOptions.StringSort) != 0 ? StringSort : 0));
        target[3] = (byte)culture.Length;
        return CultureHeader + Encoding.ASCII.GetBytes(culture, target[CultureHeader..]);
    }

    /// <summary>The size of the token that the input begins with, or 0 if it is malformed or cut off.</summary>
    public static int Measure(ReadOnlySpan<byte> input)
    {
        if (input is not [_, Cultural, < 2 * StringSort, <= StringRule.LongestName and byte length, ..] || input.Length < CultureHeader + length)
        {
            return input is [_, Ordinal or OrdinalIgnoreCase, ..] ? OrdinalSize : 0;
        }

        foreach (byte character in input.Slice(CultureHeader, length))
        {
            if (!StringRule.NameCharacters.Contains((char)character))
            {
                return 0;
            }
        }

        return CultureHeader + length;
    }

    /// <summary>Reads a token that has been measured. A culture that recurs keeps the name of the <paramref name="last"/> rule.</summary>
    public static StringRule Read(ReadOnlySpan<byte> input, StringRule last)
    {
        if (input[1] != Cultural)
        {
            return new(input[1] == Ordinal ? CompareOptions.Ordinal : CompareOptions.OrdinalIgnoreCase, null);
        }

        ReadOnlySpan<byte> name = input.Slice(CultureHeader, input[3]);
        CompareOptions options = (CompareOptions)(input[2] & (StringSort - 1)) | (input[2] >= StringSort ? CompareOptions.StringSort : 0);
        return new(options, last.Culture is { } known && Ascii.Equals(name, known) ? known : Encoding.ASCII.GetString(name));
    }
}
