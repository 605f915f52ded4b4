using System.Numerics;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binary;

/// <summary>Turns names into the token that defines their shape, and back. Equal names give one instance wherever that is cheap.</summary>
internal static class ShapeDefinitions
{
    private const int LargestRemembered = 2048;

    private static readonly Dictionary<string, Shape> OfTypes = [];

    /// <summary>Shapes by the hash of their definitions. A collision or a race only costs parsing a definition again.</summary>
    private static readonly Shape?[] Recent = new Shape[1024];

    /// <summary>The bytes that <see cref="Write"/> needs, or -1 if these names are too many for a shape.</summary>
    public static int Room(ReadOnlySpan<string> names)
    {
        long room = 3;
        foreach (string name in names)
        {
            room += (2L * name.Length) + 3;
        }

        return room <= Framing.LargestDefinition ? (int)room : -1;
    }

    /// <summary>Returns the size of the definition. <see cref="Room"/> bytes are free at the target.</summary>
    public static int Write(ref byte target, ReadOnlySpan<string> names)
    {
        int length = 0;
        foreach (string name in names)
        {
            length += StringToken.Write(ref Raw.At(ref target, 3 + length), name);
        }

        target = Tag.Shape;
        int header = Count.Write(ref target, 1, length);
        Raw.Span(ref Raw.At(ref target, 3), length).CopyTo(Raw.Span(ref Raw.At(ref target, header), length));
        return header + length;
    }

    /// <summary>The shape of a type. Types with the same names share it, so that a message defines it once.</summary>
    public static Shape Intern(string[] names)
    {
        int room = Room(names);
        if (room < 0)
        {
            return new Shape(names, null);
        }

        byte[] definition = new byte[room];
        Array.Resize(ref definition, Write(ref definition[0], names));
        string key = Latin1.ToText(ref definition[0], definition.Length);
        lock (OfTypes)
        {
            if (!OfTypes.TryGetValue(key, out Shape? shape))
            {
                OfTypes.Add(key, shape = new Shape(names, definition, OfTypes.Count));
            }

            return Recent[Slot(definition)] = shape;
        }
    }

    /// <summary>The shape that a whole definition token gives, or null if it is malformed.</summary>
    public static Shape? Parse(ReadOnlySpan<byte> definition, int header)
    {
        ref Shape? recent = ref Recent[Slot(definition)];
        if (recent is { } known && definition.SequenceEqual(known.Definition))
        {
            return known;
        }

        List<string> names = [];
        for (ReadOnlySpan<byte> rest = definition[header..]; !rest.IsEmpty;)
        {
            var name = StringToken.Parse(rest);
            if (name.Size == 0)
            {
                return null;
            }

            names.Add(name.ToText());
            rest = rest[name.Size..];
        }

        var shape = new Shape([.. names], definition.ToArray());
        return definition.Length <= LargestRemembered ? recent = shape : shape;
    }

    public static uint Hash(uint seed, ReadOnlySpan<byte> bytes)
    {
        ulong hash = seed + (uint)bytes.Length;
        for (; bytes.Length >= sizeof(ulong); bytes = bytes[sizeof(ulong)..])
        {
            hash = Mix(hash, MemoryMarshal.Read<ulong>(bytes));
        }

        ulong tail = 0;
        foreach (byte b in bytes)
        {
            tail = (tail << 8) | b;
        }

        return (uint)(Mix(hash, tail) >> 32);
    }

    private static ulong Mix(ulong hash, ulong word) => (BitOperations.RotateLeft(hash, 29) ^ word) * 0x9E3779B97F4A7C15;

    private static int Slot(ReadOnlySpan<byte> definition) => (int)(Hash(0, definition) & (Recent.Length - 1));
}
