using System.Reflection;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>One name that a message may hold: a member, a constructor parameter, or both.</summary>
internal sealed class MemberSlot<TReader>(string name) : ReadSlot<TReader>(name)
    where TReader : struct, IWireReader, allows ref struct
{
    public MemberContract? Member { get; private init; }

    public ParameterContract? Parameter { get; private init; }

    /// <summary>Reads the value while there is no instance yet: as the parameter's type, if there is a parameter.</summary>
    public Decoder<TReader>? EarlyDecoder { get; private init; }

    /// <summary>Where the value waits until there is an instance. The parameters' cells come first.</summary>
    public int Cell { get; private init; }

    public Restoration Restoration { get; private init; }

    /// <summary>The field that is read in place of a member that has no setter.</summary>
    public FieldInfo? Field { get; private init; }

    /// <summary>Whether the getter fills an empty <see cref="Field"/>, perhaps with a collection that has a comparer.</summary>
    public bool IsLazy { get; private init; }

    /// <summary>Whether it is another object's collection. One that cannot be filled is a view, and so is computed.</summary>
    public bool IsForwarded => Restoration == Restoration.Restore && Field is null;

    /// <summary>Whether a body can read it.</summary>
    public bool IsDirect =>
        Restoration == Restoration.Set && Decoder!.AllowsShortcut && !Member!.RefusesNullOnRead && !(WantsInitial && Member.Model.Type.IsValueType);

    /// <summary>Whether a body can read it as an argument of the constructor.</summary>
    public bool IsDirectArgument => Parameter is not null && Member is { RefusesNullOnRead: false } && Parameter.Type == Member.Model.Type && EarlyDecoder!.AllowsShortcut;

    public static MemberSlot<TReader> Create(Rules rules, MemberContract? member, ParameterContract? parameter, int cell)
    {
        Restoration restoration = member?.Restoration ?? Restoration.None;
        FieldInfo? field = restoration == Restoration.Restore ? member!.Model.BackingField : null;
        Type? type = restoration == Restoration.None ? null : field?.FieldType ?? member!.Model.Type;
        Decoder<TReader>? decoder = type is null ? null : DecoderOf(rules, member, type);
        return new MemberSlot<TReader>(member?.Name ?? parameter!.Name)
        {
            Member = member,
            Parameter = parameter is { IsRead: true } ? parameter : null,
            Decoder = decoder,
            EarlyDecoder = parameter is null || (parameter.IsRead && parameter.Type == type) ? decoder : parameter.IsRead ? DecoderOf(rules, member, parameter.Type) : null,
            Cell = cell,
            Restoration = restoration,
            Field = field,
            IsLazy = field is not null && BackingFields.IsLazy(member!.Model),
            IsRequired = member is { IsRequired: true },
            WantsInitial = decoder is { WantsInitial: true } && member!.Model.CanGet,
        };
    }

    private static Decoder<TReader> DecoderOf(Rules rules, MemberContract? member, Type type) =>
        (member is null ? null : rules.BindMember(member, type))?.CreateDecoder<TReader>(rules) ?? rules.Decoder<TReader>(type);
}
