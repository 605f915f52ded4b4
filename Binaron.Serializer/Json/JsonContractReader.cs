using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Json;

/// <summary>Restates System.Text.Json's contract for an object as an <see cref="ObjectContract"/>. No modifier has touched it.</summary>
internal static class JsonContractReader
{
    /// <summary>What an <see cref="ObjectContract"/> cannot say about the type.</summary>
    public static Handover HandoverOf(JsonTypeInfo info)
    {
        TypeModel model = TypeModel.Of(info.Type);
        bool hasCallbacks = (info.OnSerializing ?? info.OnSerialized ?? info.OnDeserializing ?? info.OnDeserialized) is not null;
        if (info.ElementType is not null || ScalarLike(info.Type) || (hasCallbacks && info.Type.IsValueType)
            || (info.Properties.Count == 0 && info.OriginatingResolver is JsonSerializerContext)
            || NewerJsonContracts.IsClassified(info) || NewerJsonContracts.HasAttributes(info.Type, countsPolicies: false)
            || info.Properties.Any(property => IsUsed(property) && ModelOf(model, property) is null))
        {
            return Handover.All;
        }

        // Without identifiers, no name is metadata.
        Handover handover = info.PolymorphismOptions?.DerivedTypes.All(static derived => derived.TypeDiscriminator is null) == true ? Handover.JsonReading : Handover.None;
        handover |= info.Properties.Any(static property => property.IsRequired && !IsUsed(property)) ? Handover.Reading : Handover.None;
        handover |= info.PolymorphismOptions is null && PolymorphismOf(info) is not null ? Handover.Json : Handover.None;
        foreach (JsonPropertyInfo property in info.Properties.Where(IsUsed))
        {
            JsonObjectCreationHandling creation = property.ObjectCreationHandling ?? info.PreferredPropertyObjectCreationHandling ?? info.Options.PreferredObjectCreationHandling;
            if (creation == JsonObjectCreationHandling.Populate || property.AssociatedParameter is { IsMemberInitializer: true }
                || (property.AssociatedParameter is not null && ConditionOf(property) == JsonIgnoreCondition.WhenReading))
            {
                handover |= Handover.Reading;
            }

            if (property.IsExtensionData && (property.CustomConverter is not null || property.Get is null || property.Set is null || HasCustomConverter(property, info.Options)
                || property.PropertyType.Name == typeof(IReadOnlyDictionary<,>).Name))
            {
                return Handover.All;
            }

            // Number handling reaches everything inside an untyped member.
            if ((property.NumberHandling ?? info.NumberHandling) is not null && PartBinding.PartOf(property.PropertyType) == typeof(object))
            {
                handover |= Handover.JsonWriting;
            }
        }

        return handover;
    }

    /// <summary>A closed type's derived types have identifiers in binary, also where System.Text.Json was not told to infer them.</summary>
    public static Polymorphism? PolymorphismOf(JsonTypeInfo info) =>
        Polymorphism.Of(info.PolymorphismOptions)
        ?? (info.Type.IsAbstract && Annotations.Of(info.Type) is { ClosedTo: not null } closed ? DerivedTypeList.Of(info.Type, closed, out _) : null);

    public static ObjectContract Read(JsonTypeInfo info)
    {
        JsonSerializerOptions options = info.Options;
        TypeModel model = TypeModel.Of(info.Type);
        var contract = new ObjectContract(info.Type)
        {
            IgnoresCase = options.PropertyNameCaseInsensitive,
            RefusesRepeatedMembers = !options.AllowDuplicateProperties,
            OnSerializing = info.OnSerializing,
            OnSerialized = info.OnSerialized,
            OnDeserializing = info.OnDeserializing,
            OnDeserialized = info.OnDeserialized,
            Polymorphism = PolymorphismOf(info),
        };

        List<(JsonPropertyInfo Property, MemberContract Member)> members = [];
        foreach (JsonPropertyInfo property in info.Properties)
        {
            // An ignored member stays, so that its name is known and does not count as extension data.
            if (ModelOf(model, property) is { } found)
            {
                MemberContract member = Read(info, property, found);
                members.Add((property, member));
                if (property.IsExtensionData)
                {
                    contract.ExtensionData = member;
                }
                else
                {
                    contract.Members.Add(member);
                }
            }
        }

        contract.RefusesUnknownMembers = contract.ExtensionData is null && (info.UnmappedMemberHandling ?? options.UnmappedMemberHandling) == JsonUnmappedMemberHandling.Disallow;
        ReadConstructor(contract, info, members);
        return contract;
    }

    private static MemberContract Read(JsonTypeInfo info, JsonPropertyInfo property, MemberModel model)
    {
        JsonSerializerOptions options = info.Options;
        JsonIgnoreCondition? condition = ConditionOf(property);
        bool checksNull = options.RespectNullableAnnotations && !model.Type.IsValueType;

        // The options' conditions do not show in the property. They apply where there is no attribute, and spare collections.
        bool isReadOnlyIgnored = condition is null && property.Set is null && (model.Field is null ? options.IgnoreReadOnlyProperties : options.IgnoreReadOnlyFields)
            && !IsCollection(property, options);
        bool canSet = property.Set is not null && (condition is not null || property.Get is not null || !IsCollection(property, options));
        return new(model, property.Name)
        {
            Omission = property.Get is null || isReadOnlyIgnored ? Omission.Always : (condition ?? options.DefaultIgnoreCondition) switch
            {
                JsonIgnoreCondition.Always or JsonIgnoreCondition.WhenWriting => Omission.Always,
                JsonIgnoreCondition.WhenWritingNull => Omission.WhenNull,
                JsonIgnoreCondition.WhenWritingDefault => Omission.WhenDefault,
                _ => condition is null && !property.IsRequired ? Omission.ByOptions : Omission.Never,
            },
            Restoration = canSet ? Restoration.Set : Restoration.None,
            IsRequired = property.IsRequired,
            RefusesNullOnWrite = checksNull && !property.IsGetNullable,
            RefusesNullOnRead = checksNull && !property.IsSetNullable,
            Converter = property.CustomConverter,
            NumberHandling = property.NumberHandling ?? info.NumberHandling,
        };
    }

    private static void ReadConstructor(ObjectContract contract, JsonTypeInfo info, List<(JsonPropertyInfo Property, MemberContract Member)> members)
    {
        Type type = info.Type;
        bool isOwn = false;
        contract.Constructor = type.IsAbstract ? null : info.ConstructorAttributeProvider as ConstructorInfo;
        if (Trimming.CanEmit && !type.IsAbstract && RefGetterResolver.Handles(type))
        {
            (isOwn, contract.Constructor) = (true, RefGetterResolver.ConstructorOf(type));
        }

        if (contract.Constructor is null)
        {
            contract.ConstructionFault = type.IsValueType ? null : type.IsAbstract
                ? "it is abstract or an interface, and the message names none of its [JsonDerivedType]s"
                : "it has no parameterless constructor, single public constructor or [JsonConstructor]";
            return;
        }

        foreach (ParameterInfo parameter in contract.Constructor.GetParameters())
        {
            (JsonPropertyInfo? property, MemberContract? member) = members.Find(pair => isOwn
                ? pair.Member.Model.Name.Equals(parameter.Name, StringComparison.OrdinalIgnoreCase) && pair.Member.Model.Type == parameter.ParameterType
                : pair.Property.AssociatedParameter?.Position == parameter.Position);
            contract.Parameters.Add(new(parameter, member?.Name ?? parameter.Name ?? "", member)
            {
                IsRead = property is not null && IsUsed(property),
                IsRequired = member is null || member.IsRequired,
                DefaultValue = parameter.HasDefaultValue ? DefaultOf(parameter) : null,
            });
        }
    }

    /// <summary>Reflection gives the default of a nullable enum as its underlying integer.</summary>
    private static object? DefaultOf(ParameterInfo parameter) =>
        parameter.DefaultValue is { } value && Nullable.GetUnderlyingType(parameter.ParameterType) is { IsEnum: true } type ? Enum.ToObject(type, value) : parameter.DefaultValue;

    /// <summary>A scalar of ours that System.Text.Json takes for an object.</summary>
    private static bool ScalarLike(Type type) => type == typeof(System.Numerics.BigInteger);

    private static bool IsUsed(JsonPropertyInfo property) => property.Get is not null || property.Set is not null;

    private static bool IsCollection(JsonPropertyInfo property, JsonSerializerOptions options) =>
        property.CustomConverter is null && IsUsed(property) && options.GetTypeInfo(property.PropertyType).Kind is JsonTypeInfoKind.Enumerable or JsonTypeInfoKind.Dictionary;

    private static bool HasCustomConverter(JsonPropertyInfo property, JsonSerializerOptions options) =>
        options.Converters.Any(converter => converter.CanConvert(property.PropertyType) || converter.CanConvert(typeof(string)));

    private static MemberModel? ModelOf(TypeModel model, JsonPropertyInfo property) =>
        property.AttributeProvider is MemberInfo declaration && model.Find(declaration) is { IsAccessible: true } found
            && (found.Type == property.PropertyType || !IsUsed(property)) ? found : null;

    private static JsonIgnoreCondition? ConditionOf(JsonPropertyInfo property) =>
        (property.AttributeProvider as MemberInfo)?.GetCustomAttribute<JsonIgnoreAttribute>(inherit: false)?.Condition;
}
