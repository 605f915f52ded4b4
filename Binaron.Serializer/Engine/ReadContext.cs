using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>The rest of a decoder's work: true if it has finished and set <paramref name="value"/>.</summary>
internal delegate bool Continuation<TReader, T>(ref TReader reader, ref T value)
    where TReader : allows ref struct;

/// <summary>The state of one reading call.</summary>
internal sealed class ReadContext : CallContext
{
    private const int KeptReferences = 4096;
    private static readonly object Dropped = new();

    private List<(object? Instance, bool IsCited)>? _shared;
    private List<IUnsettled>? _unsettled;
    private object? _result;
    private Dictionary<(object, Shape), object>? _byShape;
    private ExpansionBudget? _budget;

    public InputSource Source { get; } = new();

    public ExpansionBudget Budget => _budget ??= new(this);

    /// <summary>The shapes that the message has defined.</summary>
    public ShapeList Shapes { get; } = new();

    public CellPool Cells => field ??= new();

    /// <summary>Whether dates are converted to a time zone, which keeps them off their fast paths.</summary>
    public bool ConvertsDates { get; private set; }

    /// <summary>Whether the memory being read is a stream's, in which another message may follow.</summary>
    public bool AllowsSurplus { get; set; }

    /// <summary>Whether a reference has been read, so that a value may lead to an object that is still being read.</summary>
    public bool HasCitations { get; private set; }

    /// <summary>The mismatch that was skipped last. It becomes the error if it was the root.</summary>
    public Fault? Skipped { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Begin(BinaronSerializer options)
    {
        IsInUse = true;
        Options = options;
        ConvertsDates = options.TimeZoneInfo is not null;
        LimitDepth(options.MaxDepth);
    }

    public InputSource OpenSource(Stream stream, bool isAsync, CancellationToken cancellationToken)
    {
        Source.Open(stream, isAsync, cancellationToken);
        return Source;
    }

    /// <summary>As <see cref="CallContext.Defer"/>, for work that yields the value which the caller's continuation then takes.</summary>
    public bool Defer<TReader, T>(PathStep step, Continuation<TReader, T> rest, object? resource = null)
        where TReader : allows ref struct
    {
        return Defer(
            step,
            (ref TReader reader) =>
            {
                T value = default!;
                return rest(ref reader, ref value) && Return(value);
            },
            resource);
    }

    /// <summary>What a codec has worked out for a shape of this message.</summary>
    public object? Recall(object codec, Shape shape) => _byShape?.GetValueOrDefault((codec, shape));

    public void Remember(object codec, Shape shape, object result)
    {
        IsDirty = true;
        (_byShape ??= [])[(codec, shape)] = result;
    }

    /// <summary>Leaves a result for the next continuation.</summary>
    public bool Return(object? value)
    {
        _result = value;
        return true;
    }

    /// <summary>Takes the value of a decoder that returned false. False means that the value was dropped.</summary>
    public bool TryTake<T>([MaybeNullWhen(false)] out T value)
    {
        (object? result, _result) = (_result, null);
        value = result == Dropped ? default : (T)result!;
        return result != Dropped;
    }

    /// <summary>Ends a decoder, which has consumed its whole value, without a result. Returns false.</summary>
    public bool Drop()
    {
        _result = Dropped;
        IsDirty = true;
        return false;
    }

    /// <summary>Reports a value that was consumed and does not fit: a fault, or a <see cref="Drop"/> if the options say so. Returns false.</summary>
    public bool Mismatch(string message, long offset, Exception? cause = null)
    {
        if (!Options.SkipMismatchedValues)
        {
            return Fail(Problem.Mismatch(message), offset, cause);
        }

        Skipped = new Fault(Problem.Mismatch(message), offset, cause);
        return Drop();
    }

    /// <summary>Notes that the <see cref="Budget"/> has been used.</summary>
    public void NeedsReset() => IsDirty = true;

    /// <summary>Gives a shared container the next <see cref="Container.Id"/>, counted from 1.</summary>
    public int NextId()
    {
        IsDirty = true;
        (_shared ??= []).Add(default);
        return _shared.Count;
    }

    /// <summary>Records the instance that a container became, as early as it exists. An id of 0 records nothing.</summary>
    public void Share(int id, object? instance)
    {
        if (id != 0)
        {
            CollectionsMarshal.AsSpan(_shared)[id - 1].Instance = instance;
        }
    }

    /// <summary>The instance with this id, or null if it is unknown, was skipped or does not exist yet.</summary>
    public object? FindShared(int id)
    {
        if (id <= 0 || id > (_shared?.Count ?? 0))
        {
            return null;
        }

        HasCitations = CollectionsMarshal.AsSpan(_shared)[id - 1].IsCited = true;
        object? instance = _shared![id - 1].Instance;
        return instance is Draft draft ? draft(this, null) : instance;
    }

    /// <summary>Whether a reference has named this id, so that its instance can no longer be exchanged.</summary>
    public bool IsCited(int id) => id != 0 && _shared![id - 1].IsCited;

    /// <summary>Keeps something that was built after a reference, until the root or a streamed item is complete.</summary>
    public void SettleLater(IUnsettled unsettled) => (_unsettled ??= []).Add(unsettled);

    /// <summary>Call this when a value is complete that no open container can refer to. False means a fault.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Settle() => _unsettled is null || SettleAll();

    /// <summary>Forgets the shared instances, between independent values.</summary>
    public void ForgetShared()
    {
        _shared = _shared?.Count > KeptReferences ? null : _shared;
        _shared?.Clear();
        (HasCitations, _unsettled) = (false, null);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void End()
    {
        Options = null!;
        if (Source.Stream is not null)
        {
            Source.Reset();
        }

        if (IsDirty)
        {
            Reset();
        }

        IsInUse = AllowsSurplus = false;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool SettleAll()
    {
        (List<IUnsettled> all, _unsettled) = (_unsettled!, null);
        return all.TrueForAll(unsettled => unsettled.Repair(this)) && all.TrueForAll(unsettled => unsettled.Check(this));
    }

    private void Reset()
    {
        ForgetShared();
        _budget?.Reset();
        (_result, Skipped, _byShape) = (null, null, null);
        ResetCommon();
    }
}
