using System.Reflection;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.JsonNet;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>One name that a message may hold: a member, a constructor parameter, or both.</summary>
internal sealed class MemberSlot<TReader> : ReadSlot<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    public MemberSlot(Rules rules, ObjectContract owner, MemberContract? member, ParameterContract? parameter, int cell, ReadDetour<TReader> detour)
        : base(member?.Name ?? parameter!.Name, detour)
    {
        (Member, Parameter, Cell) = (member, parameter is { IsRead: true } ? parameter : null, cell);
        Restoration = member?.Restoration ?? Restoration.None;
        Field = Restoration == Restoration.Restore ? member!.Model.BackingField : null;
        IsLazy = Field is not null && BackingFields.IsLazy(member!.Model);
        IsRequired = member is { IsRequired: true };

        Type? type = Restoration == Restoration.None ? null : Field?.FieldType ?? member!.Model.Type;
        ValueType = type;
        Decoder = type is null ? null : DecoderOf(rules, type).ForMember(owner, member!);
        SkipsNull = TReader.IsText && member is { SkipsNull: true };
        StartsBlank = SkipsNull && member!.StartsBlank && NullAsZeroBinding.Serves(type!);
        Decoder = StartsBlank ? NullAsZeroBinding.Over(rules, type!, Decoder!) : Decoder;
        Objects = rules.FollowsJsonContract ? null : Decoder as IObjectDecoder<TReader>;
        WantsInitial = Decoder is { WantsInitial: true } && member!.Model.CanGet;

        Lists = TReader.IsPositional && Field is not null && member is { OnRead: null, Verify: null } && !WantsInitial ? Decoder as IListFiller<TReader> : null;

        bool detours = Restoration != Restoration.Set || member!.OnRead is not null || (WantsInitial && type!.IsValueType);
        Step = Decoder is null ? MemberStep.Skip : detours ? MemberStep.Detour : StepOf(Decoder);
        EarlyDecoder = parameter is null ? BeforeInstance(rules) : AsArgument(rules, type);
    }

    public MemberContract? Member { get; }

    /// <summary>Null unless a message can supply it.</summary>
    public ParameterContract? Parameter { get; }

    /// <summary>Reads the value while there is no instance yet: as the parameter's type, if there is a parameter.</summary>
    public Decoder<TReader>? EarlyDecoder { get; }

    /// <summary>The decoder, if the member holds an object that can be read over the one which is there.</summary>
    public IObjectDecoder<TReader>? Objects { get; }

    /// <summary>The decoder, if <see cref="Field"/> may hold a list that needs nothing but to be filled.</summary>
    public IListFiller<TReader>? Lists { get; }

    /// <summary>Where the value waits until there is an instance. The parameters' cells come first.</summary>
    public int Cell { get; }

    public Restoration Restoration { get; }

    /// <summary>The type that <see cref="ReadSlot{TReader}.Decoder"/> reads.</summary>
    public Type? ValueType { get; }

    /// <summary>The field that is read in place of a member that has no setter.</summary>
    public FieldInfo? Field { get; }

    /// <summary>Whether the getter fills an empty <see cref="Field"/>, perhaps with a collection that has a comparer.</summary>
    public bool IsLazy { get; }

    /// <summary>Whether the finished object has to show the value that was read.</summary>
    public bool IsVerified => Member?.Verify is not null;

    /// <summary>Whether it is another object's collection. One that cannot be filled is a view, and so is computed.</summary>
    public bool IsForwarded => Restoration == Restoration.Restore && Field is null;

    private bool SkipsNull { get; }

    /// <summary>Whether its decoder reads a null as what it holds in a new object.</summary>
    private bool StartsBlank { get; }

    /// <summary>Whether passing over a null differs from reading it, in an instance of this origin. Only the general loop does that.</summary>
    public bool WatchesForNull(Origin origin) => SkipsNull && (origin != Origin.Constructed || !StartsBlank);

    /// <summary>Whether a body can read it into an instance of this origin.</summary>
    public bool SuitsBody(Origin origin) => !IsVerified && !WatchesForNull(origin) && origin switch
    {
        // A body would set an argument past its constructor's checks.
        Origin.Constructed => Parameter is null,
        Origin.Drafted => false,
        Origin.Activated => Restoration != Restoration.Restore || Objects is null,

        // It would refuse an absent required member that populating leaves alone, and replace what should be merged.
        Origin.Populated => !IsRequired && Objects is null,
        _ => true,
    };

    /// <summary>The slot with which a lane reads it before the constructor has run.</summary>
    public ReadSlot<TReader> Early()
    {
        ReadSlot<TReader> early = Copy();
        (early.Decoder, early.WantsInitial) = (EarlyDecoder, false);
        if (Parameter is not null)
        {
            early.Step = StepOf(EarlyDecoder!);
        }
        else if (EarlyDecoder is null || WantsInitial)
        {
            early.Step = EarlyDecoder is null ? MemberStep.Skip : MemberStep.Detour;
        }

        return early;
    }

    private MemberStep StepOf(Decoder<TReader> decoder) =>
        (decoder.AllowsShortcut ? MemberStep.Direct : MemberStep.Coded) | (Member!.RefusesNullOnRead ? MemberStep.NotNull : MemberStep.Direct);

    private Decoder<TReader>? BeforeInstance(Rules rules)
    {
        if (Objects is null || Restoration is not (Restoration.Restore or Restoration.Populate) || ValueType!.IsValueType)
        {
            return Decoder;
        }

        Type? initial = Field is { FieldType.IsSealed: false } ? Member!.InitialType : null;
        if (Member!.OwnsInitial && !IsVerified && !(rules.Key.PreservesReferences && ReferenceOrder.MayHoldItself(rules, initial ?? ValueType)))
        {
            return Objects.Drafting(initial);
        }

        return initial is null ? Decoder : Objects.Expecting(initial);
    }

    private Decoder<TReader>? AsArgument(Rules rules, Type? type)
    {
        if (Parameter is null)
        {
            return null;
        }

        Decoder<TReader> decoder = Parameter.Type == type ? Decoder! : DecoderOf(rules, Parameter.Type);
        return rules.Key.HasActivator && Member is not null && decoder is IObjectDecoder<TReader> objects ? objects.AsArgument(Parameter) : decoder;
    }

    private Decoder<TReader> DecoderOf(Rules rules, Type type) =>
        (Member is null ? null : rules.BindMember(Member, type))?.CreateDecoder<TReader>(rules) ?? rules.Decoder<TReader>(type);
}
