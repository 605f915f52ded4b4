using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer;

/// <summary>The two settings that JSON options can decide too: as the user gave them, and as they apply.</summary>
internal readonly record struct GraphSettings(int AskedDepth, bool AsksForReferences, int Depth, bool PreservesReferences)
{
    private const int DefaultJsonDepth = 64;

    public GraphSettings Under(RuleSet ruleSet, JsonSerializerOptions? json)
    {
        int depth = AskedDepth;
        if (ruleSet == RuleSet.SystemTextJson)
        {
            int jsonDepth = json is { MaxDepth: > 0 } ? json.MaxDepth : DefaultJsonDepth;
            depth = AskedDepth == Limits.Depth ? jsonDepth : Math.Min(AskedDepth, jsonDepth);
        }

        bool followsHandler = ruleSet != RuleSet.Binaron4 && json?.ReferenceHandler is { } handler && handler != ReferenceHandler.IgnoreCycles;
        return this with { Depth = depth, PreservesReferences = AsksForReferences || followsHandler };
    }
}
