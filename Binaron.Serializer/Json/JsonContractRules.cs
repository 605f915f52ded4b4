using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Codecs.Unions;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Json;

/// <summary>
/// How types travel under System.Text.Json's contract, in any format. A type gets our codecs only where they are
/// known to follow that contract; everything else is handed to System.Text.Json itself.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class JsonContractRules : Rules
{
    private static readonly Type[] ReadableCollections =
    [
        typeof(List<>), typeof(IList<>), typeof(ICollection<>), typeof(IEnumerable<>), typeof(IReadOnlyList<>), typeof(IReadOnlyCollection<>),
        typeof(HashSet<>), typeof(ISet<>), typeof(Queue<>), typeof(Dictionary<,>), typeof(IDictionary<,>), typeof(IReadOnlyDictionary<,>),
    ];

    private readonly JsonSerializerOptions _options;

    /// <summary>What the options alone hand over, for every object and collection.</summary>
    private readonly Handover _handover;

    /// <summary>The app's own choice, which wins over a type's converter but not over a member's. They do not reach into what is handed over.</summary>
    public JsonContractRules(RulesKey key, SurrogateSet surrogates)
        : base(key, surrogates)
    {
        JsonSerializerOptions given = key.JsonOptions ?? JsonSnapshot.Of(new()).Options;
        JsonSerializerOptions options = _options = new(given) { TypeInfoResolver = JsonTypeInfoResolver.Combine([.. given.TypeInfoResolverChain.Select(Extend)]) };
        options.MakeReadOnly();

        // A modifier can replace any accessor unseen, so nothing that it may have touched is compiled.
#pragma warning disable SYSLIB0020 // The obsolete option still takes effect.
        bool isOpaque = options.IgnoreNullValues || !options.TypeInfoResolverChain.All(IsUnmodified) || NewerJsonSettings.FindUnknown(options) is not null;
#pragma warning restore SYSLIB0020

        // The binary formats have references of their own, but no way to ignore a cycle.
        _handover = isOpaque || options.ReferenceHandler == ReferenceHandler.IgnoreCycles ? Handover.All : options.ReferenceHandler is null ? Handover.None : Handover.Json;
    }

    public override JsonSerializerOptions JsonOptions => _options;

    public override JavaScriptEncoder NameEncoder => _options.Encoder ?? JavaScriptEncoder.Default;

    public override Rules ForKeys => field ??= new KeyRules(this, this);

    /// <summary>False only where System.Text.Json works without reflection and has no contract for the type.</summary>
    public bool Describes(Type type) =>
        _options.TypeInfoResolverChain is { Count: > 0 } chain && (chain.Any(static resolver => resolver is not JsonSerializerContext) || TryGetInfo(type, out _) is not null);

    public bool WritesMembersOf(Type type) => Describes(type) && TryGetInfo(type, out _) is { Kind: JsonTypeInfoKind.Object };

    /// <summary>The contract of an enum whose name as a key is System.Text.Json's own; otherwise null.</summary>
    public JsonTypeInfo? NamedKey(Type type) => type.IsEnum && SurrogateOf(type) is null && TryGetInfo(type, out _) is { } info && IsBuiltIn(info) ? info : null;

    public override void Clear()
    {
        base.Clear();
        ForKeys.Clear();
    }

    /// <summary>System.Text.Json's contract for a type, if all of this work on it is handed over.</summary>
    public JsonTypeInfo? HandedOver(Type type, Handover work) =>
        BindingOf(type) is HandoverBinding binding && binding.HandsOver(work) ? binding.Info : null;

    /// <summary>The type whose codec writes a value that was found in an <see cref="object"/> slot, or null if only System.Text.Json can tell.</summary>
    public Type? WrittenAs(Type type, bool isBinary)
    {
        // Without a contract of its own, a value takes an ancestor's; and it is written through a polymorphic ancestor.
        if (type == typeof(object) || TryGetInfo(type, out _) is not { } info)
        {
            return null;
        }

        if (isBinary && _handover != Handover.All && type.BaseType is { } parent && Annotations.Of(parent) is { ClosedTo: not null, HasDerivedTypes: false }
            && TryGetInfo(parent, out _) is not null)
        {
            return parent;
        }

        List<Type> ancestors = [.. type.GetInterfaces()];
        for (Type? level = type.BaseType; level is not null; level = level.BaseType)
        {
            ancestors.Add(level);
        }

        // A modifier can make a type polymorphic without the attribute.
        return info.PolymorphismOptions is not null ? type : ancestors.FindAll(IsPolymorphic) switch
        {
            [] => type,
            [Type only] => only,
            _ => null,
        };

        bool IsPolymorphic(Type ancestor) =>
            (_handover == Handover.All || DerivedTypeList.IsDeclaredBy(ancestor)) && TryGetInfo(ancestor, out _)?.PolymorphismOptions is not null;
    }

    public override Binding? BindMember(MemberContract member, Type type)
    {
        if (member.Converter is { } converter)
        {
            // For a nullable, System.Text.Json wraps the converter that the attribute names, which hides an enum's fast path.
            return Nullable.GetUnderlyingType(type) is { } underlying && member.Model.Info.GetCustomAttribute<JsonConverterAttribute>(inherit: false) is { } attribute
                && ConverterBindings.Create(attribute, type) is { } named && !named.CanConvert(type)
                ? PartBinding.Of(type, underlying, ConverterBindings.Bind(underlying, named, _options))
                : ConverterBindings.Bind(type, converter, _options);
        }

        if (member.NumberHandling is not { } handling || handling == _options.NumberHandling || PartBinding.PartOf(type) is var part && !IsPlainNumber(part))
        {
            return null;
        }

        // The handling is a property of the member, so a collection that is handed over needs a contract of its own.
        Binding parts = PartBinding.Of(type, part, StrictScalarBinding.Of(_options.GetTypeInfo(part), handling));
        if (BindingOf(type) is not HandoverBinding whole)
        {
            return parts;
        }

        JsonTypeInfo info = _options.TypeInfoResolver!.GetTypeInfo(type, _options)!;
        info.NumberHandling = handling;
        return new HandoverBinding(info, parts, whole.Work);
    }

    protected override Binding Bind(Type type)
    {
        if (SurrogateOf(type) is { } surrogate)
        {
            return surrogate;
        }

        if (TryGetInfo(type, out string? reason) is not { } info)
        {
            return Refusal.Of(type, reason!);
        }

        if (!IsBuiltIn(info))
        {
            return new HandoverBinding(info, null, Handover.All);
        }

        if (Nullable.GetUnderlyingType(type) is not null)
        {
            return HandoverBinding.Of(info, ScalarBindings.TryBind(type), info.Kind == JsonTypeInfoKind.None && info.NumberHandling is null ? Handover.None : _handover);
        }

        if (type == typeof(object))
        {
            // In binary the value's own type is handed over instead, which keeps its identifier and lets a sequence be awaited.
            return HandoverBinding.Of(info, new UntypedBinding(this, info), _handover & ~Handover.BinaryWriting);
        }

        return info.Kind switch
        {
            JsonTypeInfoKind.None => BindValue(info),

            // Trimming may have taken members from a type that only System.Text.Json's generator covers.
            JsonTypeInfoKind.Object when !Trimming.CanEmit && Registrations.Find(type) is null => HandoverBinding.Of(info, null, Handover.All),
            JsonTypeInfoKind.Object => BindObject(info),
            JsonTypeInfoKind.Enumerable or JsonTypeInfoKind.Dictionary => BindCollection(info),
            _ => BindNewer(info),
        };
    }

    protected override ObjectContract CreateContract(Type type) =>
        HandoverOf(type) == Handover.All ? new(type) { Fault = "only System.Text.Json can follow its contract" } : JsonContractReader.Read(_options.GetTypeInfo(type));

    private static IJsonTypeInfoResolver Extend(IJsonTypeInfoResolver resolver) =>
        Trimming.CanEmit && resolver.GetType() == typeof(DefaultJsonTypeInfoResolver) && ((DefaultJsonTypeInfoResolver)resolver).Modifiers.Count == 0
            ? RefGetterResolver.Instance
            : resolver;

    private static bool IsUnmodified(IJsonTypeInfoResolver resolver) =>
        resolver is RefGetterResolver
        || (resolver is JsonSerializerContext && resolver.GetType().GetCustomAttribute<System.CodeDom.Compiler.GeneratedCodeAttribute>()?.Tool == "System.Text.Json.SourceGeneration");

    /// <summary>A node can hold any object, which is then written under the options of the call.</summary>
    private static bool MayWrapObjects(Type type) => typeof(JsonNode).IsAssignableFrom(type);

    private static bool IsBuiltIn(JsonTypeInfo info) => info.Converter.GetType().Assembly == typeof(JsonConverter).Assembly;

    /// <summary>Both ways of writing an enum share one converter type, so the converter is asked.</summary>
    private static bool IsNumericEnum(JsonTypeInfo info) =>
        Enum.GetValuesAsUnderlyingType(info.Type) is { Length: > 0 } values
        && JsonSerializer.SerializeToUtf8Bytes(Enum.ToObject(info.Type, values.GetValue(0)!), info)[0] != '"';

    private JsonTypeInfo? TryGetInfo(Type type, out string? reason)
    {
        try
        {
            reason = null;
            return _options.GetTypeInfo(type);
        }
        catch (Exception e) when (JsonErrors.Own(e) is null)
        {
            reason = $"System.Text.Json refuses it ({e.Message.TrimEnd('.')})";
            return null;
        }
    }

    private Binding? SurrogateOf(Type type) => Surrogates!.Find(type);

    private bool IsPlainNumber(Type type) =>
        SurrogateOf(type) is null && QuotedNumberBinding.IsNumber(type) && TryGetInfo(type, out _) is { Kind: JsonTypeInfoKind.None } info && IsBuiltIn(info);

    private Handover HandoverOf(Type type) =>
        _handover != Handover.All && TryGetInfo(type, out _) is { Kind: JsonTypeInfoKind.Object } info && IsBuiltIn(info) ? JsonContractReader.HandoverOf(info) | _handover : Handover.All;

    private Binding BindObject(JsonTypeInfo info)
    {
        // Only our own codec of a derived type can take the identifier from the base type's.
        Handover handover = HandoverOf(info.Type);
        foreach ((Type derived, _) in JsonContractReader.PolymorphismOf(info)?.DerivedTypes ?? [])
        {
            handover |= HandoverOf(derived);
        }

        return HandoverBinding.Of(info, handover == Handover.All ? null : ObjectBindings.Bind(info.Type), handover);
    }

    /// <summary>A kind that version 10 does not have. In binary a union names its case, which System.Text.Json's JSON does not.</summary>
    private Binding BindNewer(JsonTypeInfo info)
    {
        bool isOpaque = NewerJsonContracts.IsClassified(info) || NewerJsonContracts.HasAttributes(info.Type, countsPolicies: false);
        return HandoverBinding.Of(info, isOpaque ? null : CaseUnionBinding.TryBind(info.Type, IsPlainObject), Handover.Json);

        bool IsPlainObject(Type type) => !type.IsAbstract && TryGetInfo(type, out _) is { Kind: JsonTypeInfoKind.Object, PolymorphismOptions: null };
    }

    private Binding BindValue(JsonTypeInfo info)
    {
        Type type = info.Type;
        if (type.IsEnum ? IsNumericEnum(info) : ScalarKinds.Of(type) != ScalarKind.None)
        {
            return StrictScalarBinding.Of(info, info.NumberHandling ?? _options.NumberHandling);
        }

        return type == typeof(byte[]) ? HandoverBinding.Of(info, CollectionBindings.TryBind(type), Handover.JsonReading)
            : type == typeof(Memory<byte>) || type == typeof(ReadOnlyMemory<byte>) ? HandoverBinding.Of(info, CollectionBindings.TryBind(type), Handover.Json)
            : HandoverBinding.Of(info, JsonDomBindings.TryBind(type), Handover.Json | (MayWrapObjects(type) ? Handover.BinaryWriting : Handover.None));
    }

    /// <summary>A binary key is a value, so it must not have a converter that may spell a name otherwise. An enum's name has rules of its own.</summary>
    private Handover KeyHandover(Type? key)
    {
        if (key is null || SurrogateOf(key) is not null)
        {
            return Handover.None;
        }

        if (ScalarKinds.Of(key) == ScalarKind.None || TryGetInfo(key, out _) is not { Kind: JsonTypeInfoKind.None } info || !IsBuiltIn(info))
        {
            return Handover.All;
        }

        return key.IsEnum || ScalarKinds.Of(key) is >= ScalarKind.Half and <= ScalarKind.Double ? Handover.Json : Handover.None;
    }

    /// <summary>Whether a value may be written as raw text, before which System.Text.Json does not break an array's line.</summary>
    private bool MayBeRaw(Type type) =>
        type == typeof(object) || ScalarKinds.Of(type) is >= ScalarKind.Int128 and <= ScalarKind.Half || (TryGetInfo(type, out _) is { } info && !IsBuiltIn(info));

    private Binding BindCollection(JsonTypeInfo info)
    {
        (Type type, Type element) = (info.Type, info.ElementType!);
        Type[] interfaces = [type, .. type.GetInterfaces()];
        Type? View(Type definition, params Type[] arguments) =>
            Array.Find(interfaces, i => i.IsGenericType && i.GetGenericTypeDefinition() == definition && i.GenericTypeArguments.SequenceEqual(arguments));

        // Only our codecs can wait for elements, each of which still follows the contract.
        if (View(typeof(IAsyncEnumerable<>), element) is { } stream)
        {
            return HandoverBinding.Of(info, ViewBinding.Of(type, CollectionBindings.TryBind(stream)!), Handover.Reading | (_handover & Handover.JsonWriting));
        }

        Type? view = info.KeyType is { } key
            ? View(typeof(IDictionary<,>), key, element) ?? View(typeof(IReadOnlyDictionary<,>), key, element)
            : View(typeof(IEnumerable<>), element);
        bool isPlain = info is { PolymorphismOptions: null, NumberHandling: null, OnSerializing: null, OnSerialized: null, OnDeserializing: null, OnDeserialized: null };
        Handover handover = _handover | KeyHandover(info.KeyType);
        if (view is null || !isPlain || type.IsValueType || handover == Handover.All || (element.IsGenericType && element.GetGenericTypeDefinition() == typeof(KeyValuePair<,>)))
        {
            return HandoverBinding.Of(info, null, Handover.All);
        }

        handover |= _options.WriteIndented && info.KeyType is null && MayBeRaw(Nullable.GetUnderlyingType(element) ?? element) ? Handover.JsonWriting : Handover.None;
        return type.IsSZArray || (type.IsGenericType && ReadableCollections.Contains(type.GetGenericTypeDefinition()))
            ? HandoverBinding.Of(info, CollectionBindings.TryBind(type), handover)
            : HandoverBinding.Of(info, ViewBinding.Of(type, CollectionBindings.TryBind(view)!), handover | Handover.Reading);
    }
}
