using System.Buffers.Binary;
using System.Text;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.BadInput;

/// <summary>Damages messages at random, with a bias towards what lengths, tags and JSON are made of.</summary>
public sealed class Mutator(WireFormat format, int seed)
{
    private const int LongestInput = 4096;

    private static readonly byte[][] Numbers =
        [.. new[] { "00", "FF", "7F", "80", "FFFF", "FFFFFF7F", "FFFFFFFF", "00000080", "FFFFFFFF07", "FFFFFFFFFFFFFFFF7F", "00D8", "80808008" }.Select(Convert.FromHexString)];

    private static readonly byte[][] Words =
    [
        .. new[]
        {
            "{", "}", "[", "]", ",", ":", "\"", "\\", "\\u", "\\ud800", "null", "true", "-", "1e999", "0.", "-0", "\"NaN\"", "\"$id\":\"1\",", "\"$ref\":\"1\"",
            "\"$values\":", "\"$type\":2,", "/*", "*/", "//", "\n", " ", "99999999999999999999999999999999", "é", "\"\":",
        }.Select(Encoding.UTF8.GetBytes),
    ];

    private readonly Random _random = new(seed);

    public byte[] Next(IReadOnlyList<byte[]> corpus)
    {
        List<byte> bytes = [.. Pick(corpus)];
        for (int steps = 1 << _random.Next(3); steps > 0; steps--)
        {
            Mutate(bytes, Pick(corpus));
        }

        byte[] input = [.. bytes.Take(LongestInput)];
        if (format == WireFormat.Binary && input is [0xBA, _, _, _, _, _, _, _, _, ..] && _random.Next(8) > 0)
        {
            // Right checksums let the damage reach the tokens, or the inflater.
            return Wrapping.Message(hasChecksums: true, input[1], input[9..]);
        }

        int header = input is [0xB4, ..] ? 2 : 1;
        if (format == WireFormat.Binary && input.Length >= header + 2 && input[header + 1] >= 0x80 && _random.Next(8) > 0)
        {
            // Most damage would otherwise be caught by the frame's length, and never reach a token.
            BinaryPrimitives.WriteUInt16LittleEndian(input.AsSpan(header), (ushort)(0x8000 | (input.Length - header - 2)));
        }

        return format == WireFormat.Binary && input is [0xB5, _, ..] or [0xB4, < Wrapping.Compressed, _, ..] && _random.Next(8) == 0 ? Compress(input, header) : input;
    }

    /// <summary>Damage to compressed bytes rarely gives near-valid inner frames, so those are damaged first and compressed afterwards.</summary>
    private byte[] Compress(byte[] message, int header)
    {
        byte[] packed = Wrapping.Deflate(message.AsSpan(header));
        int flags = Wrapping.Compressed | (header == 2 ? message[1] : 0);
        return Wrapping.Message(hasChecksums: _random.Next(2) == 0, flags, [.. packed.Chunk(1 + _random.Next(2 * packed.Length))]);
    }

    private T Pick<T>(IReadOnlyList<T> items) => items[_random.Next(items.Count)];

    private void Mutate(List<byte> bytes, byte[] other)
    {
        int at = _random.Next(bytes.Count + 1);
        int length = Math.Min(bytes.Count - at, 1 + _random.Next(1 << _random.Next(6)));
        int from = _random.Next(other.Length + 1);
        byte[] piece = _random.Next(6) switch
        {
            0 => [(byte)_random.Next(256)],
            1 when length > 0 => [(byte)(bytes[at] ^ (1 << _random.Next(8)))],
            2 when length > 0 => [(byte)(bytes[at] + _random.Next(-2, 3))],
            3 => Pick(format == WireFormat.Json ? Words : Numbers),
            4 => other[from..Math.Min(other.Length, from + 1 + _random.Next(40))],
            _ => [.. Enumerable.Repeat(bytes.GetRange(at, length), _random.Next(20) == 0 ? _random.Next(600) : _random.Next(3)).SelectMany(part => part)],
        };
        bytes.RemoveRange(at, _random.Next(4) switch { 0 => 0, 1 => length, _ => Math.Min(piece.Length, bytes.Count - at) });
        bytes.InsertRange(at, piece);
    }
}
