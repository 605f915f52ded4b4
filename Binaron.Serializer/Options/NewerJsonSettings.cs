using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;

namespace Binaron.Serializer;

/// <summary>The settings that a later System.Text.Json has added to its options, found by reflection. Version 10 has none.</summary>
internal static class NewerJsonSettings
{
    private static readonly Setting[] Settings = Find();

    public static bool AreEqual(JsonSerializerOptions a, JsonSerializerOptions b)
    {
        foreach (Setting setting in Settings)
        {
            if (!setting.AreEqual(a, b))
            {
                return false;
            }
        }

        return true;
    }

    public static bool IsSet(JsonSerializerOptions? options, string name) =>
        options is not null && Array.Exists(Settings, setting => setting.Name == name && !setting.AreEqual(options, Untouched.Options));

    /// <summary>A setting that is not at its default and whose meaning is not known here, or null.</summary>
    public static string? FindUnknown(JsonSerializerOptions? options) => options is null ? null : Array.Find(
        Settings, setting => setting.Name is not ("InferClosedTypePolymorphism" or "TypeClassifiers") && !setting.AreEqual(options, Untouched.Options))?.Name;

    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "That is said of static properties, and none is read.")]
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
    private static Setting[] Find()
    {
        List<Setting> settings = [];
        foreach (PropertyInfo property in typeof(JsonSerializerOptions).GetProperties(BindingFlags.Instance | BindingFlags.Public))
        {
            if (!IsKnown(property.Name) && property.GetMethod is { } getter)
            {
                settings.Add(new(property.Name, ComparisonOf(getter)));
            }
        }

        return [.. settings];
    }

    private static bool IsKnown(string name) => name is "AllowDuplicateProperties" or "AllowOutOfOrderMetadataProperties" or "AllowTrailingCommas"
        or "Converters" or "DefaultBufferSize" or "DefaultIgnoreCondition" or "DictionaryKeyPolicy" or "Encoder" or "IgnoreNullValues"
        or "IgnoreReadOnlyFields" or "IgnoreReadOnlyProperties" or "IncludeFields" or "IndentCharacter" or "IndentSize" or "IsReadOnly" or "MaxDepth"
        or "NewLine" or "NumberHandling" or "PreferredObjectCreationHandling" or "PropertyNameCaseInsensitive" or "PropertyNamingPolicy"
        or "ReadCommentHandling" or "ReferenceHandler" or "RespectNullableAnnotations" or "RespectRequiredConstructorParameters" or "TypeInfoResolver"
        or "TypeInfoResolverChain" or "UnknownTypeHandling" or "UnmappedMemberHandling" or "WriteIndented";

    /// <summary>Options that can still change are compared for every call, so switches and empty lists are compared without allocating.</summary>
    private static Func<JsonSerializerOptions, JsonSerializerOptions, bool> ComparisonOf(MethodInfo getter)
    {
        if (getter.ReturnType == typeof(bool))
        {
            Func<JsonSerializerOptions, bool> isOn = getter.CreateDelegate<Func<JsonSerializerOptions, bool>>();
            return (a, b) => isOn(a) == isOn(b);
        }

        if (getter.ReturnType.IsValueType)
        {
            return (a, b) => Equals(getter.Invoke(a, null), getter.Invoke(b, null));
        }

        Func<JsonSerializerOptions, object?> get = getter.CreateDelegate<Func<JsonSerializerOptions, object?>>();
        if (RuntimeFeature.IsDynamicCodeSupported && getter.ReturnType is { IsGenericType: true, GenericTypeArguments: [{ IsValueType: false } item] } list
            && list.GetGenericTypeDefinition() == typeof(IList<>))
        {
            Func<object?, object?, bool> areSame = typeof(NewerJsonSettings).GetMethod(nameof(AreSameItems), BindingFlags.Static | BindingFlags.NonPublic)!
                .MakeGenericMethod(item).CreateDelegate<Func<object?, object?, bool>>();
            return (a, b) => areSame(get(a), get(b));
        }

        return (a, b) => (get(a), get(b)) switch
        {
            (IEnumerable x and not string, IEnumerable y) => x.Cast<object>().SequenceEqual(y.Cast<object>()),
            var (x, y) => Equals(x, y),
        };
    }

    private static bool AreSameItems<T>(object? a, object? b) => a is IList<T> x && b is IList<T> y ? x.Count == y.Count && (x.Count == 0 || x.SequenceEqual(y)) : a == b;

    private sealed record Setting(string Name, Func<JsonSerializerOptions, JsonSerializerOptions, bool> AreEqual);

    private static class Untouched
    {
        public static readonly JsonSerializerOptions Options = new();
    }
}
