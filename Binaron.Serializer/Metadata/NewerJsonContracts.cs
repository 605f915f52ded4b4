using System.Reflection;
using System.Text.Json.Serialization.Metadata;

namespace Binaron.Serializer.Metadata;

/// <summary>Finds what a later System.Text.Json knows about a type and version 10's contracts cannot show.</summary>
internal static class NewerJsonContracts
{
    private static readonly PropertyInfo? Classifier = typeof(JsonTypeInfo).GetProperty("TypeClassifier");

    /// <summary>Whether code of the user's tells which case or derived type a value is.</summary>
    public static bool IsClassified(JsonTypeInfo info) => Classifier?.GetValue(info) is not null;

    /// <summary>Whether the type or a member has an attribute whose effect only System.Text.Json knows.</summary>
    /// <param name="type">The type.</param>
    /// <param name="countsPolicies">Whether a naming policy counts, whose effect shows in that library's own contracts.</param>
    public static bool HasAttributes(Type type, bool countsPolicies)
    {
        bool IsNewer(Annotations annotations) => annotations.UnknownToUs is not null || annotations.HasClassifier || (countsPolicies && annotations.NamingPolicy is not null);

        var own = Annotations.Of(type);
        return own.Condition is not null || IsNewer(own) || TypeModel.Of(type).Members.Exists(member => IsNewer(Annotations.Declared(member)));
    }
}
