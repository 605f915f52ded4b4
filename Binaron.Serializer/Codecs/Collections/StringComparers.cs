using System.Globalization;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Makes the comparers that messages name.</summary>
internal static class StringComparers
{
    /// <summary>The runtime keeps a collator for good for each culture and options, and some take milliseconds to make.</summary>
    private const int MostCollations = 128;

    private static readonly Dictionary<StringRule, StringComparer> Collations = [];

    /// <summary>Null after a fault.</summary>
    public static StringComparer? Find(ReadContext context, StringRule rule) => rule switch
    {
        { Culture: null, Options: CompareOptions.Ordinal } => StringComparer.Ordinal,
        { Culture: null } => StringComparer.OrdinalIgnoreCase,
        { Culture: "", Options: CompareOptions.None } => StringComparer.InvariantCulture,
        { Culture: "", Options: CompareOptions.IgnoreCase } => StringComparer.InvariantCultureIgnoreCase,
        _ => FindCollation(context, rule),
    };

    private static StringComparer? FindCollation(ReadContext context, StringRule rule)
    {
        const string WayOut = "Initialize the member with a collection that has the comparer that it should get.";
        lock (Collations)
        {
            if (Collations.TryGetValue(rule, out StringComparer? comparer))
            {
                return comparer;
            }

            if (Collations.Count >= MostCollations && (rule.Culture != CultureInfo.CurrentCulture.CompareInfo.Name || rule.Options > CompareOptions.IgnoreCase))
            {
                context.Fail(Problem.Limit($"Messages have brought this process {MostCollations} different comparers of cultures, so it takes no more. {WayOut}"));
                return null;
            }

            try
            {
                return Collations[rule] = StringComparer.Create(CultureInfo.GetCultureInfo(rule.Culture!, predefinedOnly: true), rule.Options);
            }
            catch (ArgumentException unknown)
            {
                context.Fail(Problem.Unsupported($"A collection compares its strings as in {rule}, which this machine does not know. {WayOut}"), cause: unknown);
                return null;
            }
        }
    }
}
