using System.Text.RegularExpressions;

namespace Binaron.Serializer.Release.Tests;

public partial class LinkTests
{
    public static TheoryData<string> Pages => [.. Manual.Pages];

    [Theory]
    [MemberData(nameof(Pages))]
    public void Relative_links_lead_to_a_file_and_a_heading(string page)
    {
        IEnumerable<string> links = Link().Matches(InlineCode().Replace(Manual.Prose(page), "")).Select(match => match.Groups[1].Value);
        Assert.Equal("", string.Join(' ', links.Where(link => !link.Contains(':') && !Resolves(page, link))));
    }

    private static bool Resolves(string page, string link)
    {
        string[] parts = link.Split('#');
        string target = parts[0] == "" ? page : Path.Combine(Path.GetDirectoryName(page)!, parts[0]);
        return Path.Exists(Path.Combine(Checkout.Root, target)) && (parts.Length == 1 || Anchors(target).Contains(parts[1]));
    }

    private static IEnumerable<string> Anchors(string page) =>
        from line in Manual.Prose(page).Split('\n')
        where line.StartsWith('#')
        select string.Concat(line.TrimStart('#').Trim().ToLowerInvariant().Replace(' ', '-').Where(c => char.IsLetterOrDigit(c) || c is '-' or '_'));

    [GeneratedRegex(@"\]\(([^)\s]+)\)")]
    private static partial Regex Link();

    [GeneratedRegex("`[^`]*`")]
    private static partial Regex InlineCode();
}
