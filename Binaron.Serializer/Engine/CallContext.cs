using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Engine;

/// <summary>What a format keeps between pauses, and reuses between calls.</summary>
internal abstract class FormatState
{
    /// <summary>Forgets the message. Called after every call that asked for this state, also a failed one.</summary>
    public abstract void Reset();
}

/// <summary>The state of one call that reading and writing have in common. Contexts are pooled.</summary>
internal abstract class CallContext
{
    /// <summary>From this depth on, every level also checks the thread's stack.</summary>
    private const int UncheckedDepth = 32;

    private readonly FormatState?[] _formats =
        BitConverter.IsLittleEndian ? new FormatState?[3] : throw new PlatformNotSupportedException("Binaron.Serializer needs a little-endian processor.");
    private FormatState? _format;

    /// <summary>The settings of the call. There are none between calls, so that dropped ones can be collected.</summary>
    public BinaronSerializer Options { get; protected set; } = null!;

    public FrameStack Frames { get; } = new();

    /// <summary>Arrays that the codecs of collections reuse.</summary>
    public SpareArrays Spares { get; } = new();

    /// <summary>The first fault of the call.</summary>
    public Fault? Fault { get; private set; }

    /// <summary>
    /// Below this depth, a format may begin a container without calling <see cref="CheckDepth"/>, and only there does
    /// <c>TryBeginObject</c> succeed. It is 0 while references are written, which keeps containers off their fast paths at no further cost.
    /// </summary>
    public int FreeDepth { get; private set; } = UncheckedDepth;

    /// <summary>Whether a call is using this context, so that a nested call needs another.</summary>
    public bool IsInUse { get; set; }

    /// <summary>The context for a call that user code makes while this one is in use.</summary>
    public CallContext? Nested { get; set; }

    /// <summary>Whether anything but the fast paths ran, so that there is something to reset.</summary>
    protected bool IsDirty { get; set; }

    /// <summary>The state of the format that this call uses.</summary>
    public T FormatState<T>()
        where T : FormatState, new()
    {
        if (_format is not T state)
        {
            int index = 0;
            while (_formats[index] is not (null or T))
            {
                index++;
            }

            _format = state = (T)(_formats[index] ??= new T());
            IsDirty = true;
        }

        return state;
    }

    /// <summary>Records a fault and returns false. Without an offset, a reader's current one is reported.</summary>
    public bool Fail(Problem problem, long? offset = null, Exception? cause = null)
    {
        Fault ??= new Fault(problem, offset, cause);
        IsDirty = true;
        return false;
    }

    /// <summary>Records the usual kind of fault: malformed input when reading, and an unsupported value when writing.</summary>
    public bool Fail(string message, long? offset = null, Exception? cause = null) =>
        Fail(this is WriteContext ? Problem.Unsupported(message) : Problem.Malformed(message), offset, cause);

    /// <summary>Records that a type cannot be carried. The message is completed with the member that holds it.</summary>
    public bool Refuse(string message)
    {
        Fault ??= new Fault(Problem.Unsupported(message), null, null) { WantsMember = true };
        IsDirty = true;
        return false;
    }

    /// <summary>Checks that one more container may be begun while <paramref name="depth"/> are open.</summary>
    public bool CheckDepth(int depth)
    {
        if (depth >= Options.MaxDepth)
        {
            return Fail(Faults.TooDeep(Options.MaxDepth, this is WriteContext));
        }

        return depth < UncheckedDepth || RuntimeHelpers.TryEnsureSufficientExecutionStack() || Fail(Faults.StackExhausted(depth));
    }

    /// <summary>
    /// Schedules the rest of a codec's work and returns false. It runs after everything that was deferred
    /// before it in the same unwinding; after a fault it never runs, and only its step of the path is used.
    /// </summary>
    /// <param name="step">Where in the container the codec stopped.</param>
    /// <param name="rest">The remaining work.</param>
    /// <param name="resource">Disposed of if <paramref name="rest"/> never runs.</param>
    public bool Defer<TWire>(PathStep step, Continuation<TWire> rest, object? resource = null)
        where TWire : allows ref struct
    {
        Frames.Push(new Frame(step, rest, resource));
        IsDirty = true;
        return false;
    }

    protected void LimitDepth(int maxDepth) => FreeDepth = Math.Min(maxDepth, UncheckedDepth);

    protected void ResetCommon()
    {
        _format?.Reset();
        _format = null;
        Fault = null;
        IsDirty = false;
        if (!Frames.IsEmpty)
        {
            Frames.Abandon();
        }
    }
}
