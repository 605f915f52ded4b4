using System.Buffers;
using System.Globalization;
using System.Text;

namespace Binaron.Serializer.Cli.IO;

/// <summary>
/// Keeps a message's text from steering a terminal. As a stream it takes UTF-8 JSON, where what it replaces can
/// only occur in a string, so that the escape means the same.
/// </summary>
internal sealed class ControlEscaper(Stream output) : ForwardStream
{
    private readonly byte[] _character = new byte[4];
    private int _length;

    public override bool CanRead => false;

    public static string Escape(string text) => text.Any(IsControl) ? string.Concat(text.Select(unit => IsControl(unit) ? Escape(unit) : unit.ToString())) : text;

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        while (!buffer.IsEmpty)
        {
            int plain = _length > 0 ? 0 : buffer.IndexOfAnyInRange<byte>(0x7F, 0xFF) is >= 0 and int index ? index : buffer.Length;
            output.Write(buffer[..plain]);
            if (plain < buffer.Length)
            {
                Add(buffer[plain++]);
            }

            buffer = buffer[plain..];
        }
    }

    /// <summary>The C0 and C1 codes, and those that break lines or change the direction of text.</summary>
    private static bool IsControl(char unit) => char.IsControl(unit) || unit is '\u061C' or '\u200E' or '\u200F' or (>= '\u2028' and <= '\u202E') or (>= '\u2066' and <= '\u2069');

    private static string Escape(char unit) => string.Create(CultureInfo.InvariantCulture, $"\\u{(int)unit:X4}");

    /// <summary>A character may be split between writes.</summary>
    private void Add(byte part)
    {
        _character[_length++] = part;
        ReadOnlySpan<byte> bytes = _character.AsSpan(0, _length);
        if (Rune.DecodeFromUtf8(bytes, out Rune rune, out _) != OperationStatus.NeedMoreData)
        {
            output.Write(rune.IsBmp && IsControl((char)rune.Value) ? Encoding.ASCII.GetBytes(Escape((char)rune.Value)) : bytes);
            _length = 0;
        }
    }
}
