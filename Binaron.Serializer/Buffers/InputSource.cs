namespace Binaron.Serializer.Buffers;

/// <summary>Buffers a stream for an <see cref="InputCursor"/>. Memory grows only as bytes arrive.</summary>
internal sealed class InputSource
{
    private const int GreedyRead = 16 * 1024;

    private readonly PooledBuffer _buffer = new();
    private ValueTask<int> _pending;
    private CancellationToken _cancellationToken;

    /// <summary>The stream, or null when the whole input is in memory. A format may wrap it.</summary>
    public Stream? Stream { get; set; }

    public bool IsAsync { get; private set; }

    /// <summary>Whether a read may take more bytes than were asked for.</summary>
    public bool IsGreedy { get; set; }

    public bool HasEnded { get; set; }

    /// <summary>Whether a read is under way that <see cref="WaitAsync"/> must finish.</summary>
    public bool IsWaiting { get; private set; }

    /// <summary>Bytes of the message that came before <see cref="Window"/>.</summary>
    public long Discarded { get; private set; }

    /// <summary>Where in <see cref="Window"/> a paused reader goes on.</summary>
    public int Position { get; set; }

    public Span<byte> Window => _buffer.Written;

    /// <summary>Where its owner puts bytes that come from no stream, or before the stream's.</summary>
    public PooledBuffer Fed => _buffer;

    /// <summary>Opens with no stream, for bytes that its owner makes, and counts them from <paramref name="offset"/>.</summary>
    public void OpenFed(long offset) => (Discarded, HasEnded) = (offset, true);

    public void Open(Stream stream, bool isAsync, CancellationToken cancellationToken)
    {
        Stream = stream;
        IsAsync = isAsync;
        _cancellationToken = cancellationToken;
    }

    /// <summary>
    /// For a format that goes to the end of the stream anyway: lets reads take all that there is. A short synchronous
    /// message is read to its end at once, and is then parsed as if it had been in memory.
    /// </summary>
    /// <param name="limit">No further read is made once this many bytes have come.</param>
    public void ReadAhead(long limit)
    {
        IsGreedy = true;
        while (!IsAsync && !HasEnded && _buffer.Length < Math.Min(limit, GreedyRead))
        {
            Received(Stream!.Read(_buffer.GetSpan(GreedyRead)));
        }
    }

    /// <summary>
    /// Drops <paramref name="consumed"/> bytes, then reads until the window holds <paramref name="needed"/>,
    /// the stream ends or a read has to be waited for. It may take <paramref name="spare"/> more bytes, but never waits for those.
    /// </summary>
    public void Fill(int consumed, int needed, int spare = 0)
    {
        _buffer.Discard(consumed);
        Discarded += consumed;
        while (_buffer.Length < needed && !HasEnded && !IsWaiting)
        {
            int missing = needed + spare - _buffer.Length;
            int least = IsGreedy ? GreedyRead : Math.Min(missing, GreedyRead);
            int most = IsGreedy ? int.MaxValue : missing;
            if (!IsAsync)
            {
                Span<byte> room = _buffer.GetSpan(least);
                Received(Stream!.Read(room[..Math.Min(room.Length, most)]));
                continue;
            }

            Memory<byte> free = _buffer.GetMemory(least);
            _cancellationToken.ThrowIfCancellationRequested();
#pragma warning disable CA2012 // Consumed once, below or in WaitAsync.
            _pending = Stream!.ReadAsync(free[..Math.Min(free.Length, most)], _cancellationToken);
#pragma warning restore CA2012
            IsWaiting = !_pending.IsCompletedSuccessfully;
            if (!IsWaiting)
            {
                Received(_pending.Result);
            }
        }
    }

    /// <summary>Starts over on a stream that has taken over the window's bytes and the rest of the input.</summary>
    public void Replace(Stream stream)
    {
        _buffer.Discard(_buffer.Length);
        (Stream, HasEnded, Position) = (stream, false, 0);
    }

    public void ThrowIfCancelled() => _cancellationToken.ThrowIfCancellationRequested();

    public async ValueTask WaitAsync()
    {
        if (IsWaiting)
        {
            int count = await _pending.ConfigureAwait(false);
            IsWaiting = false;
            Received(count);
        }
    }

    public void Reset()
    {
        if (IsWaiting)
        {
            _buffer.Abandon();
        }

        _buffer.Reset();
        (_pending, _cancellationToken, Stream, Discarded, Position) = (default, default, null, 0, 0);
        IsAsync = IsGreedy = HasEnded = IsWaiting = false;
    }

    private void Received(int count)
    {
        HasEnded = count == 0;
        _buffer.Advance(count);
    }
}
