using System.Buffers;
using System.Buffers.Text;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json;
using System.Text.Unicode;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Converts between scalars and JSON tokens, losing neither a digit nor a lone surrogate.</summary>
internal static class JsonTokens
{
    /// <summary>The room that <see cref="Format"/> needs.</summary>
    public const int Room = NumberFormatter.Room + 16;

    private const int LongestNative = 40;
    private const int ShortText = 256;

    /// <summary>For text whose syntax and depth are for the wire reader or writer to judge.</summary>
    public static JsonDocumentOptions Lenient => new() { MaxDepth = int.MaxValue, AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip };

    /// <summary>Writes a valid JSON string, number or literal.</summary>
    public static bool Write<TWriter>(ref TWriter writer, scoped ReadOnlySpan<byte> token)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (writer.TryWriteJson(token))
        {
            return true;
        }

        switch (token[0])
        {
            case (byte)'n':
                writer.WriteNull();
                return true;
            case (byte)'"':
                return WriteString(ref writer, token[1..^1]);
            case (byte)'t' or (byte)'f':
                return writer.TryWrite(token[0] == 't') || writer.WriteScalar(Scalar.From(ScalarKind.Boolean, token[0] == 't'), ScalarStyle.Plain);
            case var _ when !TWriter.IsText && IsInteger(token, out long integer):
                return writer.TryWrite(integer) || writer.WriteScalar(Scalar.From(ScalarKind.Int64, integer), ScalarStyle.Plain);
            default:
                return writer.WriteScalar(TWriter.IsText ? Scalar.FromDigits(Lend(token)) : Narrow(Lend(token)), ScalarStyle.Plain);
        }
    }

    /// <summary>Writes what user code gave as one JSON value, and may not be.</summary>
    public static bool WriteUnchecked<TWriter>(ref TWriter writer, scoped ReadOnlySpan<byte> json, JsonGuide guide)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (!TWriter.IsText && json is [<= (byte)'9' and not (byte)'"', ..] && IsInteger(json, out long integer) && writer.TryWrite(integer))
        {
            return true;
        }

        bool isToken = json is [(byte)'"', .. var inside, (byte)'"']
            ? JsonUnescaper.CountPlain(ref MemoryMarshal.GetReference(inside), inside.Length) == inside.Length
            : !json.IsEmpty && NumberGrammar.Measure(json) == json.Length;
        return isToken ? Write(ref writer, json) : WriteParsed(ref writer, json, guide);
    }

    /// <summary>System.Text.Json parses a document without checking the bytes of its strings.</summary>
    public static bool CheckText(WriteContext context, scoped ReadOnlySpan<byte> text) =>
        Utf8.IsValid(text) || context.Fail("The JSON document holds text that is not valid UTF-8.");

    /// <summary>The text between a JSON string's quotes, up to anything that is not valid.</summary>
    public static string Unescape(ReadOnlySpan<byte> escaped)
    {
        char[] chars = ArrayPool<char>.Shared.Rent(escaped.Length + JsonUnescaper.Step);
        string text = new(Unescape(escaped, chars, out _));
        chars.AsSpan(0, escaped.Length + JsonUnescaper.Step).Clear();
        ArrayPool<char>.Shared.Return(chars);
        return text;
    }

    /// <summary>As <see cref="Unescape(ReadOnlySpan{byte})"/>, for a name, which is allocated only once if it recurs.</summary>
    public static string UnescapeName(ReadOnlySpan<byte> escaped) =>
        escaped.Length > ShortText ? Unescape(escaped) : NameCache.Get(Unescape(escaped, stackalloc char[ShortText + JsonUnescaper.Step], out _));

    /// <summary>Spells a scalar of bounded length in a <see cref="Room"/>, and returns the length. Any other gives 0.</summary>
    public static int Format(scoped in Scalar scalar, Span<byte> room) =>
        scalar.Kind is ScalarKind.None or ScalarKind.Char or ScalarKind.BigInteger or ScalarKind.String or ScalarKind.Number
            ? 0
            : JsonScalarFormatter.WriteScalar(ref room[..Room][0], scalar);

    /// <summary>Appends a scalar as JSON.</summary>
    public static void Append(PooledBuffer text, scoped in Scalar scalar)
    {
        switch (scalar.Kind)
        {
            case ScalarKind.String:
                AppendString(text, scalar.Chars);
                break;
            case ScalarKind.None:
                text.Write("null"u8);
                break;
            case ScalarKind.Number or ScalarKind.BigInteger:
                Encoding.UTF8.GetBytes(ScalarText.ToText(scalar), text);
                break;
            case var _ when Format(scalar, text.GetSpan(Room)) is > 0 and int length:
                text.Advance(length);
                break;
            default:
                AppendString(text, ScalarText.ToText(scalar));
                break;
        }
    }

    public static void AppendString(PooledBuffer text, ReadOnlySpan<char> chars)
    {
        const int Piece = 4096;
        text.Write("\""u8);
        while (!chars.IsEmpty)
        {
            int length = chars.Length <= Piece ? chars.Length : Piece - (char.IsHighSurrogate(chars[Piece - 1]) ? 1 : 0);
            Span<byte> room = text.GetSpan((length * JsonEscaper.Expansion) + JsonEscaper.Overhang);
            text.Advance(JsonEscaper.Minimal.Write(chars[..length], ref room[0], replacesLoneSurrogates: false));
            chars = chars[length..];
        }

        text.Write("\""u8);
    }

    /// <summary>Whether the text is just how a long is spelled, which <c>-0</c> is not.</summary>
    private static bool IsInteger(scoped ReadOnlySpan<byte> text, out long value) =>
        Utf8Parser.TryParse(text, out value, out int length) && length == text.Length && (length == 1 || text[text[0] == '-' ? 1 : 0] > '0');

    /// <summary>Lets text on the stack go into a <see cref="Scalar"/> for a writer. Invariant: no writer keeps a scalar.</summary>
    private static ReadOnlySpan<T> Lend<T>(scoped ReadOnlySpan<T> text) => MemoryMarshal.CreateReadOnlySpan(in MemoryMarshal.GetReference(text), text.Length);

    private static ReadOnlySpan<char> Unescape(scoped ReadOnlySpan<byte> escaped, Span<char> room, out bool isValid)
    {
        (int read, int written) = (0, 0);
        JsonUnescaper.Decode(escaped, room, ref read, ref written);
        isValid = read == escaped.Length;
        return room[..written];
    }

    private static bool WriteString<TWriter>(ref TWriter writer, scoped ReadOnlySpan<byte> escaped)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (escaped.Length > ShortText)
        {
            return CheckText(writer.Context, escaped) && writer.WriteString(Unescape(escaped));
        }

        ReadOnlySpan<char> text = Unescape(escaped, stackalloc char[ShortText + JsonUnescaper.Step], out bool isValid);
        return (isValid || CheckText(writer.Context, escaped)) && writer.WriteScalar(Scalar.FromChars(Lend(text)), ScalarStyle.Plain);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool WriteParsed<TWriter>(ref TWriter writer, scoped ReadOnlySpan<byte> json, JsonGuide guide)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        JsonElement element;
        try
        {
            bool isContainer = json is [(byte)'{' or (byte)'[', ..];
            bool isExact = (TWriter.IsText || !isContainer) && IsOneValue(json);
            if (isExact && isContainer && writer.TryWriteJson(json))
            {
                return true;
            }

            element = isExact && !isContainer ? default : JsonElement.Parse(json, Lenient);
        }
        catch (JsonException e)
        {
            return writer.Context.Fail($"A converter did not write one whole value: {JsonErrors.Reason(e)}", null, e);
        }

        return element.ValueKind == JsonValueKind.Undefined ? Write(ref writer, json) : ElementItems.Write(ref writer, element, guide);
    }

    /// <summary>Whether the text is a value with nothing around it. It throws if that value is malformed.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool IsOneValue(ReadOnlySpan<byte> json)
    {
        var reader = new Utf8JsonReader(json, new() { MaxDepth = int.MaxValue, AllowTrailingCommas = true, CommentHandling = JsonCommentHandling.Skip });
        return reader.Read() && reader.TokenStartIndex == 0 && reader.TrySkip() && reader.BytesConsumed == json.Length;
    }

    /// <summary>The first of double and decimal that gives the same text back, or else the text itself.</summary>
    private static Scalar Narrow(ReadOnlySpan<byte> digits)
    {
        if (digits.Length > LongestNative)
        {
            return Scalar.FromDigits(digits);
        }

        if (digits.ContainsAny(".E"u8) && NumberParser.ParseDouble(digits) is var real && double.IsFinite(real) && Spells(Scalar.From(ScalarKind.Double, real), digits))
        {
            return Scalar.From(ScalarKind.Double, real);
        }

        return Utf8Parser.TryParse(digits, out decimal exact, out _) && Spells(Scalar.From(ScalarKind.Decimal, exact), digits)
            ? Scalar.From(ScalarKind.Decimal, exact)
            : Scalar.FromDigits(digits);
    }

    private static bool Spells(scoped in Scalar number, ReadOnlySpan<byte> digits)
    {
        Span<byte> room = stackalloc byte[Room];
        return room[..Format(number, room)].SequenceEqual(digits);
    }
}
