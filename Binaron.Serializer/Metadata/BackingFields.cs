using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Finds the field behind a property.</summary>
internal static class BackingFields
{
    public static FieldInfo? Find(MemberModel member) =>
        member.Info.DeclaringType!.GetField($"<{member.Name}>k__BackingField", BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.DeclaredOnly);
}
