using System.Reflection;
using Newtonsoft.Json.Serialization;

namespace Binaron.Serializer.JsonNet;

/// <summary>What a member's converter gets as its <c>existingValue</c>. The owner is out of reach, so a new one shows what the member starts with.</summary>
internal static class ExistingValue
{
    /// <summary>Null if the owner has no parameterless constructor, or the member no getter.</summary>
    public static Func<object?>? Of(Settings settings, ValueSite site)
    {
        if (settings.Resolver.TryResolve(site.Owner!) is not JsonObjectContract { DefaultCreator: { } create, OverrideCreator: null, DefaultCreatorNonPublic: false }
            || site.Member is PropertyInfo { CanRead: false })
        {
            return null;
        }

        // What cannot be changed is fetched once.
        var first = new Lazy<object?>(Fetch);
        return () => first.Value is null or string or ValueType ? first.Value : Fetch();

        object? Fetch()
        {
            try
            {
                return site.Member is FieldInfo field ? field.GetValue(create()) : ((PropertyInfo)site.Member!).GetValue(create());
            }
            catch (TargetInvocationException)
            {
                // A getter may depend on members that are read before it.
                return null;
            }
        }
    }
}
