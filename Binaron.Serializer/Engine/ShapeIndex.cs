using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>The numbers that one message has given to the shapes of types. Starting the next message costs one addition.</summary>
internal sealed class ShapeIndex
{
    /// <summary>For each <see cref="Shape.Id"/>, its number plus the <see cref="_origin"/> of the message that last defined it.</summary>
    private long[] _numbers = new long[64];
    private long _origin = 1;

    /// <summary>The shapes defined so far, of types and of data.</summary>
    public int Count { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Clear()
    {
        _origin += Count;
        Count = 0;
    }

    /// <summary>The shape's number, or a negative one if the message has not defined it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public long Find(Shape shape)
    {
        long[] numbers = _numbers;
        return (uint)shape.Id < (uint)numbers.Length ? numbers[shape.Id] - _origin : -1;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(Shape shape)
    {
        if (shape.Id >= _numbers.Length)
        {
            Grow(shape.Id);
        }

        _numbers[shape.Id] = _origin + Count++;
    }

    /// <summary>Takes the next number for a shape that is looked up elsewhere.</summary>
    public int Add() => Count++;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Grow(int id) => Array.Resize(ref _numbers, 2 * id);
}
