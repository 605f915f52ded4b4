using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json;
using Newtonsoft.Json;

namespace Binaron.Serializer.JsonNet;

/// <summary>Opens Json.NET's readers, which would each allocate a buffer of their own. Each thread keeps one.</summary>
internal sealed class TextInput : IArrayPool<char>
{
    private const int LargestKept = 16 * 1024;

    private static readonly TextInput Pool = new();

    [ThreadStatic]
    private static char[]? s_spare;

    /// <summary>
    /// Moves past the value that the reader is on, and gives its text.
    /// Invariant: a reader with no position is over one span, of which its tokens are slices.
    /// </summary>
    public static ReadOnlySpan<byte> Take(scoped ref Utf8JsonReader reader)
    {
        if (reader.Position.GetObject() is not null)
        {
            return JsonMarshal.GetRawUtf8Value(JsonElement.ParseValue(ref reader));
        }

        long start = reader.TokenStartIndex;
        ref byte first = ref MemoryMarshal.GetReference(reader.ValueSpan);
        first = ref reader.TokenType == JsonTokenType.String ? ref Unsafe.Subtract(ref first, 1) : ref first;
        reader.Skip();
        return MemoryMarshal.CreateReadOnlySpan(ref first, (int)(reader.BytesConsumed - start));
    }

    /// <summary>The serializer has checked the depth already.</summary>
    public static JsonTextReader Open(ReadOnlySpan<byte> json, Settings settings) => new(new StringReader(Encoding.UTF8.GetString(json)))
    {
        ArrayPool = Pool,
        MaxDepth = null,
        DateParseHandling = settings.Model.DateParseHandling,
        DateTimeZoneHandling = settings.Model.DateTimeZoneHandling,
        DateFormatString = settings.DateFormatString,
        FloatParseHandling = settings.Model.FloatParseHandling,
    };

    public char[] Rent(int minimumLength)
    {
        if (s_spare is not { } spare || spare.Length < minimumLength)
        {
            return new char[minimumLength];
        }

        s_spare = null;
        return spare;
    }

    public void Return(char[]? array)
    {
        if (array?.Length <= LargestKept && array.Length > (s_spare?.Length ?? 0))
        {
            s_spare = array;
        }
    }
}
