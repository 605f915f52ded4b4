using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// What a web server sees: no other serializer's attributes, and none but those on the declaration itself.
internal sealed partial class Annotations
{
    public static Annotations ForWeb(Type type) => new Annotations().Read(type, CountsForWeb);

    /// <summary>A field is left out unless it or the options ask for it.</summary>
    public static Annotations ForWeb(MemberModel member, JsonSerializerOptions? options)
    {
        Annotations annotations = new Annotations().Read(member.Info, CountsForWeb);
        if (member.Field is { IsPublic: true } && !annotations.IsIncluded && options is not { IncludeFields: true })
        {
            annotations.Condition = JsonIgnoreCondition.Always;
        }

        return annotations;
    }

    private static bool CountsForWeb(string name) =>
        IsSystemTextJson(name) || name.StartsWith(Compiler, StringComparison.Ordinal) || name.StartsWith("Binaron.", StringComparison.Ordinal)
        || name.StartsWith("Microsoft.FSharp.", StringComparison.Ordinal);
}
