using System.Globalization;

namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// A routine that the source generator has listed, for a program without IL. A type's listing has a line for each routine. A line
/// has the routine and then its steps, parted by tabs. A routine is <c>owner name parameters traits</c>. A step is
/// <c>op target arguments labels</c>, and then its callee or its text, which is escaped as in a URI.
/// </summary>
internal sealed class ListedRoutine : Routine
{
    private readonly Func<string, string?> _listings;
    private readonly string[]? _line;

    private ListedRoutine(ReadOnlySpan<string> words, string[]? line, Func<string, string?> listings)
        : base(words[0], words[1], words[2].Split(',', StringSplitOptions.RemoveEmptyEntries), (Traits)Number(words[3])) => (_line, _listings) = (line, listings);

    public override Step[]? Body => field ??= _line is null ? Of(Owner, _listings)?.Find(listed => listed.Key == Key)?.Body : Array.ConvertAll(_line[1..], Parse);

    public override bool IsNear => true;

    /// <summary>The routines of a type, or null if the generator has not seen its source.</summary>
    public static List<Routine>? Of(Type type) => Registrations.ListingsOf(type.Assembly) is { } listings ? Of(NameOf(type), listings) : null;

    private static List<Routine>? Of(string owner, Func<string, string?> listings) =>
        listings(owner) is { } listing
            ? [.. listing.Split('\n', StringSplitOptions.RemoveEmptyEntries).Select(line => line.Split('\t')).Select(line => new ListedRoutine(line[0].Split(' '), line, listings))]
            : null;

    private static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

    private static int[] Numbers(string text) => Array.ConvertAll(text.Split(',', StringSplitOptions.RemoveEmptyEntries), Number);

    private Step Parse(string step)
    {
        string[] words = step.Split(' ');
        return new Step((Op)Number(words[0]), Number(words[1]), Numbers(words[2]))
        {
            Labels = Numbers(words[3]),
            Text = words.Length == 5 ? Uri.UnescapeDataString(words[4]) : null,
            Callee = words.Length > 5 ? new ListedRoutine(words.AsSpan(4), null, _listings) : null,
        };
    }
}
