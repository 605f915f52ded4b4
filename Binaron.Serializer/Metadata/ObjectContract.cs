using System.Reflection;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Metadata.State;
using Binaron.Serializer.CustomObject;

namespace Binaron.Serializer.Metadata;

/// <summary>What a set of rules has decided about a type that travels as an object. The codecs apply it and decide nothing.</summary>
internal sealed class ObjectContract(Type type)
{
    public Type Type { get; } = type;

    /// <summary>In the order of writing.</summary>
    public List<MemberContract> Members { get; } = [];

    /// <summary>A string-keyed dictionary or <c>JsonObject</c> that keeps unknown members. It is not among <see cref="Members"/>.</summary>
    public MemberContract? ExtensionData { get; set; }

    /// <summary>Null for an object that starts as zeros, and when there is a <see cref="ConstructionFault"/>.</summary>
    public ConstructorInfo? Constructor { get; set; }

    /// <summary>One for each parameter of <see cref="Constructor"/>.</summary>
    public List<ParameterContract> Parameters { get; } = [];

    /// <summary>Why no value can be written or read.</summary>
    public string? Fault { get; set; }

    /// <summary>Why the serializer cannot construct one itself.</summary>
    public string? ConstructionFault { get; set; }

    public Polymorphism? Polymorphism { get; set; }

    public bool IgnoresCase { get; set; } = true;

    public bool RefusesUnknownMembers { get; set; }

    public bool RefusesRepeatedMembers { get; set; }

    /// <summary>Runs before an object is written, and says what would be lost, or gives null.</summary>
    public Func<object, string?>? LossCheck { get; set; }

    /// <summary>What may not round-trip, so that writing or reading some values throws.</summary>
    public List<Doubt> Doubts { get; } = [];

    public Action<object>? OnSerializing { get; set; }

    public Action<object>? OnSerialized { get; set; }

    public Action<object>? OnDeserializing { get; set; }

    public Action<object>? OnDeserialized { get; set; }
}

/// <summary>A member or a field that may not round-trip, and a whole sentence that says why and what to do.</summary>
internal sealed record Doubt(string Member, string Text)
{
    /// <summary>Runs a trial that may show the doubt to be idle. Each value is checked all the same.</summary>
    public Func<bool>? IsDispelled { get; init; }
}

/// <summary>When a member is left out of a message.</summary>
internal enum Omission : byte
{
    /// <summary>When it is null and the call has <see cref="BinaronSerializer.SkipNullValues"/>.</summary>
    ByOptions,
    Never,
    WhenNull,
    WhenDefault,
    Always,
}

/// <summary>How a value that was read gets into its member.</summary>
internal enum Restoration : byte
{
    /// <summary>It does not: the value is skipped.</summary>
    None,

    /// <summary>Through the setter, or into the field.</summary>
    Set,

    /// <summary>Into the collection that is there if it can be filled, replacing its items; otherwise into <see cref="MemberModel.BackingField"/>.</summary>
    Restore,

    /// <summary>Into the object or collection that is there, adding to it; through the setter, if any, when there is none.</summary>
    Populate,

    /// <summary>It does not, but the finished object has to show it: see <see cref="MemberContract.Verify"/>.</summary>
    Verify,
}

internal sealed class MemberContract(MemberModel model, string name)
{
    public MemberModel Model { get; } = model;

    public string Name { get; } = name;

    public IReadOnlyList<string> FormerNames { get; set; } = [];

    public Omission Omission { get; set; }

    public Restoration Restoration { get; set; }

    /// <summary>Whether an attribute or a resolver asks for it to be written and not read.</summary>
    public bool IsSkippedOnReading { get; set; }

    public bool IsRequired { get; set; }

    /// <summary>Given the owner, whether the member is written. It is asked before <see cref="Omission"/>.</summary>
    public Func<object, bool>? ShouldWrite { get; set; }

    /// <summary>Given an owner whose getter has refused to give a value, whether there is none, so that the member is left out.</summary>
    public Func<object, bool>? HoldsNothing { get; set; }

    /// <summary>Is given the owner once the member has been set from a message.</summary>
    public Action<object>? OnRead { get; set; }

    /// <summary>Given the finished owner and the value in the message, says what was lost, or gives null. It may first set the member again.</summary>
    public Func<object, object?, string?>? Verify { get; set; }

    /// <summary>
    /// For <see cref="Restoration.Restore"/>: whether the member's initial object was made by this instance's constructor for this
    /// member alone, so that it is kept and read into. Any other may be shared, and is replaced.
    /// </summary>
    public bool OwnsInitial => Initials?.IsOwned ?? true;

    /// <summary>For a get-only member that no parameter takes: the exact type of the object that it starts with, if that may be a derived one.</summary>
    public Type? InitialType => Initials?.Type;

    /// <summary>Answers for the member's initial object. It reads the constructor's code when it is first asked.</summary>
    public Initials? Initials { get; set; }

    /// <summary>Whether an object that the member holds may be a shared default, which populating must replace and not change.</summary>
    public Func<object, bool>? IsSharedDefault { get; set; }

    /// <summary>Whether writing a null is a fault.</summary>
    public bool RefusesNullOnWrite { get; set; }

    /// <summary>Whether reading a null is a fault.</summary>
    public bool RefusesNullOnRead { get; set; }

    /// <summary>Whether a null in JSON leaves the member as it is.</summary>
    public bool SkipsNull { get; set; }

    /// <summary>For one that <see cref="SkipsNull"/>: whether setting its type's default changes nothing in a new object.</summary>
    public bool StartsBlank { get; set; }

    /// <summary>The member's own converter or converter factory.</summary>
    public JsonConverter? Converter { get; set; }

    /// <summary>Whether it names a converter of another library, which is not run.</summary>
    public bool HasForeignConverter { get; set; }

    /// <summary>What Json.NET's attributes ask for its value.</summary>
    public JsonNetForm? Form { get; set; }

    /// <summary>What they ask for its items.</summary>
    public JsonNetForm? ItemForm { get; set; }

    /// <summary>The type whose contract it is in, if an adapter may have a say about it.</summary>
    public Type? Owner { get; set; }

    public JsonNumberHandling? NumberHandling { get; set; }

    /// <summary>For extension data: whether the untyped objects in it keep their type identifiers.</summary>
    public bool KeepsIdentifiers { get; set; }

    /// <summary>For extension data: whether its entries are left out of messages.</summary>
    public bool HidesEntries { get; set; }

    /// <summary>For extension data: whether unknown members are dropped, and not put into it.</summary>
    public bool TakesNoEntries { get; set; }

    /// <summary>For extension data whose values are another library's nodes: how to get at them.</summary>
    public ForeignBag? ForeignBag { get; set; }

    /// <summary>For extension data: the names of ignored members, which reading would not give back to it.</summary>
    public IReadOnlyList<string> IgnoredNames { get; set; } = [];
}

internal sealed class ParameterContract(ParameterInfo parameter, string name, MemberContract? member)
{
    public ParameterInfo Parameter { get; } = parameter;

    public ServiceRequest Service => field ??= new(Parameter);

    /// <summary>The parameter's type, without any <c>in</c>.</summary>
    public Type Type => Parameter.ParameterType.IsByRef ? Parameter.ParameterType.GetElementType()! : Parameter.ParameterType;

    /// <summary>Its name in a message: the member's, if it has one.</summary>
    public string Name { get; } = name;

    /// <summary>The member whose value it takes, which is then not set again.</summary>
    public MemberContract? Member { get; } = member;

    public IReadOnlyList<string> FormerNames { get; set; } = [];

    /// <summary>Whether a message can supply it. The parameter of an ignored member cannot be supplied.</summary>
    public bool IsRead { get; set; } = true;

    /// <summary>Whether it is a fault when neither the message nor the activator supplies it.</summary>
    public bool IsRequired { get; set; }

    /// <summary>The argument when it is absent; null stands for <c>default</c>.</summary>
    public object? DefaultValue { get; set; }
}

/// <summary>The derived types that a base type declares.</summary>
internal sealed class Polymorphism
{
    public required string IdentifierName { get; init; }

    /// <summary>Each type with its string or integer identifier, if it has one.</summary>
    public required IReadOnlyList<(Type Type, object? Identifier)> DerivedTypes { get; init; }

    /// <summary>What to write for a runtime type that is not listed.</summary>
    public JsonUnknownDerivedTypeHandling UnknownTypes { get; init; }

    /// <summary>Whether an identifier that is not listed reads as the base type.</summary>
    public bool IgnoresUnknownIdentifiers { get; init; }

    public static Polymorphism? Of(JsonPolymorphismOptions? options) => options is null ? null : new()
    {
        IdentifierName = options.TypeDiscriminatorPropertyName,
        DerivedTypes = [.. options.DerivedTypes.Select(static derived => (derived.DerivedType, derived.TypeDiscriminator))],
        UnknownTypes = options.UnknownDerivedTypeHandling,
        IgnoresUnknownIdentifiers = options.IgnoreUnrecognizedTypeDiscriminators,
    };
}
