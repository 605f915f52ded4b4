using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Log;

/// <summary>
/// Lets one thread at a time use a log. A thread that meets no other pays for one atomic operation, where a lock's two take
/// as long as writing a small record. Threads that have to wait queue on a lock, and only the first of them spins.
/// </summary>
internal sealed class Gate
{
    private readonly Lock _queue = new();

    /// <summary>The id of the thread that is inside, or 0.</summary>
    private int _owner;

    private volatile bool _hasWaiter;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Passage Enter()
    {
        int thread = Environment.CurrentManagedThreadId;
        if (_hasWaiter || Interlocked.CompareExchange(ref _owner, thread, 0) != 0)
        {
            Wait(thread);
        }

        return new(this);
    }

    private void Wait(int thread)
    {
        if (_owner == thread)
        {
            throw new InvalidOperationException("A log cannot be used by the code of the record that it is writing.");
        }

        lock (_queue)
        {
            _hasWaiter = true;
            for (SpinWait spin = default; Interlocked.CompareExchange(ref _owner, thread, 0) != 0;)
            {
                spin.SpinOnce();
            }

            _hasWaiter = false;
        }
    }

    public readonly ref struct Passage(Gate gate)
    {
        public void Dispose() => Volatile.Write(ref gate._owner, 0);
    }
}
