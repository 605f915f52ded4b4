using System.CodeDom.Compiler;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// What the user's resolver or its modifiers did to a type. Code cannot be looked into, so the contract that it gives is compared
/// with the one that System.Text.Json gives by itself. Each difference is carried over to our contract, or is a fault.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "A closure whose fields are gone is compared by its method alone.")]
internal sealed class ResolverChanges
{
    private const int DeepestWrapping = 4;

    private readonly JsonTypeInfo _plain = null!;
    private readonly JsonTypeInfo _changed = null!;
    private readonly Dictionary<MemberModel, (JsonPropertyInfo Plain, JsonPropertyInfo Changed)> _members = [];

    private ResolverChanges(JsonTypeInfo plain, JsonTypeInfo changed) => (_plain, _changed) = (plain, changed);

    private ResolverChanges(string what) => Refuse(what);

    public string? Fault { get; private set; }

    /// <summary>The converter that the resolver gave the type, if it is another than the usual.</summary>
    public JsonConverter? Converter => Fault is null && _changed.Converter.GetType() != _plain.Converter.GetType() ? _changed.Converter : null;

    /// <summary>For a type that is not bound as an object: why what was done to it cannot be followed, or null.</summary>
    public string? FaultOfValue
    {
        get
        {
            if (_changed is null)
            {
                return null;
            }

            bool isSame = _changed.NumberHandling == _plain.NumberHandling && IsSame(_changed.CreateObject, _plain.CreateObject) && HasSameDerivedTypes
                && Callbacks(_changed).Zip(Callbacks(_plain)).All(static pair => IsSame(pair.First, pair.Second))
                && _changed.Properties.Count == _plain.Properties.Count
                && _changed.Properties.Zip(_plain.Properties).All(static pair => IsSame(pair.First, pair.Second));
            return isSame ? null : Describe("changes the contract of a type that does not travel as its members");
        }
    }

    private bool HasSameDerivedTypes => (_plain.PolymorphismOptions, _changed.PolymorphismOptions) switch
    {
        ({ } a, { } b) => a.DerivedTypes.SequenceEqual(b.DerivedTypes) && a.TypeDiscriminatorPropertyName == b.TypeDiscriminatorPropertyName
            && a.UnknownDerivedTypeHandling == b.UnknownDerivedTypeHandling && a.IgnoreUnrecognizedTypeDiscriminators == b.IgnoreUnrecognizedTypeDiscriminators,
        var (a, b) => a == b,
    };

    /// <summary>Null if the options have no resolver but System.Text.Json's own, by reflection or generated.</summary>
    public static ResolverChanges? Of(Type type, JsonSerializerOptions? options) => options is null || options.TypeInfoResolverChain.All(IsPlain) ? null : Compare(type, options);

    /// <summary>Carries over what was done to the type itself, before its members are chosen.</summary>
    public void ApplyTo(Annotations type)
    {
        if (Fault is not null)
        {
            return;
        }

        type.NumberHandling = Changed(_plain.NumberHandling, _changed.NumberHandling, type.NumberHandling);
        type.Reuses = Changed(Reuses(_plain.PreferredPropertyObjectCreationHandling), Reuses(_changed.PreferredPropertyObjectCreationHandling), type.Reuses);
        type.RefusesUnknownMembers = Changed(Refuses(_plain.UnmappedMemberHandling), Refuses(_changed.UnmappedMemberHandling), type.RefusesUnknownMembers);
        if (_changed.Properties.FirstOrDefault(added => !_plain.Properties.Any(own => IsSameMember(own, added))) is { } stranger)
        {
            Refuse($"adds the property '{stranger.Name}'");
        }
    }

    /// <summary>Carries over what was done to a member that would otherwise travel.</summary>
    public void ApplyTo(MemberModel model, Annotations member)
    {
        if (Fault is not null)
        {
            return;
        }

        if (_plain.Properties.FirstOrDefault(property => Describes(property, model)) is not { } plain)
        {
            Refuse($"may hide its member {model.Name}, which System.Text.Json does not show to it without [JsonInclude]");
            return;
        }

        JsonPropertyInfo? changed = _changed.Properties.FirstOrDefault(property => IsSameMember(property, plain));
        (bool lostGetter, bool lostSetter) = (plain.Get is not null && changed?.Get is null, plain.Set is not null && changed?.Set is null);
        if (changed is null || (changed is { Get: null, Set: null } && (lostGetter || lostSetter)))
        {
            member.Condition = JsonIgnoreCondition.Always;
            return;
        }

        // A setter that System.Text.Json lacked is the usual way to reach a private one, which we do anyway.
        if ((!lostGetter && !IsSame(plain.Get, changed.Get)) || (!lostSetter && plain.Set is not null && !IsSame(plain.Set, changed.Set))
            || plain.IsExtensionData != changed.IsExtensionData)
        {
            Refuse($"replaces how its member {model.Name} is got or set");
        }

        if (lostGetter || lostSetter)
        {
            member.Condition = lostGetter ? JsonIgnoreCondition.WhenWriting : JsonIgnoreCondition.WhenReading;
        }
        else if (!IsSame(plain.ShouldSerialize, changed.ShouldSerialize) && member.Condition != JsonIgnoreCondition.WhenReading)
        {
            member.Condition = JsonIgnoreCondition.Never;
        }

        if (plain.IsRequired != changed.IsRequired)
        {
            (member.IsRequired, member.HasRequiredModifier) = (changed.IsRequired, false);
        }

        member.JsonName = Changed(plain.Name, changed.Name, member.JsonName);
        member.Order = Changed(plain.Order, changed.Order, member.Order);
        member.NumberHandling = Changed(plain.NumberHandling, changed.NumberHandling, member.NumberHandling);
        member.Reuses = Changed(Reuses(plain.ObjectCreationHandling), Reuses(changed.ObjectCreationHandling), member.Reuses);
        _members[model] = (plain, changed);
    }

    /// <summary>Carries over the rest, once the contract is otherwise complete.</summary>
    public void ApplyTo(ObjectContract contract)
    {
        if (Fault is not null)
        {
            return;
        }

        foreach (MemberContract member in contract.Members)
        {
            if (_members.TryGetValue(member.Model, out (JsonPropertyInfo Plain, JsonPropertyInfo Changed) pair))
            {
                ApplyTo(member, pair.Plain, pair.Changed);
            }
        }

        contract.OnSerializing = Replace(contract.OnSerializing, _plain.OnSerializing, _changed.OnSerializing);
        contract.OnSerialized = Replace(contract.OnSerialized, _plain.OnSerialized, _changed.OnSerialized);
        contract.OnDeserializing = Replace(contract.OnDeserializing, _plain.OnDeserializing, _changed.OnDeserializing);
        contract.OnDeserialized = Replace(contract.OnDeserialized, _plain.OnDeserialized, _changed.OnDeserialized);
        if (!HasSameDerivedTypes)
        {
            contract.Polymorphism = Polymorphism.Of(_changed.PolymorphismOptions);
        }

        if (_plain.CreateObject is not null && !IsSame(_plain.CreateObject, _changed.CreateObject))
        {
            contract.ConstructionFault ??= Describe("creates its instances, which an ObjectActivator can do here");
        }
    }

    private static void ApplyTo(MemberContract member, JsonPropertyInfo plain, JsonPropertyInfo changed)
    {
        if (changed.CustomConverter?.GetType() != plain.CustomConverter?.GetType() || (member.Converter is not null && changed.CustomConverter is not null))
        {
            member.Converter = changed.CustomConverter;
        }

        if (changed.ShouldSerialize is { } condition && !IsSame(plain.ShouldSerialize, condition))
        {
            MemberModel model = member.Model;
            member.WriteOnlyIf(owner => condition(owner, model.GetValue(owner)));
        }

        if (changed.Options.RespectNullableAnnotations)
        {
            member.RefusesNullOnWrite = Changed(!plain.IsGetNullable, !changed.IsGetNullable, member.RefusesNullOnWrite);
            member.RefusesNullOnRead = Changed(!plain.IsSetNullable, !changed.IsSetNullable, member.RefusesNullOnRead);
        }
    }

    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Reflection is used only where System.Text.Json has it switched on.")]
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
    private static ResolverChanges? Compare(Type type, JsonSerializerOptions options)
    {
        // Fields travel here, so a modifier has to see them.
        var asked = new JsonSerializerOptions(options) { IncludeFields = true };
        try
        {
            if (options.TypeInfoResolver!.GetTypeInfo(type, asked) is not { } changed)
            {
                return type.Assembly == typeof(object).Assembly ? null : new("does not know the type");
            }

            IJsonTypeInfoResolver? origin = changed.OriginatingResolver is JsonSerializerContext context && IsPlain(context) ? context : null;
            origin ??= JsonSerializer.IsReflectionEnabledByDefault ? JsonSerializerOptions.Default.TypeInfoResolver : null;
            return origin?.GetTypeInfo(type, asked) is { } plain ? new(plain, changed) : new("makes a contract of its own");
        }
        catch (Exception error) when (error is InvalidOperationException or NotSupportedException)
        {
            return new($"gives no contract for it ({error.Message.TrimEnd('.')})");
        }
    }

    private static bool IsPlain(IJsonTypeInfoResolver resolver) => resolver switch
    {
        DefaultJsonTypeInfoResolver reflecting => resolver.GetType() == typeof(DefaultJsonTypeInfoResolver) && reflecting.Modifiers.Count == 0,
        JsonSerializerContext => resolver.GetType().GetCustomAttribute<GeneratedCodeAttribute>()?.Tool == "System.Text.Json.SourceGeneration",
        _ => false,
    };

    private static bool Describes(JsonPropertyInfo property, MemberModel model) =>
        property.AttributeProvider is MemberInfo info && model.Declarations.Exists(own => own.Name == info.Name && own.DeclaringType == info.DeclaringType);

    private static bool IsSameMember(JsonPropertyInfo a, JsonPropertyInfo b) =>
        a.AttributeProvider is MemberInfo x && b.AttributeProvider is MemberInfo y && x.Name == y.Name && x.DeclaringType == y.DeclaringType;

    private static bool IsSame(JsonPropertyInfo a, JsonPropertyInfo b) =>
        a.Name == b.Name && IsSame(a.Get, b.Get) && IsSame(a.ShouldSerialize, b.ShouldSerialize) && a.CustomConverter?.GetType() == b.CustomConverter?.GetType();

    /// <summary>System.Text.Json makes its accessors anew for each contract, and wraps them in closures.</summary>
    private static bool IsSame(Delegate? a, Delegate? b, int depth = 0)
    {
        if (a is null || b is null || a.Equals(b))
        {
            return Equals(a, b);
        }

        if (a.Method.Name != b.Method.Name || a.Method.DeclaringType != b.Method.DeclaringType || a.HasSingleTarget != b.HasSingleTarget || a.Target?.GetType() != b.Target?.GetType())
        {
            return false;
        }

        FieldInfo[] fields = depth == DeepestWrapping ? [] : a.Target?.GetType().GetFields(BindingFlags.Instance | BindingFlags.Public) ?? [];
        return Array.TrueForAll(fields, field => field.GetValue(a.Target) is not Delegate inner || IsSame(inner, field.GetValue(b.Target) as Delegate, depth + 1));
    }

    private static T Changed<T>(T before, T after, T ours) => EqualityComparer<T>.Default.Equals(before, after) ? ours : after;

    private static bool? Reuses(JsonObjectCreationHandling? handling) => handling is null ? null : handling == JsonObjectCreationHandling.Populate;

    private static bool? Refuses(JsonUnmappedMemberHandling? handling) => handling is null ? null : handling == JsonUnmappedMemberHandling.Disallow;

    private static Action<object>?[] Callbacks(JsonTypeInfo info) => [info.OnSerializing, info.OnSerialized, info.OnDeserializing, info.OnDeserialized];

    /// <summary>Where System.Text.Json had a callback, the resolver's stands in for ours, which calls the same method.</summary>
    private static Action<object>? Replace(Action<object>? ours, Action<object>? before, Action<object>? after)
    {
        if (IsSame(before, after))
        {
            return ours;
        }

        Delegate[] kept = ours?.GetInvocationList() ?? [];
        return (Action<object>?)Delegate.Combine(before is null ? kept : kept[..^1]) + after;
    }

    private static string Describe(string what) => $"the TypeInfoResolver in JsonOptions {what}; RuleSet.SystemTextJson follows any resolver";

    private void Refuse(string what) => Fault ??= Describe(what);
}
