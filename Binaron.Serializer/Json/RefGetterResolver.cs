using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Json;

/// <summary>
/// System.Text.Json's reflection resolver, extended to the types that it refuses for having a <c>ref</c>-returning
/// getter. Their contract is made from our own metadata, by that library's rules.
/// </summary>
[RequiresDynamicCode("System.Text.Json's reflection contract.")]
[RequiresUnreferencedCode("System.Text.Json's reflection contract.")]
internal sealed class RefGetterResolver : DefaultJsonTypeInfoResolver
{
    public static RefGetterResolver Instance { get; } = new();

    public static bool Handles(Type type) =>
        TypeModel.Of(type).Members.Exists(static member => member.Getter is { ReturnType.IsByRef: true } && IsIncluded(member, includesFields: false) && ConditionOf(member) != JsonIgnoreCondition.Always)
        && !NewerJsonContracts.HasAttributes(type, countsPolicies: true);

    public static ConstructorInfo? ConstructorOf(Type type) =>
        Array.Find(type.GetConstructors(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic), static c => c.IsDefined(typeof(JsonConstructorAttribute)))
        ?? type.GetConstructor(Type.EmptyTypes)
        ?? (!type.IsValueType && type.GetConstructors() is [var only] ? only : null);

    public override JsonTypeInfo GetTypeInfo(Type type, JsonSerializerOptions options)
    {
        try
        {
            return base.GetTypeInfo(type, options);
        }
        catch (InvalidOperationException) when (Handles(type))
        {
            return Describe(type, options);
        }
    }

    private static JsonTypeInfo Describe(Type type, JsonSerializerOptions options)
    {
        var info = JsonTypeInfo.CreateJsonTypeInfo(type, options);
        info.NumberHandling = type.GetCustomAttribute<JsonNumberHandlingAttribute>(inherit: false)?.Handling;
        info.UnmappedMemberHandling = type.GetCustomAttribute<JsonUnmappedMemberHandlingAttribute>(inherit: false)?.UnmappedMemberHandling;
        info.PreferredPropertyObjectCreationHandling = type.GetCustomAttribute<JsonObjectCreationHandlingAttribute>(inherit: false)?.Handling;
        ConstructorInfo? constructor = type.IsAbstract ? null : ConstructorOf(type);
        if (constructor is null ? type.IsValueType : constructor.GetParameters().Length == 0)
        {
            info.CreateObject = () => constructor?.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null) ?? RuntimeHelpers.GetUninitializedObject(type);
        }

        if (type.GetCustomAttributes<JsonDerivedTypeAttribute>(inherit: false).ToArray() is [_, ..] derivedTypes)
        {
            JsonPolymorphicAttribute polymorphic = type.GetCustomAttribute<JsonPolymorphicAttribute>(inherit: false) ?? new();
            info.PolymorphismOptions = new()
            {
                TypeDiscriminatorPropertyName = polymorphic.TypeDiscriminatorPropertyName,
                UnknownDerivedTypeHandling = polymorphic.UnknownDerivedTypeHandling,
                IgnoreUnrecognizedTypeDiscriminators = polymorphic.IgnoreUnrecognizedTypeDiscriminators,
            };
            foreach (JsonDerivedTypeAttribute derived in derivedTypes)
            {
                info.PolymorphismOptions.DerivedTypes.Add(derived.TypeDiscriminator switch
                {
                    string name => new(derived.DerivedType, name),
                    int number => new(derived.DerivedType, number),
                    _ => new(derived.DerivedType),
                });
            }
        }

        foreach (MemberModel member in TypeModel.Of(type).Members)
        {
            if (member.IsAccessible && !member.IsHidden && IsIncluded(member, options.IncludeFields))
            {
                info.Properties.Add(Describe(info, member));
            }
        }

        return info;
    }

    private static JsonPropertyInfo Describe(JsonTypeInfo info, MemberModel member)
    {
        JsonSerializerOptions options = info.Options;
        JsonPropertyInfo property = info.CreateJsonPropertyInfo(
            member.Type, Find<JsonPropertyNameAttribute>(member)?.Name ?? options.PropertyNamingPolicy?.ConvertName(member.Name) ?? member.Name);
        property.AttributeProvider = member.Info;
        JsonIgnoreCondition? condition = ConditionOf(member);
        if (condition == JsonIgnoreCondition.Always)
        {
            return property;
        }

        bool isOpen = member.Field is not null || Find<JsonIncludeAttribute>(member) is not null;
        bool canSet = member.Setter is { } setter ? isOpen || setter.IsPublic : member.CanSet && member.BackingField is not null;
        property.Get = member.CanGet && (isOpen || member.Getter!.IsPublic) ? member.GetValue : null;
        property.Set = canSet && condition != JsonIgnoreCondition.WhenReading ? member.SetValue : null;
        property.Order = Find<JsonPropertyOrderAttribute>(member)?.Order ?? 0;
        property.NumberHandling = Find<JsonNumberHandlingAttribute>(member)?.Handling;
        property.ObjectCreationHandling = Find<JsonObjectCreationHandlingAttribute>(member)?.Handling;
        property.IsExtensionData = Find<JsonExtensionDataAttribute>(member) is not null;
        property.IsRequired = property.Set is not null && (Find<JsonRequiredAttribute>(member) is not null || Find<RequiredMemberAttribute>(member) is not null);
        property.CustomConverter = Find<JsonConverterAttribute>(member) is { } attribute ? ConverterBindings.Create(attribute, member.Type) : null;
        if (condition is not null)
        {
            object? empty = member.Type.IsValueType ? Array.CreateInstance(member.Type, 1).GetValue(0) : null;
            property.ShouldSerialize = (_, value) => condition switch
            {
                JsonIgnoreCondition.WhenWritingNull => value is not null,
                JsonIgnoreCondition.WhenWritingDefault => !Equals(value, empty),
                _ => condition != JsonIgnoreCondition.WhenWriting,
            };
        }
        else if (property.Set is null && (member.Field is null ? options.IgnoreReadOnlyProperties : options.IgnoreReadOnlyFields) && PartBinding.PartOf(member.Type) == (Nullable.GetUnderlyingType(member.Type) ?? member.Type))
        {
            property.ShouldSerialize = static (_, _) => false;
        }

        return property;
    }

    private static bool IsIncluded(MemberModel member, bool includesFields) =>
        Find<JsonIncludeAttribute>(member) is not null || (member.Field is { } field ? field.IsPublic && includesFields : member.Getter?.IsPublic == true || member.Setter?.IsPublic == true);

    private static JsonIgnoreCondition? ConditionOf(MemberModel member) => Find<JsonIgnoreAttribute>(member)?.Condition;

    private static T? Find<T>(MemberModel member)
        where T : Attribute => member.Info.GetCustomAttribute<T>(inherit: false);
}
