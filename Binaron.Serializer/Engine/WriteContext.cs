using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>The state of one writing call.</summary>
internal sealed class WriteContext : CallContext
{
    public const int LongestUsualName = 128;

    private const int FlushSize = 32 * 1024;
    private const int KeptReferences = 4096;

    private readonly PooledBuffer _buffer = new() { Anticipates = true };
    private Dictionary<object, int>? _references;
    private int _lastId;
    private bool _isBuffered;

    public OutputState Output { get; } = new();

    /// <summary>The shapes that the message has defined.</summary>
    public ShapeIndex Shapes { get; } = new();

    /// <summary>Whether there are references to track, which keeps containers off their fast paths.</summary>
    public bool TracksReferences { get; private set; }

    /// <summary>Set by version 5 for a number or a key so long that a reader's limits may refuse the message. Whoever asks clears it first.</summary>
    public bool IsUnusual { get; set; }

    public bool IsAsync { get; private set; }

    /// <summary>Whether an asynchronous destination should be flushed. Loops that have no bound then defer themselves.</summary>
    public bool IsFull => IsAsync && Output.Unflushed >= FlushSize;

    public CancellationToken CancellationToken { get; private set; }

    /// <summary>A producer's task. The pump flushes and awaits it before it resumes anything.</summary>
    public Task? Pending { get; set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Begin(BinaronSerializer options)
    {
        IsInUse = true;
        Options = options;
        TracksReferences = options.PreserveReferences;
        LimitDepth(TracksReferences ? 0 : options.MaxDepth);
    }

    public void BeginAsync(BinaronSerializer options, CancellationToken cancellationToken)
    {
        Begin(options);
        Output.Unflushed = 0;
        (IsAsync, CancellationToken, IsDirty) = (true, cancellationToken, true);
    }

    /// <summary>
    /// Call this before beginning the container of a class instance.
    /// <see cref="Step.End"/> means that a reference stands for it, and <see cref="Step.Item"/> that it is to be written.
    /// </summary>
    public Step Track<TWriter>(ref TWriter writer, object instance)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (!TracksReferences)
        {
            return Step.Item;
        }

        IsDirty = true;
        _references ??= new(ReferenceEqualityComparer.Instance);
        if (_references.TryGetValue(instance, out int id))
        {
            writer.WriteReference(id);
            return Step.End;
        }

        _references.Add(instance, ++_lastId);
        return writer.MarkShared(_lastId) ? Step.Item : Step.Stop;
    }

    /// <summary>Makes what follows independent of the instances so far. Their numbers stay taken.</summary>
    public void ForgetReferences()
    {
        _references = _references?.Count > KeptReferences ? null : _references;
        _references?.Clear();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void End()
    {
        Options = null!;
        if (_isBuffered)
        {
            _isBuffered = false;
            _buffer.Reset();
        }

        if (IsDirty)
        {
            Reset();
        }

        IsInUse = false;
    }

    /// <summary>The destination of a call that brings no buffer writer. With a stream, bytes go there as they are committed.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public PooledBuffer OpenBuffer(Stream? sink)
    {
        _isBuffered = true;
        _buffer.Sink = sink;
        return _buffer;
    }

    private void Reset()
    {
        ForgetReferences();
        _lastId = 0;
        (IsAsync, CancellationToken, Pending) = (false, default, null);
        Output.Spill.Reset();
        ResetCommon();
    }
}
