using System.Text.RegularExpressions;

namespace Binaron.Serializer.Release.Tests;

/// <summary>The README, the changelog, the specification and the pages under docs, by their paths from the repository's top.</summary>
internal static partial class Manual
{
    public static IEnumerable<string> Pages =>
        ["README.md", "CHANGELOG.md", "BinaryObjectNotation.md", .. Directory.GetFiles(Path.Combine(Checkout.Root, "docs"), "*.md").Select(file => "docs/" + Path.GetFileName(file)).Order()];

    /// <summary>The code blocks in a language, with the line of each one's opening fence.</summary>
    public static IEnumerable<(string Page, int Line, string Code)> Samples(string language) =>
        from page in Pages
        let text = Read(page)
        from Match block in Block().Matches(text)
        where block.Groups["language"].Value == language
        select (page, text.AsSpan(0, block.Index).Count('\n') + 1, block.Groups["code"].Value);

    public static string Prose(string page) => Block().Replace(Read(page), "");

    private static string Read(string page) => File.ReadAllText(Path.Combine(Checkout.Root, page));

    [GeneratedRegex(@"^ *```(?<language>\S*)\n(?<code>.*?)^ *```$", RegexOptions.Multiline | RegexOptions.Singleline)]
    private static partial Regex Block();
}
