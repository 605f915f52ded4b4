using System.Text.Json.Nodes;

namespace Binaron.Serializer.Tests.Specification;

/// <summary>The files that specify the format, which the build copies beside the tests.</summary>
internal static class Golden
{
    private static readonly JsonNode Root = JsonNode.Parse(Read("version5.json"))!;

    public static Dictionary<string, JsonNode> Valid { get; } = Cases("valid");

    public static Dictionary<string, JsonNode> Invalid { get; } = Cases("invalid");

    public static Dictionary<string, JsonNode> Streams { get; } = Cases("streams");

    public static Dictionary<string, JsonNode> Logs { get; } = Cases("logs");

    public static string Specification { get; } = Read("BinaryObjectNotation.md");

    public static byte[] Bytes(string hex) => Convert.FromHexString(hex.Replace(" ", ""));

    public static byte[] Message(this JsonNode entry) => Bytes((string)entry["hex"]!);

    private static string Read(string name) => File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "Specification", name));

    private static Dictionary<string, JsonNode> Cases(string list) => Root[list]!.AsArray().ToDictionary(entry => (string)entry!["name"]!, entry => entry!);
}
