using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// System.Text.Json's attributes. One that is not named here, or a setting of one that is not, is noted as unknown.
internal sealed partial class Annotations
{
    private void ReadSystemTextJson(string name, CustomAttributeData attribute, MemberInfo? target)
    {
        string[] settings = [];
        switch (name)
        {
            case Stj + "JsonIgnoreAttribute":
                settings = ["Condition"];
                var condition = (JsonIgnoreCondition)(attribute.Named("Condition") as int? ?? (int)JsonIgnoreCondition.Always);
                Condition = condition == JsonIgnoreCondition.Always ? condition : Condition ?? condition;
                _isMarked |= condition != JsonIgnoreCondition.Always;
                _insists |= condition == JsonIgnoreCondition.Never;
                UnknownToUs ??= condition > JsonIgnoreCondition.WhenReading ? "the Condition of [JsonIgnore]" : null;
                break;
            case Stj + "JsonPropertyNameAttribute":
                JsonName ??= (string?)attribute.First();
                _isMarked = true;
                break;
            case Stj + "JsonNamingPolicyAttribute":
                NamingPolicy ??= PolicyOf(attribute);
                UnknownToUs ??= NamingPolicy is null ? Spell(attribute) : null;
                break;
            case Stj + "JsonPropertyOrderAttribute":
                Order ??= (int?)attribute.First();
                break;
            case Stj + "JsonIncludeAttribute":
                IsIncluded = _isMarked = _insists = true;
                break;
            case Stj + "JsonRequiredAttribute":
                IsRequired = _isMarked = true;
                break;
            case Stj + "JsonExtensionDataAttribute":
                IsIncluded = IsExtensionData = true;
                break;
            case Stj + "JsonNumberHandlingAttribute":
                NumberHandling ??= (JsonNumberHandling)(int)attribute.First()!;
                break;
            case Stj + "JsonObjectCreationHandlingAttribute":
                Reuses ??= attribute.First() is (int)JsonObjectCreationHandling.Populate;
                break;
            case Stj + "JsonUnmappedMemberHandlingAttribute":
                RefusesUnknownMembers = attribute.First() is (int)JsonUnmappedMemberHandling.Disallow;
                break;
            case Stj + "JsonDerivedTypeAttribute":
                HasDerivedTypes = true;
                break;
            case Stj + "JsonPolymorphicAttribute" or Stj + "JsonUnionAttribute":
                settings = ["TypeDiscriminatorPropertyName", "UnknownDerivedTypeHandling", "IgnoreUnrecognizedTypeDiscriminators", "InferClosedTypePolymorphism", "TypeClassifier"];
                HasClassifier |= attribute.Named("TypeClassifier") is not null;
                break;
            case Stj + "JsonConstructorAttribute":
                IsMarkedConstructor = true;
                break;
            case Stj + "JsonConverterAttribute":
                ConverterSite ??= target;
                break;
            case Stj + "JsonStringEnumMemberNameAttribute" or Stj + "JsonSerializableAttribute" or Stj + "JsonSourceGenerationOptionsAttribute":
                return;
            default:
                UnknownToUs ??= Spell(attribute);
                return;
        }

        // The properties of a user's own subclass are for its own code.
        if (attribute.AttributeType.FullName == name)
        {
            UnknownToUs ??= UnknownSetting(attribute, settings);
        }
    }

    private static string Spell(CustomAttributeData attribute) => $"[{attribute.AttributeType.Name.Replace("Attribute", "", StringComparison.Ordinal)}]";

    private static string? UnknownSetting(CustomAttributeData attribute, string[] known)
    {
        foreach (CustomAttributeNamedArgument argument in attribute.NamedArguments)
        {
            if (!known.Contains(argument.MemberName))
            {
                return $"the {argument.MemberName} of {Spell(attribute)}";
            }
        }

        return null;
    }

    /// <summary>A known policy is named like its property, which trimming keeps. A subclass has to be asked.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "Without the property the type is refused.")]
    private static JsonNamingPolicy? PolicyOf(CustomAttributeData attribute)
    {
        if (attribute.AttributeType.Assembly == typeof(JsonNamingPolicy).Assembly && attribute.First() is int known)
        {
            return typeof(JsonNamingPolicy).GetProperty(((JsonKnownNamingPolicy)known).ToString())?.GetValue(null) as JsonNamingPolicy;
        }

        return attribute.AttributeType.GetProperty("NamingPolicy")?.GetValue(AttributeArguments.Instantiate(attribute)) as JsonNamingPolicy;
    }
}
