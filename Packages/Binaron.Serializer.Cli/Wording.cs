using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli;

/// <summary>The library's advice and limits name its own settings. This names the tool's commands and options.</summary>
internal static class Wording
{
    /// <param name="problem">The library's problem.</param>
    /// <param name="options">The settings that the tool's options became.</param>
    /// <param name="followsMessage">Whether a sound message came before, so that the input as a whole is not in another format.</param>
    public static Problem Of(Problem problem, BinaronSerializer options, bool followsMessage = false)
    {
        string text = problem.Setting switch
        {
            nameof(options.MaxDepth) => $"The nesting is deeper than --max-depth ({options.MaxDepth}).",
            nameof(options.MaxExpansion) => $"The message expands to more than --max-expansion ({options.MaxExpansion}) times its size. Raise that if you trust the input.",
            _ => problem.Text,
        };
        string advice = problem.Advice switch
        {
            Advice.ReadAsJson when !followsMessage => " To read JSON, use from-json.",
            Advice.ReadAsBinary => " Read it with to-json.",
            Advice.Decompress => " Decompress it first.",
            Advice.SkipComments => " To accept them, use --lenient.",
            Advice.AllowTrailingCommas => " To accept it, use --lenient.",
            _ => "",
        };
        return problem with { Text = text + advice, Advice = Advice.None };
    }
}
