using System.Buffers;
using System.Globalization;
using System.Text;
using Newtonsoft.Json;

namespace Binaron.Serializer.JsonNet;

/// <summary>A writer of Json.NET's with the text that it wrote. Each thread keeps one; one that is not given back is simply dropped.</summary>
internal sealed class TextOutput : TextWriter
{
    private const int LargestKept = 16 * 1024;

    [ThreadStatic]
    private static TextOutput? s_spare;

    private readonly ArrayBufferWriter<char> _text = new();

    // Escaping keeps a lone surrogate, which UTF-8 could not hold. The serializer spells the text anew.
    private TextOutput()
        : base(CultureInfo.InvariantCulture) => Writer = new(this) { StringEscapeHandling = StringEscapeHandling.EscapeNonAscii };

    public JsonTextWriter Writer { get; }

    public ReadOnlySpan<char> Text => _text.WrittenSpan;

    public override Encoding Encoding => Encoding.Unicode;

    public static TextOutput Rent(Settings settings)
    {
        TextOutput output = s_spare ?? new();
        s_spare = null;
        JsonTextWriter writer = output.Writer;
        (writer.Formatting, writer.Culture, writer.FloatFormatHandling) = (Formatting.None, CultureInfo.InvariantCulture, FloatFormatHandling.String);
        (writer.DateFormatHandling, writer.DateTimeZoneHandling, writer.DateFormatString) =
            (settings.Model.DateFormatHandling, settings.Model.DateTimeZoneHandling, settings.DateFormatString);
        return output;
    }

    public void Return()
    {
        _text.Clear();
        s_spare = Writer.WriteState == WriteState.Start && _text.Capacity <= LargestKept ? this : null;
    }

    public override void Write(char value)
    {
        _text.GetSpan(1)[0] = value;
        _text.Advance(1);
    }

    public override void Write(string? value) => _text.Write(value.AsSpan());

    public override void Write(char[] buffer, int index, int count) => _text.Write(buffer.AsSpan(index, count));
}
