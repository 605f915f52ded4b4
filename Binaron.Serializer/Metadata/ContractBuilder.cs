using System.Collections;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Metadata;

/// <summary>Binaron's rules for members, names and construction.</summary>
internal sealed partial class ContractBuilder
{
    private readonly ObjectContract _contract;
    private readonly JsonSerializerOptions? _options;
    private readonly bool _isVersion4;
    private readonly SerializerAdapter? _adapter;
    private readonly bool _keepsJsonMembers;
    private readonly ResolverChanges? _changes;

    /// <summary>The interface that the object is declared as, if that has a say.</summary>
    private readonly Type? _view;

    /// <summary>The type whose members travel. A proxy's own, such as its loader, never do.</summary>
    private readonly Type _entity;
    private readonly Annotations _type;
    private readonly List<MemberModel> _ignored = [];

    /// <summary>One for each of the ignored members.</summary>
    private readonly List<Annotations> _ofIgnored = [];

    /// <summary>One for each member of the contract.</summary>
    private readonly List<Annotations> _annotations = [];

    private Type? _lastBase;
    private Annotations? _ofLastBase;

    private ContractBuilder(Type type, JsonSerializerOptions? options, RuleSet ruleSet, SerializerAdapter? adapter, Type? view, bool keepsJsonMembers)
    {
        _contract = new ObjectContract(type);
        _options = options;
        _isVersion4 = ruleSet == RuleSet.Binaron4;
        IsForWeb = ruleSet == RuleSet.WebClient;
        _entity = Proxies.EntityOf(type);
        _type = IsForWeb ? Annotations.ForWeb(_entity) : Annotations.OfType(_entity, _isVersion4);
        (_adapter, _view, _keepsJsonMembers) = (adapter, view, keepsJsonMembers);
        _changes = options is null ? null : ResolverChanges.Of(_entity, options);
    }

    /// <summary>A web server knows only System.Text.Json's attributes, so those of other serializers neither rename a member nor make members opt-in.</summary>
    private bool IsForWeb { get; }

    /// <summary>Under <see cref="RuleSet.Binaron4"/>, the attributes that 4.1 did not know have no say in members and names.</summary>
    public static ObjectContract Build(Type type, JsonSerializerOptions? options, RuleSet ruleSet, SerializerAdapter? adapter = null, Type? view = null, bool keepsJsonMembers = false) =>
        new ContractBuilder(type, options, ruleSet, adapter, view, keepsJsonMembers).Build();

    private ObjectContract Build()
    {
        _changes?.ApplyTo(_type);
        CheckKnown(_type, "it");
        if (_type.Condition == JsonIgnoreCondition.Always)
        {
            Refuse("it is marked with [JsonIgnore], which on a type needs a Condition");
        }

        foreach (MemberModel model in TypeModel.Of(_entity).Members)
        {
            Consider(model);
        }

        if (!_isVersion4 && !IsForWeb)
        {
            MemberConditions.AddTo(_contract, _entity, IsJsonMember);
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

        if ((_type.HasDerivedTypes || _type.ClosedTo is not null) && _entity == _contract.Type)
        {
            _contract.Polymorphism = DerivedTypeList.Of(_entity, _type, out string? fault);
            _contract.Fault ??= fault;
        }

        Callbacks.AddTo(_contract);
        for (int i = 0; i < _annotations.Count && !IsForWeb; i++)
        {
            ApplyBlanks(_contract.Members[i], _annotations[i]);
        }

        _changes?.ApplyTo(_contract);
        _contract.Fault ??= _changes?.Fault;
        _contract.Fault = (_type.IsInlineBuffer ? "it is an inline array, whose elements are not members" : OpaqueTypes.FaultOf(_contract.Type)) ?? _contract.Fault;
        if ((_type.HasForeignForm || typeof(ISerializable).IsAssignableFrom(_entity)) && _ignored.Count == 0 && OpaqueTypes.IsHollow(_contract))
        {
            Refuse(OpaqueTypes.ForeignFormOf(_contract));
        }

        StateRules.Apply(_contract, _ignored, _isVersion4);
        if (!_isVersion4 && !IsForWeb && !_keepsJsonMembers)
        {
            AddStaticMembers();
        }

        if (_contract.ExtensionData is not null || _contract.RefusesUnknownMembers)
        {
            AddIgnoredNames();
        }

        return _contract;
    }

    private void Refuse(string reason) => _contract.Fault ??= reason;

    private void CheckKnown(Annotations annotations, string subject)
    {
        if (annotations.UnknownToUs is { } unknown)
        {
            Refuse($"{subject} has {unknown}, which may change what travels and is newer than this library");
        }
    }

    private void Consider(MemberModel model)
    {
        // F# makes the field of a mutable record member public, beside its property.
        if (model.Name.EndsWith('@'))
        {
            return;
        }

        Annotations annotations = IsForWeb ? Annotations.ForWeb(model, _options) : _type.For(model, _view);
        bool isJsonMember = IsJsonMember(model);
        annotations = isJsonMember ? AsJsonMember(model, annotations) : annotations;
        bool isVisible = model.IsPublic || model.Setter is { IsPublic: true } || (annotations.IsFSharp && _type.IsFSharp);
        bool isLeftOut = annotations.Condition == JsonIgnoreCondition.Always || (isVisible && !annotations.IsIncluded && !IsForWeb && !isJsonMember && IsOptIn(model));
        if (!isLeftOut && (annotations.IsIncluded ? !model.IsHidden || annotations.Name is not null : isVisible && !model.IsHidden))
        {
            _changes?.ApplyTo(model, annotations);
        }

        if (isLeftOut || annotations.Condition == JsonIgnoreCondition.Always)
        {
            _ignored.Add(model);
            _ofIgnored.Add(annotations);
            return;
        }

        if (!isVisible && !annotations.IsIncluded)
        {
            return;
        }

        annotations.Condition ??= _type.Condition;
        if (!isJsonMember)
        {
            annotations.TakeItemSettings(_type);
        }

        string name = NameOf(model, annotations);
        MemberContract? namesake = Find(name);
        if (model.IsHidden && (annotations.Name is null || namesake is not null))
        {
            return;
        }

        if (annotations.UnknownToUs is not null)
        {
            CheckKnown(annotations, $"its member {model.Name}");
        }

        if (!isJsonMember)
        {
            AddFormerName(model, annotations, name);
        }

        // A client that was given an adapter runs its converters, though a server knows none of them.
        Annotations foreign = IsForWeb && _adapter is not null ? Annotations.Of(model) : annotations;
        var member = new MemberContract(model, name)
        {
            FormerNames = annotations.FormerNames,
            Restoration = RestorationOf(model),
            NumberHandling = annotations.NumberHandling ?? _type.NumberHandling,
            Converter = annotations.ConverterSite is { } site ? ConverterOf(model, site) : null,
            HasForeignConverter = annotations.HasForeignForm,
            Form = foreign.Form,
            ItemForm = foreign.ItemForm,
            Owner = _adapter is null ? null : _entity,
        };
        if (!model.IsAccessible)
        {
            Refuse($"its member {model.Name} is a pointer or a ref struct");
        }
        else if (annotations.IsExtensionData)
        {
            AddExtensionData(member, annotations);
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

    private bool IsOptIn(MemberModel model) => _type.IsOptIn || AnnotationsOf(model.Declarations[^1].DeclaringType!).IsOptIn;

    /// <summary>Those of the type or of one of its base classes, whose members come one after the other.</summary>
    private Annotations AnnotationsOf(Type level)
    {
        if (level == _entity)
        {
            return _type;
        }

        if (level != _lastBase)
        {
            (_lastBase, _ofLastBase) = (level, Annotations.OfType(level, _isVersion4));
        }

        return _ofLastBase!;
    }

    private static Restoration RestorationOf(MemberModel model) =>
        model.CanSet ? Restoration.Set
        : model.BackingField is not null || BackingFields.Forwarder(model) is not null ? Restoration.Restore
        : Restoration.None;

    private void Complete(MemberContract member, Annotations annotations, bool setsRequired)
    {
        ParameterContract? parameter = _contract.Parameters.Find(parameter => parameter.Member == member);
        if (parameter is not null && !_isVersion4 && !IsForWeb && !IsJsonMember(member.Model))
        {
            TakeFromParameter(member, annotations, Annotations.Of(parameter.Parameter));
        }

        if (annotations.Condition == JsonIgnoreCondition.WhenReading)
        {
            (member.Restoration, member.IsSkippedOnReading) = (Restoration.None, true);
            parameter?.IsRead = false;
        }
        else if (member.Restoration == Restoration.Restore && IsAlias(member.Model))
        {
            member.Restoration = Restoration.None;
        }

        // The constructor of a long Tuple throws unless it is given the rest.
        bool isRestOfTuple = member.Model.Name == "Rest" && _contract.Type is { Namespace: "System", Name: "Tuple`8" };
        bool isRequired = annotations.IsRequired || isRestOfTuple || (annotations.HasRequiredModifier && !setsRequired && member.ShouldWrite is null)
            || (parameter is { Parameter.IsOptional: false } && _options is { RespectRequiredConstructorParameters: true });
        member.IsRequired = isRequired && (parameter?.IsRead ?? member.Restoration != Restoration.None);
        member.RefusesNullOnWrite = member.RefusesNullOnRead = annotations.RefusesNull || isRestOfTuple;

        // A required member that was left out could not be read back.
        Omission omission = OmissionOf(member.Model, annotations);
        member.Omission = member.IsRequired && omission != Omission.Always ? Omission.Never : omission;
        if (!IsForWeb && (annotations.DefaultHandling is not null || _adapter is not null))
        {
            ApplyDefault(member, annotations, parameter);
        }

        if (parameter is null && Reuses(member, annotations))
        {
            member.Restoration = Restoration.Populate;
        }
    }

    private static void TakeFromParameter(MemberContract member, Annotations annotations, Annotations parameter)
    {
        annotations.TakeFrom(parameter);
        member.Form = annotations.Form;
        member.ItemForm = annotations.ItemForm;
    }

    /// <summary>A collection is left out of this: items that were added to its initial ones would double with each round trip.</summary>
    private bool Reuses(MemberContract member, Annotations annotations) =>
        (annotations.Reuses ?? _type.Reuses ?? _options?.PreferredObjectCreationHandling == JsonObjectCreationHandling.Populate)
        && member is { Restoration: Restoration.Set, Converter: null, Form: null, Model: { CanGet: true, Type: { IsClass: true, IsAbstract: false } type } }
        && type.Assembly != typeof(object).Assembly && !type.IsAssignableTo(typeof(IEnumerable)) && !DerivedTypeList.IsDeclaredBy(type);

    /// <summary>Whether a getter shows a field that another member sets, whose setter must not be bypassed, or a part of one that it restores.</summary>
    private bool IsAlias(MemberModel model)
    {
        FieldInfo? own = model.BackingField;
        FieldInfo field = own ?? BackingFields.Forwarder(model)!;
        return field != BackingFields.Generated(model.Info.DeclaringType!, model.Name)
            && _contract.Members.Exists(other => (own is null || other.Model.CanSet) && other.Model.BackingField?.HasSameMetadataDefinitionAs(field) == true);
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

    private JsonConverter? ConverterOf(MemberModel model, MemberInfo site)
    {
        JsonConverterAttribute attribute = site.GetCustomAttribute<JsonConverterAttribute>(false)!;
        object? created = attribute.ConverterType is { } type
            ? type.GetConstructor(Type.EmptyTypes)?.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null)
            : attribute.CreateConverter(model.Type);
        if (created is not JsonConverter)
        {
            Refuse($"the [JsonConverter] on its member {model.Name} does not name a JsonConverter with a public parameterless constructor");
        }

        return created as JsonConverter;
    }

    private void AddExtensionData(MemberContract member, Annotations annotations)
    {
        Type type = member.Model.Type;
        bool isUsual = type == typeof(JsonObject) || type.IsAssignableTo(typeof(IDictionary<string, object>)) || type.IsAssignableTo(typeof(IDictionary<string, JsonElement>))
            || type == typeof(IReadOnlyDictionary<string, object>) || type == typeof(IReadOnlyDictionary<string, JsonElement>);
        member.ForeignBag = isUsual ? null : ForeignBag.Of(type, _adapter);
        if (_contract.ExtensionData is not null)
        {
            Refuse("more than one of its members is marked with [JsonExtensionData]");
        }
        else if (!member.Model.CanGet || !(isUsual || member.ForeignBag is not null))
        {
            bool holdsNodes = type.Namespace == "Newtonsoft.Json.Linq" || type.GenericTypeArguments is [_, { Namespace: "Newtonsoft.Json.Linq" }];
            Refuse(holdsNodes
                ? $"its [JsonExtensionData] member {member.Model.Name} holds Json.NET's nodes, which need WithJsonNet() from the package Binaron.Serializer.JsonNet"
                : $"its [JsonExtensionData] member {member.Model.Name} is not a readable JsonObject or dictionary from string to object or JsonElement");
        }
        else
        {
            member.KeepsIdentifiers = true;
            (member.HidesEntries, member.TakesNoEntries) = (!annotations.WritesExtensionData, !annotations.ReadsExtensionData);
            _contract.ExtensionData = member;
        }
    }
}
