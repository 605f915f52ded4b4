using System.Text.Json.Nodes;

namespace Binaron.Serializer.Schema;

/// <summary>A Boolean keyword is in the file only if it is true.</summary>
internal static class Marks
{
    public static JsonObject Mark(this JsonObject schema, string keyword, bool holds)
    {
        if (holds)
        {
            schema[keyword] = true;
        }

        return schema;
    }
}
