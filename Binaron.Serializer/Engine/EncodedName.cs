using System.Runtime.Intrinsics;

namespace Binaron.Serializer.Engine;

/// <summary>A member name as one format spells it, ready to be copied or compared.</summary>
internal readonly struct EncodedName
{
    public const int HeadLength = 32;

    /// <summary>The first bytes, padded with zeros.</summary>
    public readonly Vector256<byte> Head;

    public readonly byte[] Bytes;

    public readonly int Length;

    /// <summary>One bit for each byte of <see cref="Head"/> that is not padding.</summary>
    public readonly uint Mask;

    public EncodedName(byte[] bytes)
    {
        byte[] head = new byte[HeadLength];
        int used = Math.Min(bytes.Length, HeadLength);
        Array.Copy(bytes, head, used);
        Head = Vector256.Create(head);
        Bytes = bytes;
        Length = bytes.Length;
        Mask = (uint)((1UL << used) - 1);
    }
}
