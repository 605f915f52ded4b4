using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// A writer's place in its destination's memory.
/// Invariants: <c>_start ≤ _position ≤ _end</c> lie in one span; <c>_limit + Slack ≤ _end</c>; bytes from
/// <c>_start</c> to <c>_position</c> are pending, and reach the destination only through <see cref="Commit"/>.
/// </summary>
internal ref struct OutputCursor
{
    /// <summary>The bytes that may be written whenever <see cref="HasRoom"/> is true.</summary>
    public const int Slack = 128;

    private const int SmallestSpan = 2 * Slack;

    private ref byte _position;
    private ref byte _limit;
    private ref byte _start;
    private ref byte _end;
    private IBufferWriter<byte> _destination;
    private OutputState _state;
    private int _softLength;
    private bool _isSpilled;

    public readonly ref byte Position => ref _position;

    /// <summary>The first pending byte.</summary>
    public readonly ref byte Start => ref _start;

    public readonly int Pending => (int)Unsafe.ByteOffset(ref _start, ref _position);

    /// <summary>The bytes that can be written from <see cref="Position"/>.</summary>
    public readonly nint Free => Unsafe.ByteOffset(ref _position, ref _end);

    /// <summary>Whether <see cref="Slack"/> bytes are free and fewer than the soft length are pending.</summary>
    public readonly bool HasRoom
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Unsafe.IsAddressLessThan(ref _position, ref _limit);
    }

    /// <summary>As <see cref="HasRoom"/>, for a caller that holds the <see cref="Position"/>, which is then loaded only once.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool HasRoomAt(ref byte position) => Unsafe.IsAddressLessThan(ref position, ref _limit);

    /// <summary>The bytes from the caller's <see cref="Position"/> at each of which <see cref="HasRoom"/> is true. It may be negative.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly nint RoomAt(ref byte position) => Unsafe.ByteOffset(ref position, ref _limit);

    /// <summary>Starts writing. <see cref="HasRoom"/> turns false once <paramref name="softLength"/> bytes are pending.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Open(OutputState state, IBufferWriter<byte> destination, int softLength)
    {
        _state = state;
        _destination = destination;
        _softLength = softLength;
        Use(destination is PooledBuffer own ? own.GetSpan(SmallestSpan) : destination.GetSpan(SmallestSpan), 0, SmallestSpan);
    }

    /// <summary>Opens again after <see cref="Pause"/>, with the same bytes pending.</summary>
    public void Resume(OutputState state, IBufferWriter<byte> destination, int softLength)
    {
        Open(state, destination, softLength);
        Span<byte> held = state.Spill.Written;
        if (Free < held.Length + SmallestSpan)
        {
            Use(destination.GetSpan(held.Length + SmallestSpan), 0, held.Length + SmallestSpan);
        }

        held.CopyTo(Raw.Span(ref _position, held.Length));
        Advance(held.Length);
        state.Spill.Reset();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Advance(nint count) => _position = ref Unsafe.Add(ref _position, count);

    /// <summary>As <see cref="Advance"/>, to the end of what was just written.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MoveTo(scoped ref byte end) => _position = ref Unsafe.AsRef(in end);

    /// <summary>Returns <see cref="Position"/> with <see cref="Slack"/> bytes free, committing if need be. Not for framed output.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref byte Reserve()
    {
        ref byte position = ref _position;
        if (!HasRoomAt(ref position))
        {
            Renew(0);
            position = ref _position;
        }

        return ref position;
    }

    /// <summary>As <see cref="Reserve()"/>, with <paramref name="count"/> more bytes free.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ref byte Reserve(int count)
    {
        if (Unsafe.ByteOffset(ref _position, ref _limit) <= count)
        {
            Renew(count);
        }

        return ref _position;
    }

    /// <summary>Commits, and takes fresh memory with <paramref name="count"/> bytes and the slack free.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void Renew(int count)
    {
        _state.Unflushed += Pending;
        Commit();
        Use(_destination.GetSpan(count + SmallestSpan), 0, count + SmallestSpan);
    }

    /// <summary>Frees <paramref name="count"/> bytes and the slack while the pending bytes stay pending, by moving them aside.</summary>
    public void Extend(int count)
    {
        if (Free <= count + Slack)
        {
            int pending = Pending;
            int size = Math.Max(pending + count + SmallestSpan, PooledBuffer.KeptSize);
            Span<byte> larger = _state.Spill.GetSpan(size);
            Raw.Span(ref _start, pending).CopyTo(larger);
            Use(larger, pending, size);
            _isSpilled = true;
        }
    }

    /// <summary>Hands the pending bytes to the destination. Nothing may be written until the cursor is renewed.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Commit()
    {
        if (_isSpilled)
        {
            CommitSpilled();
        }
        else if (_destination is PooledBuffer own)
        {
            own.Advance(Pending);
        }
        else
        {
            _destination.Advance(Pending);
        }
    }

    /// <summary>Keeps the pending bytes for <see cref="Resume"/> without committing them.</summary>
    public readonly void Pause() => _state.Spill.Write(Raw.Span(ref _start, Pending));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void CommitSpilled()
    {
        _isSpilled = false;
        _destination.Write(Raw.Span(ref _start, Pending));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Use(Span<byte> span, int pending, int promised)
    {
        if (span.Length < promised)
        {
            ThrowShortSpan();
        }

        _start = ref MemoryMarshal.GetReference(span);
        _position = ref Unsafe.Add(ref _start, pending);
        _end = ref Unsafe.Add(ref _start, span.Length);
        _limit = ref Unsafe.Add(ref _start, Math.Min(span.Length - Slack, _softLength));
    }

    private static void ThrowShortSpan() => throw new InvalidOperationException("The buffer writer returned less memory than was asked for.");
}
