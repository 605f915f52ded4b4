using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer;

/// <summary>Compares JSON options by value. Options that can still change are compared for every call, so it is spelled out.</summary>
internal static class JsonOptionsValue
{
    /// <summary>Whether all settings and converters are the same. The resolvers are not compared.</summary>
#pragma warning disable SYSLIB0020 // The obsolete option still takes effect.
    public static bool AreEqual(JsonSerializerOptions a, JsonSerializerOptions b) =>
        a.PropertyNamingPolicy == b.PropertyNamingPolicy && a.DictionaryKeyPolicy == b.DictionaryKeyPolicy
        && a.Encoder == b.Encoder && a.ReferenceHandler == b.ReferenceHandler
        && a.WriteIndented == b.WriteIndented && a.IndentCharacter == b.IndentCharacter && a.IndentSize == b.IndentSize && a.NewLine == b.NewLine
        && a.DefaultIgnoreCondition == b.DefaultIgnoreCondition && a.IgnoreNullValues == b.IgnoreNullValues
        && a.IgnoreReadOnlyFields == b.IgnoreReadOnlyFields && a.IgnoreReadOnlyProperties == b.IgnoreReadOnlyProperties && a.IncludeFields == b.IncludeFields
        && a.MaxDepth == b.MaxDepth && a.NumberHandling == b.NumberHandling
        && a.AllowDuplicateProperties == b.AllowDuplicateProperties && a.AllowOutOfOrderMetadataProperties == b.AllowOutOfOrderMetadataProperties
        && a.AllowTrailingCommas == b.AllowTrailingCommas && a.ReadCommentHandling == b.ReadCommentHandling
        && a.PropertyNameCaseInsensitive == b.PropertyNameCaseInsensitive && a.PreferredObjectCreationHandling == b.PreferredObjectCreationHandling
        && a.RespectNullableAnnotations == b.RespectNullableAnnotations && a.RespectRequiredConstructorParameters == b.RespectRequiredConstructorParameters
        && a.UnknownTypeHandling == b.UnknownTypeHandling && a.UnmappedMemberHandling == b.UnmappedMemberHandling
        && AreSame(a.Converters, b.Converters) && NewerJsonSettings.AreEqual(a, b);
#pragma warning restore SYSLIB0020

    private static bool AreSame(IList<JsonConverter> a, IList<JsonConverter> b)
    {
        int count = a.Count;
        bool areSame = count == b.Count;
        for (int i = 0; areSame && i < count; i++)
        {
            areSame = a[i] == b[i];
        }

        return areSame;
    }
}
