using System.Buffers;
using System.Globalization;

namespace Binaron.Serializer.Engine;

/// <summary>One of the framework's string comparers, as a message describes it.</summary>
/// <param name="Options">How it compares.</param>
/// <param name="Culture">The name of the culture whose collation it uses; null for an ordinal one.</param>
internal readonly record struct StringRule(CompareOptions Options, string? Culture)
{
    public const int LongestName = 84;

    public static SearchValues<char> NameCharacters => field ??= SearchValues.Create("-_0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");

    /// <summary>Null for any other comparer.</summary>
    public static StringRule? Of(object? comparer)
    {
        var strings = comparer as StringComparer;
        if (StringComparer.IsWellKnownOrdinalComparer(strings, out bool ignoresCase))
        {
            return new(ignoresCase ? CompareOptions.OrdinalIgnoreCase : CompareOptions.Ordinal, null);
        }

        return StringComparer.IsWellKnownCultureAwareComparer(strings, out CompareInfo? collation, out CompareOptions options)
            && collation.Name.Length <= LongestName && !collation.Name.ContainsAnyExcept(NameCharacters)
                ? new(options, collation.Name)
                : null;
    }

    public override string ToString() => Culture switch
    {
        null => Options.ToString(),
        "" => $"invariant culture ({Options})",
        _ => $"{Culture} ({Options})",
    };
}
