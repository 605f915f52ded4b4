using System.Text.Json;

namespace Binaron.Serializer;

/// <summary>Compares JSON options by value, so that equal ones share their codecs.</summary>
internal static class JsonOptionsValue
{
    /// <summary>Whether all settings and converters are the same. The resolvers are not compared.</summary>
#pragma warning disable SYSLIB0020 // The obsolete option still takes effect.
    public static bool AreEqual(JsonSerializerOptions a, JsonSerializerOptions b) =>
        (a.PropertyNamingPolicy, a.DictionaryKeyPolicy, a.Encoder, a.ReferenceHandler, a.WriteIndented, a.IndentCharacter, a.IndentSize, a.NewLine)
            == (b.PropertyNamingPolicy, b.DictionaryKeyPolicy, b.Encoder, b.ReferenceHandler, b.WriteIndented, b.IndentCharacter, b.IndentSize, b.NewLine)
        && (a.DefaultIgnoreCondition, a.IgnoreNullValues, a.IgnoreReadOnlyFields, a.IgnoreReadOnlyProperties, a.IncludeFields, a.MaxDepth, a.NumberHandling)
            == (b.DefaultIgnoreCondition, b.IgnoreNullValues, b.IgnoreReadOnlyFields, b.IgnoreReadOnlyProperties, b.IncludeFields, b.MaxDepth, b.NumberHandling)
        && (a.AllowDuplicateProperties, a.AllowOutOfOrderMetadataProperties, a.AllowTrailingCommas, a.PropertyNameCaseInsensitive, a.ReadCommentHandling)
            == (b.AllowDuplicateProperties, b.AllowOutOfOrderMetadataProperties, b.AllowTrailingCommas, b.PropertyNameCaseInsensitive, b.ReadCommentHandling)
        && (a.PreferredObjectCreationHandling, a.RespectNullableAnnotations, a.RespectRequiredConstructorParameters, a.UnknownTypeHandling, a.UnmappedMemberHandling)
            == (b.PreferredObjectCreationHandling, b.RespectNullableAnnotations, b.RespectRequiredConstructorParameters, b.UnknownTypeHandling, b.UnmappedMemberHandling)
        && AreSame(a.Converters, b.Converters);
#pragma warning restore SYSLIB0020

    private static bool AreSame<T>(IList<T> a, IList<T> b)
        where T : class
    {
        bool areSame = a.Count == b.Count;
        for (int i = 0; areSame && i < a.Count; i++)
        {
            areSame = a[i] == b[i];
        }

        return areSame;
    }
}
