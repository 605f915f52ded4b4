namespace Binaron.Serializer.Buffers;

/// <summary>One cleared array for each element type, kept by a context between calls.</summary>
internal sealed class SpareArrays
{
    private static int s_lastSlot;

    private Spare[] _spares = new Spare[32];

    /// <summary>The slot for arrays of <typeparamref name="T"/>; -1 if keeping one would keep its assembly loaded.</summary>
    public static int SlotOf<T>() => Slot<T>.Index;

    public Array? Take(int slot)
    {
        if ((uint)slot >= (uint)_spares.Length)
        {
            return null;
        }

        (Array? array, _spares[slot].Array) = (_spares[slot].Array, null);
        return array;
    }

    /// <summary>Keeps an array that holds no references, unless the slot is taken.</summary>
    public bool TryKeep(int slot, Array array)
    {
        if (slot >= _spares.Length)
        {
            Array.Resize(ref _spares, 2 * slot);
        }

        if (slot < 0 || _spares[slot].Array is not null)
        {
            return false;
        }

        _spares[slot].Array = array;
        return true;
    }

    private struct Spare
    {
        public Array? Array;
    }

    private static class Slot<T>
    {
        public static readonly int Index = typeof(T).IsCollectible ? -1 : Interlocked.Increment(ref s_lastSlot);
    }
}
