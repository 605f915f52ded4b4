using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Reads objects whose type has been decided, for a caller that knows it only at run time.</summary>
internal interface IExactDecoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Reads into a new instance.</summary>
    Decoder<TReader> Decoder { get; }

    Mutability Mutability { get; }

    /// <summary>Reads the object that comes next into the instance.</summary>
    bool ReadInto(ref TReader reader, ref object? instance, Origin origin);

    /// <summary>Reads the rest of an object whose first member was its identifier: into the instance, or else into a new one.</summary>
    bool ReadBegun(ref TReader reader, in Container container, ref object? instance, Origin origin);

    /// <summary>Whether it can read with <see cref="Origin.Drafted"/>, which gives a <see cref="Draft"/> in place of the instance.</summary>
    bool CanDraft { get; }
}

/// <summary>
/// Reads objects of exactly one type. It sends each to the fastest code that can take it: the lane, a lane that adapts to
/// the sender's shape, or the body. The <see cref="MemberLoop{TReader, T}"/> takes the others, and whatever those leave.
/// </summary>
/// <param name="loop">The type's general loop.</param>
/// <param name="identifierName">The member that holds the identifier, and so is not an unknown one.</param>
/// <param name="isPassed">Whether the reader has passed the identifier.</param>
internal sealed class ExactDecoder<TReader, T>(MemberLoop<TReader, T> loop, string? identifierName, bool isPassed) : Decoder<TReader, T>, IExactDecoder<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly ReadLayout<TReader> _layout = loop.Layout;
    private bool _hasTriedLane;
    private bool? _canDraft;

    /// <summary>The plan for another shape than the type's own that was wanted last.</summary>
    private Plan? _recent;

    public Decoder<TReader> Decoder => Prepared();

    public Mutability Mutability => Mutabilities.Of(_layout);

    public bool CanDraft => _canDraft ??= !typeof(T).IsValueType && !typeof(T).IsAbstract && Mutability != Mutability.Immutable
        && Array.TrueForAll(_layout.Slots, static slot => slot.Member is null || slot.Parameter is null || slot.Parameter.Type == slot.ValueType);

    private MemberLoop<TReader, T> Loop => loop;

    /// <summary>Returns the lane, or this if there is none.</summary>
    public Decoder<TReader, T> Prepared()
    {
        if (!_hasTriedLane && loop.Lane is { } lane && Bodies.ReadLane<TReader, T>(lane.Recipe) is { } code)
        {
            Fastest = code.For(new Handover(this, null), _layout.Shape, lane.Slots);
        }

        _hasTriedLane = true;
        return Fastest;
    }

    public override bool Read(ref TReader reader, ref T value) => Prepared() is var lane && lane != this ? lane.Read(ref reader, ref value) : ReadAny(ref reader, ref value);

    public bool ReadInto(ref TReader reader, ref object? instance, Origin origin)
    {
        var value = (T)instance!;
        bool isDone = CanReadWhole(origin) && reader.TryBeginObject(_layout.Shape) ? ReadWhole(ref reader, ref value, origin, 0) : Begin(ref reader, ref value, origin);
        instance = value;
        return origin == Origin.Drafted ? TakeDraft(reader.Context, isDone, ref instance) : isDone;
    }

    public bool ReadBegun(ref TReader reader, in Container container, ref object? instance, Origin origin)
    {
        T value = instance is null ? default! : (T)instance;
        bool isDone = Admits(reader.Context, origin) && Start(ref reader, ref value, in container, origin);
        instance = value;
        return origin == Origin.Drafted ? TakeDraft(reader.Context, isDone, ref instance) : isDone;
    }

    /// <summary>A draft is no <typeparamref name="T"/>, so the builder leaves it with the context.</summary>
    private static bool TakeDraft(ReadContext context, bool isDone, ref object? draft)
    {
        if (!isDone)
        {
            return DeferDraft(context);
        }

        (draft, context.Cells.Draft) = (context.Cells.Draft, null);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferDraft(ReadContext context) =>
        context.Defer(default, static (ref TReader reader, ref object? draft) => reader.Context.TryTake(out draft) ? TakeDraft(reader.Context, true, ref draft) : reader.Context.Drop());

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadAny(ref TReader reader, ref T value)
    {
        if (TReader.IsPositional && _recent?.Lane is { } adapting && !_layout.Rules.Key.PreservesReferences)
        {
            return Unsafe.As<Decoder<TReader, T>>(adapting).Read(ref reader, ref value);
        }

        if (_layout is { ParameterSlots: [], Contract.ConstructionFault: null } && CanReadWhole(Origin.Constructed) && reader.TryBeginShared(_layout.Shape) is >= 0 and int id)
        {
            value = loop.Store.Accessor.Construct([]);
            return ReadWhole(ref reader, ref value, Origin.Constructed, id);
        }

        return Begin(ref reader, ref value, Origin.Constructed);
    }

    /// <summary>Whether the body can read all the written members, and no others have to be kept track of.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool CanReadWhole(Origin origin) =>
        _layout.ReachOf(origin)[0] is > 0 and int reach && reach >= _layout.Shape.Names.Length
        && (!_layout.HasRequired || _layout.Slots.Length == _layout.Shape.Names.Length);

    /// <summary>Reads an object that was begun in the type's own shape into an instance.</summary>
    private bool ReadWhole(ref TReader reader, ref T value, Origin origin, int id)
    {
        loop.Builder.Adopt(reader.Context, ref value, id);
        int count = _layout.Shape.Names.Length;
        int result = count > 0 && (TReader.IsPositional || ReadOps<TReader>.Name(ref reader, _layout.Slots, 0)) ? loop.Body.Read(ref reader, ref value, _layout.Slots, 0, count) : 0;
        if (result == count && (id == 0 || !typeof(T).IsValueType) && reader.TryEndObject())
        {
            Callback.Invoke(_layout.Contract.OnDeserialized, ref value);
            return true;
        }

        ObjectProgress progress = ProgressAt(result, null);
        (progress.HasInstance, progress.Origin, progress.Container.Id) = (true, origin, id);
        progress.Seen.Add(0, Slot.Finished(result));
        return result < 0 ? loop.DeferValue(reader.Context, value, in progress, ~result) : loop.Run(ref reader, ref value, ref progress);
    }

    private bool Begin(ref TReader reader, ref T value, Origin origin)
    {
        // Only this can begin an object in text whose identifier has been passed.
        var container = new Container { Kind = TokenKind.Object, Count = -1 };
        if (!TReader.IsPositional && reader.TryBeginObject(_layout.Shape))
        {
            return Admits(reader.Context, origin) && Start(ref reader, ref value, in container, origin);
        }

        TokenKind kind = reader.Peek();
        if (kind is not (TokenKind.Object or TokenKind.Map or TokenKind.Stop))
        {
            return ReadOther(ref reader, kind, ref value);
        }

        bool isBegun = kind != TokenKind.Stop && Admits(reader.Context, origin) && reader.Begin(out container);
        return isBegun ? Start(ref reader, ref value, in container, origin) : DeferBegin(reader.Context, value, origin);
    }

    private bool Admits(ReadContext context, Origin origin) =>
        (_layout.Contract.Fault ?? (origin == Origin.Constructed ? _layout.Contract.ConstructionFault : null)) is not { } fault || context.Refuse(Refusal.Describe(typeof(T), fault));

    private bool Start(ref TReader reader, ref T value, in Container container, Origin origin)
    {
        var progress = new ObjectProgress
        {
            Container = container,
            Next = TReader.IsPositional ? (int)container.Index : 0,
            Plan = container.Shape is { } shape ? PlanFor(reader.Context, shape) : null,
            IdentifierName = identifierName,
            IdentifiersMet = isPassed ? (byte)1 : (byte)0,
            Origin = origin,
            HasInstance = origin is not (Origin.Constructed or Origin.Drafted),
        };
        long cost = !TReader.IsPositional ? 0 : progress.Plan?.Cost ?? _layout.Names.UnshapedCost;
        return (cost == 0 || reader.Context.Budget.Spend(cost, reader.Offset)) && loop.Start(ref reader, ref value, ref progress);
    }

    /// <summary>A plan that is wanted twice in a row gets a lane, if one can follow it.</summary>
    private Plan PlanFor(ReadContext context, Shape shape)
    {
        if (shape == _layout.Shape)
        {
            return _layout.OwnPlan;
        }

        Plan plan = _layout.Names.PlanFor(context, shape);
        if (plan.IsKept && plan != _recent)
        {
            _recent = plan;
        }
        else if (plan is { IsKept: true, AllowsLane: true, HasTriedLane: false })
        {
            plan.HasTriedLane = true;
            ReadSlot<TReader>[]? slots = loop.Lane?.SlotsFor(plan);
            plan.Lane = slots is null ? null : Bodies.ReadLane<TReader, T>(loop.Lane!.Recipe with { Adapts = true })?.For(new Handover(this, plan), shape, slots);
        }

        return plan;
    }

    /// <summary>Where an object stands after a lane's or a body's result. Without a plan it has the type's own shape.</summary>
    private ObjectProgress ProgressAt(int result, Plan? plan)
    {
        int slot = Slot.Finished(result);
        int place = plan is null ? slot : plan.PlaceOf(slot);
        int next = result < 0 ? place + 1 : place;
        return new ObjectProgress
        {
            Container = { Kind = TokenKind.Object, Count = -1, Index = next },
            Next = next,
            Plan = TReader.IsPositional ? plan ?? _layout.OwnPlan : null,
            IdentifierName = identifierName,
            IdentifiersMet = isPassed ? (byte)1 : (byte)0,
        };
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferBegin(ReadContext context, T instance, Origin origin) => context.Defer(default, (ref TReader reader, ref T value) =>
    {
        value = instance;
        return Begin(ref reader, ref value, origin);
    });

    /// <summary>Takes over from the lane for one shape.</summary>
    private sealed class Handover(ExactDecoder<TReader, T> decoder, Plan? plan) : ReadLaneOwner<TReader, T>
    {
        public override bool ReadUnbegun(ref TReader reader, ref T value) =>
            plan is null ? decoder.ReadAny(ref reader, ref value) : decoder.Begin(ref reader, ref value, Origin.Constructed);

        public override bool ReadOn(ref TReader reader, ref T value, int result)
        {
            ObjectProgress progress = decoder.ProgressAt(result, plan);
            progress.HasInstance = true;
            progress.Seen.Add(0, Slot.Finished(result));
            return GoOn(ref reader, ref value, ref progress, result);
        }

        public override bool ReadSpilled(ref TReader reader, ref T value, int result)
        {
            bool isUntouched = result == Slot.Unsupplied;
            ObjectProgress progress = decoder.ProgressAt(isUntouched ? 0 : result, plan);
            progress.Next = isUntouched ? 0 : progress.Next;
            decoder.Loop.Builder.Start(reader.Context, ref value, ref progress);
            decoder.Loop.Builder.TakeSpilled(reader.Context, ref progress, isUntouched ? 0 : Slot.Finished(result), decoder.Loop.Lane!.Recipe.Early);
            return isUntouched ? decoder.Loop.Run(ref reader, ref value, ref progress) : GoOn(ref reader, ref value, ref progress, result);
        }

        public override bool Finish(ReadContext context, ref T value)
        {
            Callback.Invoke(decoder._layout.Contract.OnDeserialized, ref value);
            return true;
        }

        private bool GoOn(ref TReader reader, ref T value, ref ObjectProgress progress, int result)
        {
            if (result < 0)
            {
                return decoder.Loop.DeferValue(reader.Context, value, in progress, ~result);
            }

            return TReader.IsPositional ? decoder.Loop.DeferRun(reader.Context, value, in progress, default) : decoder.Loop.Run(ref reader, ref value, ref progress);
        }
    }
}
