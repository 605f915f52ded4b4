using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Newtonsoft.Json;
using JsonProperty = Newtonsoft.Json.Serialization.JsonProperty;

namespace Binaron.Serializer.JsonNet;

/// <summary>Finds the members that a resolver in the JSON options hides, by comparing its contract with the usual one.</summary>
internal sealed class ModifiedMembers(JsonSerializerOptions options)
{
    private static readonly DefaultJsonTypeInfoResolver Usual = new();

    /// <summary>Json.NET writes fields, so a modifier has to see them.</summary>
    private readonly JsonSerializerOptions _options = new(options) { IncludeFields = true };

    /// <summary>Null if nothing in the options changes contracts.</summary>
    public static ModifiedMembers? Of(JsonSerializerOptions? options) =>
        options is null || options.TypeInfoResolverChain.All(static resolver => resolver is JsonSerializerContext || IsUsual(resolver)) ? null : new(options);

    public void Hide(Type type, IList<JsonProperty> properties)
    {
        (JsonTypeInfo? plain, JsonTypeInfo? changed) = Resolve(type);
        foreach (JsonProperty property in properties)
        {
            if (Find(plain, property) is not { Get: not null } before)
            {
                continue;
            }

            JsonPropertyInfo? after = Find(changed, property);
            if (after?.Get is not { } get)
            {
                property.Ignored |= after?.Set is null;
                property.ShouldSerialize = static _ => false;
            }
            else if (after.ShouldSerialize is { } condition && condition.Method != before.ShouldSerialize?.Method)
            {
                Predicate<object>? earlier = property.ShouldSerialize;
                property.ShouldSerialize = owner => earlier?.Invoke(owner) != false && condition(owner, get(owner));
            }
        }
    }

    private static bool IsUsual(IJsonTypeInfoResolver resolver) => resolver.GetType() == Usual.GetType() && ((DefaultJsonTypeInfoResolver)resolver).Modifiers.Count == 0;

    private static JsonPropertyInfo? Find(JsonTypeInfo? info, JsonProperty property) =>
        info?.Properties.FirstOrDefault(own => (own.AttributeProvider as MemberInfo)?.Name == property.UnderlyingName);

    private (JsonTypeInfo? Plain, JsonTypeInfo? Changed) Resolve(Type type)
    {
        try
        {
            JsonTypeInfo? changed = _options.TypeInfoResolver!.GetTypeInfo(type, _options);
            IJsonTypeInfoResolver origin = changed?.OriginatingResolver as JsonSerializerContext ?? (IJsonTypeInfoResolver)Usual;
            return (changed is null ? null : origin.GetTypeInfo(type, _options), changed);
        }
        catch (Exception error) when (error is InvalidOperationException or NotSupportedException)
        {
            throw new JsonSerializationException($"The TypeInfoResolver in JsonOptions gives no contract for {type.Name}, so it is not known what it hides. {error.Message}", error);
        }
    }
}
