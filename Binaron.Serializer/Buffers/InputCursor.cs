using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// A reader's place in the bytes that have arrived.
/// Invariant: <c>_start ≤ _position ≤ _end</c> and <c>_start ≤ _limit ≤ _end</c> lie in one span, which is never written to.
/// </summary>
internal ref struct InputCursor
{
    private ref byte _position;
    private ref byte _limit;
    private ref byte _start;
    private ref byte _end;
    private InputSource? _source;

    public readonly ref byte Position => ref _position;

    /// <summary>Whether a byte lies before the limit.</summary>
    public readonly bool HasAny
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Unsafe.IsAddressLessThan(ref _position, ref _limit);
    }

    /// <summary>Bytes up to the limit, which is the end of the window unless the format has drawn it closer.</summary>
    public readonly nint Available
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Unsafe.ByteOffset(ref _position, ref _limit);
    }

    /// <summary>The bytes from <see cref="Position"/> to the end of the window, whatever the limit.</summary>
    public readonly ReadOnlySpan<byte> Rest => Raw.Span(ref _position, (int)Unsafe.ByteOffset(ref _position, ref _end));

    /// <summary>The bytes of the window before <see cref="Position"/>, which the next fill discards.</summary>
    public readonly ReadOnlySpan<byte> Consumed => Raw.Span(ref _start, (int)Unsafe.ByteOffset(ref _start, ref _position));

    /// <summary>Bytes from the start of the message to <see cref="Position"/>.</summary>
    public readonly long Offset => (_source?.Discarded ?? 0) + Unsafe.ByteOffset(ref _start, ref _position);

    /// <summary>Whether no byte will follow those of the window.</summary>
    public readonly bool IsFinal => _source is null || _source.HasEnded;

    /// <summary>Null when the whole input is in memory.</summary>
    public readonly InputSource? Source => _source;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Open(ReadOnlySpan<byte> input)
    {
        _start = ref MemoryMarshal.GetReference(input);
        _position = ref _start;
        _end = ref Unsafe.Add(ref _start, input.Length);
        _limit = ref _end;
    }

    /// <summary>Opens on a stream's window, at the place where <see cref="Pause"/> left it.</summary>
    public void Open(InputSource source)
    {
        _source = source;
        Open(source.Window);
        Advance(source.Position);
    }

    public readonly void Pause() => _source!.Position = Consumed.Length;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool Has(nint count) => Available >= count;

    /// <summary>As <see cref="HasAny"/>, for a caller that holds the <see cref="Position"/>, which is then loaded only once.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool HasAnyAt(ref byte position) => Unsafe.IsAddressLessThan(ref position, ref _limit);

    /// <summary>As <see cref="Available"/>, for such a caller.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly nint AvailableAt(ref byte position) => Unsafe.ByteOffset(ref position, ref _limit);

    /// <summary>As <see cref="Advance"/>, to the end of what was just read.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MoveTo(scoped ref byte end) => _position = ref Unsafe.AsRef(in end);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Advance(nint count) => _position = ref Unsafe.Add(ref _position, count);

    /// <summary>Draws the limit <paramref name="count"/> bytes from here. At least that many are in <see cref="Rest"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Limit(nint count) => _limit = ref Unsafe.Add(ref _position, count);

    /// <summary>
    /// Makes <see cref="Rest"/> hold <paramref name="count"/> bytes. False means that the input ended first
    /// (<see cref="IsFinal"/>) or that the pump has to wait. If it had to read, earlier spans are void and the
    /// limit is the end of the window.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Fill(int count) => Rest.Length >= count || Refill(count);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Refill(int count)
    {
        if (IsFinal)
        {
            return false;
        }

        _source!.Fill(Consumed.Length, count);
        Open(_source.Window);
        return Rest.Length >= count;
    }
}
