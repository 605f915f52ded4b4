using System.Reflection;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

/// <summary>Binaron's rules for members, names and construction.</summary>
internal sealed class ContractBuilder
{
    private readonly ObjectContract _contract;
    private readonly JsonSerializerOptions? _options;
    private readonly bool _isVersion4;

    /// <summary>The type whose members travel. A proxy's own, such as its loader, never do.</summary>
    private readonly Type _entity;
    private readonly Annotations _type;
    private readonly List<MemberModel> _ignored = [];

    /// <summary>One for each member of the contract.</summary>
    private readonly List<Annotations> _annotations = [];

    private ContractBuilder(Type type, JsonSerializerOptions? options, RuleSet ruleSet)
    {
        _contract = new ObjectContract(type);
        _options = options;
        _isVersion4 = ruleSet == RuleSet.Binaron4;
        IsForWeb = ruleSet == RuleSet.WebClient;
        _entity = Proxies.EntityOf(type);
        _type = Annotations.Of(_entity, _isVersion4);
    }

    /// <summary>A web server knows only System.Text.Json's attributes, so those of other serializers neither rename a member nor make members opt-in.</summary>
    private bool IsForWeb { get; }

    /// <summary>Under <see cref="RuleSet.Binaron4"/>, the attributes that 4.1 did not know have no say in members and names.</summary>
    public static ObjectContract Build(Type type, JsonSerializerOptions? options, RuleSet ruleSet) => new ContractBuilder(type, options, ruleSet).Build();

    private ObjectContract Build()
    {
        foreach (MemberModel model in TypeModel.Of(_entity).Members)
        {
            Consider(model);
        }

        bool setsRequired = ConstructorChooser.Choose(_contract, _ignored, _type.IsFSharp);
        for (int i = 0; i < _annotations.Count; i++)
        {
            Complete(_contract.Members[i], _annotations[i], setsRequired);
        }

        _contract.RefusesUnknownMembers = _type.RefusesUnknownMembers ?? false;
        if (_options is not null)
        {
            ApplyStrictness(_options);
        }

        if (_type.HasDerivedTypes && _entity == _contract.Type)
        {
            AddDerivedTypes();
        }

        Callbacks.AddTo(_contract);
        _contract.Fault = (_type.IsInlineBuffer ? "it is an inline array, whose elements are not members" : OpaqueTypes.FaultOf(_contract)) ?? _contract.Fault;
        if ((_type.HasForeignForm || typeof(ISerializable).IsAssignableFrom(_entity)) && _ignored.Count == 0 && OpaqueTypes.IsHollow(_contract))
        {
            Refuse(OpaqueTypes.ForeignForm);
        }

        if (_contract.ExtensionData is not null || _contract.RefusesUnknownMembers)
        {
            AddIgnoredNames();
        }

        return _contract;
    }

    private void Refuse(string reason) => _contract.Fault ??= reason;

    private void Consider(MemberModel model)
    {
        // F# makes the field of a mutable record member public, beside its property.
        if (model.Name.EndsWith('@'))
        {
            return;
        }

        var annotations = Annotations.Of(model, _isVersion4);
        bool isVisible = model.IsPublic || model.Setter is { IsPublic: true } || (annotations.IsFSharp && _type.IsFSharp);
        if (annotations.Condition == JsonIgnoreCondition.Always || (isVisible && !annotations.IsIncluded && !IsForWeb && IsOptIn(model)))
        {
            _ignored.Add(model);
            return;
        }

        if (!isVisible && !annotations.IsIncluded)
        {
            return;
        }

        string name = NameOf(model, annotations);
        MemberContract? namesake = Find(name);
        if (model.IsHidden && (annotations.Name is null || namesake is not null))
        {
            return;
        }

        var member = new MemberContract(model, name)
        {
            FormerNames = annotations.FormerNames,
            Restoration = RestorationOf(model),
            NumberHandling = annotations.NumberHandling ?? _type.NumberHandling,
            Converter = annotations.MayHaveConverter ? ConverterOf(model) : null,
            HasForeignConverter = annotations.HasForeignForm,
        };
        if (!model.IsAccessible)
        {
            Refuse($"its member {model.Name} is a pointer or a ref struct");
        }
        else if (annotations.IsExtensionData)
        {
            AddExtensionData(member);
        }
        else if (namesake is not null)
        {
            Refuse($"its members {namesake.Model.Name} and {model.Name} are both named '{name}'");
        }
        else
        {
            Add(member, annotations);
        }
    }

    private string NameOf(MemberModel model, Annotations annotations) =>
        (IsForWeb ? annotations.JsonName : annotations.Name) ?? _options?.PropertyNamingPolicy?.ConvertName(model.Name) ?? model.Name;

    /// <summary>
    /// Makes the names of ignored members known, so that their values are neither refused nor kept and passed on. A property
    /// without a field of its own may be a view of the extension data, which then has to keep its value.
    /// </summary>
    private void AddIgnoredNames()
    {
        MemberContract? bag = _contract.ExtensionData;
        foreach (MemberModel model in _ignored)
        {
            var annotations = Annotations.Of(model, _isVersion4);
            string name = NameOf(model, annotations);
            if (annotations.Condition == JsonIgnoreCondition.Always && model is { IsPublic: true, IsAccessible: true }
                && (bag is null || model.BackingField is not null) && !IsRead(name))
            {
                _contract.Members.Add(new MemberContract(model, name) { Omission = Omission.Always });
                bag?.IgnoredNames = [.. bag.IgnoredNames, name];
            }
        }
    }

    private bool IsRead(string name) =>
        _contract.Members.SelectMany(static member => member.FormerNames.Append(member.Name))
            .Concat(_contract.Parameters.Where(static parameter => parameter.IsRead).SelectMany(static parameter => parameter.FormerNames.Append(parameter.Name)))
            .Contains(name, StringComparer.OrdinalIgnoreCase);

    private MemberContract? Find(string name)
    {
        foreach (MemberContract member in _contract.Members)
        {
            if (member.Name == name)
            {
                return member;
            }
        }

        return null;
    }

    private void Add(MemberContract member, Annotations annotations)
    {
        int index = _annotations.Count;
        while (index > 0 && (_annotations[index - 1].Order ?? 0) > (annotations.Order ?? 0))
        {
            index--;
        }

        _annotations.Insert(index, annotations);
        _contract.Members.Insert(index, member);
    }

    private bool IsOptIn(MemberModel model) =>
        _type.IsOptIn || (model.Declarations[^1].DeclaringType is { } owner && owner != _entity && Annotations.Of(owner, _isVersion4).IsOptIn);

    private static Restoration RestorationOf(MemberModel model) =>
        model.CanSet ? Restoration.Set
        : model.BackingField is not null || BackingFields.Forwarder(model) is not null ? Restoration.Restore
        : Restoration.None;

    private void Complete(MemberContract member, Annotations annotations, bool setsRequired)
    {
        ParameterContract? parameter = _contract.Parameters.Find(parameter => parameter.Member == member);
        if (annotations.Condition == JsonIgnoreCondition.WhenReading)
        {
            member.Restoration = Restoration.None;
            parameter?.IsRead = false;
        }
        else if (member.Restoration == Restoration.Restore && IsAlias(member.Model))
        {
            member.Restoration = Restoration.None;
        }

        // The constructor of a long Tuple throws unless it is given the rest.
        bool isRestOfTuple = member.Model.Name == "Rest" && _contract.Type is { Namespace: "System", Name: "Tuple`8" };
        bool isRequired = annotations.IsRequired || isRestOfTuple || (annotations.HasRequiredModifier && !setsRequired)
            || (parameter is { Parameter.IsOptional: false } && _options is { RespectRequiredConstructorParameters: true });
        member.IsRequired = isRequired && (parameter?.IsRead ?? member.Restoration != Restoration.None);
        member.RefusesNullOnWrite = member.RefusesNullOnRead = annotations.RefusesNull || isRestOfTuple;

        // A required member that was left out could not be read back.
        Omission omission = OmissionOf(member.Model, annotations);
        member.Omission = member.IsRequired && omission != Omission.Always ? Omission.Never : omission;
    }

    /// <summary>Whether a getter shows a field that another member sets, whose setter must not be bypassed, or a part of one that it restores.</summary>
    private bool IsAlias(MemberModel model)
    {
        FieldInfo? own = model.BackingField;
        FieldInfo field = own ?? BackingFields.Forwarder(model)!;
        return field != BackingFields.Generated(model.Info.DeclaringType!, model.Name)
            && _contract.Members.Exists(other => (own is null || other.Model.CanSet) && other.Model.BackingField?.HasSameMetadataDefinitionAs(field) == true);
    }

    private Omission OmissionOf(MemberModel model, Annotations annotations)
    {
        if (!model.CanGet || !(model.IsPublic || annotations.IsIncluded || annotations.IsFSharp))
        {
            return Omission.Always;
        }

        return (annotations.Condition ?? (_options is null ? null : ConditionOf(model, _options))) switch
        {
            JsonIgnoreCondition.Never => Omission.Never,
            JsonIgnoreCondition.WhenWritingNull => Omission.WhenNull,
            JsonIgnoreCondition.WhenWritingDefault => Omission.WhenDefault,
            JsonIgnoreCondition.WhenWriting => Omission.Always,
            _ => Omission.ByOptions,
        };
    }

    private static JsonIgnoreCondition? ConditionOf(MemberModel model, JsonSerializerOptions options)
    {
        if (!model.CanSet && (model.Field is null ? options.IgnoreReadOnlyProperties : options.IgnoreReadOnlyFields) && !BackingFields.IsCollection(model.Type))
        {
            return JsonIgnoreCondition.WhenWriting;
        }

#pragma warning disable SYSLIB0020 // Obsolete, but it still says what the caller wants.
        return options.IgnoreNullValues ? JsonIgnoreCondition.WhenWritingNull
#pragma warning restore SYSLIB0020
            : options.DefaultIgnoreCondition == JsonIgnoreCondition.Never ? null
            : options.DefaultIgnoreCondition;
    }

    private void ApplyStrictness(JsonSerializerOptions options)
    {
        _contract.RefusesRepeatedMembers = !options.AllowDuplicateProperties;
        _contract.RefusesUnknownMembers = _type.RefusesUnknownMembers
            ?? (options.UnmappedMemberHandling == JsonUnmappedMemberHandling.Disallow && _contract.ExtensionData is null);
        if (!options.RespectNullableAnnotations)
        {
            return;
        }

        var context = new NullabilityInfoContext();
        foreach (MemberContract member in _contract.Members.FindAll(static member => !member.Model.Type.IsValueType))
        {
            NullabilityInfo info = member.Model.Field is { } field ? context.Create(field) : context.Create((PropertyInfo)member.Model.Info);
            member.RefusesNullOnWrite |= info.ReadState == NullabilityState.NotNull;
            member.RefusesNullOnRead |= (member.Model.CanSet ? info.WriteState : info.ReadState) == NullabilityState.NotNull;
        }
    }

    private JsonConverter? ConverterOf(MemberModel model)
    {
        JsonConverterAttribute? attribute = null;
        foreach (MemberInfo declaration in model.Declarations)
        {
            attribute ??= declaration.GetCustomAttribute<JsonConverterAttribute>(false);
        }

        object? created = attribute!.ConverterType is { } type
            ? type.GetConstructor(Type.EmptyTypes)?.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null)
            : attribute.CreateConverter(model.Type);
        if (created is not JsonConverter)
        {
            Refuse($"the [JsonConverter] on its member {model.Name} does not name a JsonConverter with a public parameterless constructor");
        }

        return created as JsonConverter;
    }

    private void AddExtensionData(MemberContract member)
    {
        Type type = member.Model.Type;
        if (_contract.ExtensionData is not null)
        {
            Refuse("more than one of its members is marked with [JsonExtensionData]");
        }
        else if (!member.Model.CanGet
            || !(type == typeof(JsonObject) || typeof(IDictionary<string, object>).IsAssignableFrom(type) || typeof(IDictionary<string, JsonElement>).IsAssignableFrom(type)))
        {
            Refuse($"its [JsonExtensionData] member {member.Model.Name} is not a readable JsonObject or dictionary from string to object or JsonElement");
        }
        else
        {
            member.KeepsIdentifiers = true;
            _contract.ExtensionData = member;
        }
    }

    private void AddDerivedTypes()
    {
        List<(Type Type, object? Identifier)> derived = [];
        foreach (JsonDerivedTypeAttribute attribute in _contract.Type.GetCustomAttributes<JsonDerivedTypeAttribute>(false))
        {
            (Type type, object? identifier) = (attribute.DerivedType, attribute.TypeDiscriminator);
            if (!_contract.Type.IsAssignableFrom(type) || type.ContainsGenericParameters)
            {
                Refuse($"its [JsonDerivedType] names {type.Name}, which is not a closed type that derives from it");
            }
            else if (derived.Exists(other => other.Type == type || (identifier is not null && identifier.Equals(other.Identifier))))
            {
                Refuse($"its [JsonDerivedType] for {type.Name} repeats a type or an identifier");
            }
            else
            {
                derived.Add((type, identifier));
            }
        }

        JsonPolymorphicAttribute? settings = _contract.Type.GetCustomAttribute<JsonPolymorphicAttribute>(false);
        _contract.Polymorphism = new Polymorphism
        {
            IdentifierName = settings?.TypeDiscriminatorPropertyName ?? "$type",
            DerivedTypes = derived,
            UnknownTypes = settings?.UnknownDerivedTypeHandling ?? JsonUnknownDerivedTypeHandling.FailSerialization,
            IgnoresUnknownIdentifiers = settings?.IgnoreUnrecognizedTypeDiscriminators ?? false,
        };
    }
}
