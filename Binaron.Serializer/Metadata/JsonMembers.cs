using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

/// <summary>The members that System.Text.Json writes and restores.</summary>
internal static class JsonMembers
{
    [UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
    public static bool Include(MemberModel member, JsonSerializerOptions? options)
    {
        if (member is not { CanGet: true, IsAccessible: true, IsHidden: false })
        {
            return false;
        }

        var json = Annotations.ForWeb(member, options);
        if (json.Condition is JsonIgnoreCondition.Always or JsonIgnoreCondition.WhenReading or JsonIgnoreCondition.WhenWriting || !(member.IsPublic || json.IsIncluded))
        {
            return false;
        }

        return (member.CanSet && (json.IsIncluded || member.Setter is not { IsPublic: false }))
            || (json.Reuses ?? Annotations.ForWeb(member.Owner).Reuses) == true
            || member.Owner.GetConstructors(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .Where(static constructor => constructor.IsPublic || Annotations.Of(constructor).IsMarkedConstructor)
                .SelectMany(static constructor => constructor.GetParameters())
                .Any(parameter => parameter.ParameterType == member.Type && member.Name.Equals(parameter.Name, StringComparison.OrdinalIgnoreCase));
    }
}
