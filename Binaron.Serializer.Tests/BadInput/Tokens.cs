using System.Text;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>Builds version 5 messages from tokens, in ways that the writer never would.</summary>
public static class Tokens
{
    private const int LargestFrame = 0x7FFF;

    /// <summary>A message whose frames are as full as they can be without splitting a piece.</summary>
    public static byte[] Message(IEnumerable<byte[]> pieces, byte flags = 0)
    {
        List<byte> message = flags == 0 ? [0xB5] : [0xB4, flags];
        List<byte> frame = [];
        foreach (byte[] piece in pieces)
        {
            if (frame.Count + piece.Length > LargestFrame)
            {
                EndFrame(0);
            }

            frame.AddRange(piece);
        }

        EndFrame(0x8000);
        return [.. message];

        void EndFrame(int mark)
        {
            message.AddRange(BitConverter.GetBytes((ushort)(frame.Count | mark)));
            message.AddRange(frame);
            frame.Clear();
        }
    }

    /// <summary>A sequence of unknown length: the first item, and then the other one many times.</summary>
    public static IEnumerable<byte[]> Sequence(byte[] first, byte[] other, int count) => [[0xED], first, .. Enumerable.Repeat(other, count), [0xF0]];

    public static byte[] Count(int count) => count < 0x80 ? [(byte)count] : [(byte)(count | 0x80), .. Count(count >> 7)];

    public static byte[] Text(string text) => text.Length < 64
        ? [(byte)(0x40 + text.Length), .. Encoding.Latin1.GetBytes(text)]
        : [0xE2, .. BitConverter.GetBytes((ushort)text.Length), .. Encoding.Latin1.GetBytes(text)];

    /// <summary>Begins an object that defines the next shape.</summary>
    public static byte[] Shape(params string[] names)
    {
        byte[] definition = [.. names.SelectMany(Text)];
        return [0xEA, .. Count(definition.Length), .. definition];
    }
}
