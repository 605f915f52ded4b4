using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>
/// The tokens of an object that is nothing but floats or doubles, whose tags therefore lie at fixed places. All sizes fold to constants.
/// Invariant: each object has <see cref="Size"/> bytes of input, or of output and then the cursor's slack.
/// </summary>
/// <typeparam name="T">A struct of two or more components, and nothing else.</typeparam>
/// <typeparam name="TComponent"><see cref="float"/> or <see cref="double"/>.</typeparam>
internal static class ComponentTokens<T, TComponent>
{
    private const int VectorSize = 16;
    private const byte None = byte.MaxValue;

    public static int Size
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => 1 + (Count * (1 + Unsafe.SizeOf<TComponent>()));
    }

    private static int Count
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Unsafe.SizeOf<T>() / Unsafe.SizeOf<TComponent>();
    }

    /// <summary>Writes all the values.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Write(ReadOnlySpan<T> values, byte shapeTag, ref byte target)
    {
        ref byte source = ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(values));
        nint left = values.Length;

        // Up to three floats take one shuffle, which also loads from the next value.
        for (Vector128<byte> tags = Tags(shapeTag); Size <= VectorSize && left > 1; left--)
        {
            Raw.Store(ref target, 0, Spread(Raw.Load<Vector128<byte>>(ref source)) | tags);
            source = ref Raw.At(ref source, Unsafe.SizeOf<T>());
            target = ref Raw.At(ref target, Size);
        }

        for (; left > 0; left--)
        {
            WriteOne(ref source, shapeTag, ref target);
            source = ref Raw.At(ref source, Unsafe.SizeOf<T>());
            target = ref Raw.At(ref target, Size);
        }
    }

    /// <summary>Reads values until one has other tags, and returns how many. That one may have been overwritten.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int Read(ref byte source, Span<T> values)
    {
        ref byte target = ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(values));
        byte shapeTag = source;
        int read = 0;
        for (Vector128<byte> tags = Tags(shapeTag); Size <= VectorSize && read < values.Length - 1; read++)
        {
            Vector128<byte> tokens = Raw.Load<Vector128<byte>>(ref source);
            if ((tokens & Vector128.GreaterThan(tags, Vector128<byte>.Zero)) != tags)
            {
                return read;
            }

            Raw.Store(ref target, 0, Vector128.Shuffle(tokens, Vector128.Create((byte)2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 14, 15, 0, 0, 0, 0)));
            source = ref Raw.At(ref source, Size);
            target = ref Raw.At(ref target, Unsafe.SizeOf<T>());
        }

        for (; read < values.Length && source == shapeTag && ReadOne(ref source, ref target); read++)
        {
            source = ref Raw.At(ref source, Size);
            target = ref Raw.At(ref target, Unsafe.SizeOf<T>());
        }

        return read;
    }

    // The compiler does not unroll a loop over the components, so the usual ones are spelled out.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void WriteOne(ref byte source, byte shapeTag, ref byte target)
    {
        target = shapeTag;
        Write(ref source, 0, ref target);
        Write(ref source, 1, ref target);
        if (Count > 2)
        {
            Write(ref source, 2, ref target);
        }

        for (nint i = 3; i < Count; i++)
        {
            Write(ref source, i, ref target);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool ReadOne(ref byte source, ref byte target)
    {
        if (Vectors.Has<T>())
        {
            return ReadVector(ref source, out Unsafe.As<byte, T>(ref target));
        }

        int differences = 0;
        for (nint i = 0, width = Unsafe.SizeOf<TComponent>(); i < Count; i++)
        {
            Raw.Store(ref target, i * width, Raw.Load<TComponent>(ref source, 2 + (i * (1 + width))));
            differences |= Differs(ref source, i);
        }

        return differences == 0;
    }

    /// <summary>Writes one of the <see cref="Vectors"/> from a register.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void WriteVector(T value, byte shapeTag, ref byte target)
    {
        Vector128<float> floats = Count == 2 ? Unsafe.BitCast<T, Vector2>(value).AsVector128()
            : Count == 3 ? Unsafe.BitCast<T, Vector3>(value).AsVector128Unsafe()
            : Unsafe.BitCast<T, Vector128<float>>(value);
        Raw.Store(ref target, 0, Spread(floats.AsByte()) | Tags(0) | Vector128.CreateScalar((uint)shapeTag).AsByte());
        if (Count == 4)
        {
            Raw.At(ref target, VectorSize) = (byte)Tag.FixedOf<float>();
            Raw.Store(ref target, VectorSize + 1, floats[3]);
        }
    }

    /// <summary>Reads one of the <see cref="Vectors"/> in a register. Stored one by one, its parts would stall a load of the whole.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool ReadVector(ref byte source, out T value)
    {
        var floats = Vector128.Create(Raw.Load<float>(ref source, 2), Raw.Load<float>(ref source, 7), Count > 2 ? Raw.Load<float>(ref source, 12) : 0, Count > 3 ? Raw.Load<float>(ref source, 17) : 0);
        value = Count == 2 ? Unsafe.BitCast<Vector2, T>(floats.AsVector2()) : Count == 3 ? Unsafe.BitCast<Vector3, T>(floats.AsVector3()) : Unsafe.BitCast<Vector128<float>, T>(floats);
        return (Differs(ref source, 0) | Differs(ref source, 1) | (Count > 2 ? Differs(ref source, 2) : 0) | (Count > 3 ? Differs(ref source, 3) : 0)) == 0;
    }

    /// <summary>Three floats, with zeros where their tags go.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Spread(Vector128<byte> floats) => Vector128.Shuffle(floats, Vector128.Create(None, None, 0, 1, 2, 3, None, 4, 5, 6, 7, None, 8, 9, 10, 11));

    /// <summary>The tags of two or three floats, and zeros between them.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector128<byte> Tags(byte shapeTag)
    {
        ulong tag = (ulong)Tag.FixedOf<TComponent>();
        return Vector128.Create(shapeTag | (tag << 8) | (tag << 48), Count > 2 ? tag << 24 : 0).AsByte();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Write(ref byte source, nint index, ref byte target)
    {
        nint width = Unsafe.SizeOf<TComponent>();
        Raw.At(ref target, 1 + (index * (1 + width))) = (byte)Tag.FixedOf<TComponent>();
        Raw.Store(ref target, 2 + (index * (1 + width)), Raw.Load<TComponent>(ref source, index * width));
    }

    /// <summary>Zero if a component has its tag.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Differs(ref byte source, nint index) => Raw.At(ref source, 1 + (index * (1 + Unsafe.SizeOf<TComponent>()))) ^ Tag.FixedOf<TComponent>();
}

/// <summary>The shape of one of the <see cref="Vectors"/>.</summary>
internal static class VectorShape<T>
{
    public static readonly Shape Shape = ShapeDefinitions.Intern(Vectors.NamesOf<T>());
}
