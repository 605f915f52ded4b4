using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>
/// The fast path of <c>JsonStringEnumConverter</c>: what the converter says about each declared value is asked once.
/// Any other value or spelling still goes to the converter.
/// </summary>
internal sealed class StringEnumCodecs<T>
{
    private readonly Dictionary<ulong, string> _names = [];
    private readonly Dictionary<string, T> _values = [];

    public StringEnumCodecs(JsonTypeInfo<T> info)
    {
        foreach (T value in Enum.GetValuesAsUnderlyingType(typeof(T)))
        {
            byte[] json = JsonSerializer.SerializeToUtf8Bytes(value, info);
            if (json[0] == '"')
            {
                string name = JsonTokens.Unescape(json.AsSpan(1..^1));
                _names[Bits(value)] = name;
                _values[name] = JsonSerializer.Deserialize(json, info)!;
            }
        }
    }

    public Encoder<TWriter, T> Encoder<TWriter>(BridgeEncoder<TWriter, T> converter)
        where TWriter : struct, IWireWriter, allows ref struct => new NameEncoder<TWriter>(_names, converter);

    public Decoder<TReader, T> Decoder<TReader>(BridgeDecoder<TReader, T> converter)
        where TReader : struct, IWireReader, allows ref struct => new NameDecoder<TReader>(_values.GetAlternateLookup<ReadOnlySpan<char>>(), converter);

    private static ulong Bits(T value) => Unsafe.SizeOf<T>() switch
    {
        1 => Unsafe.BitCast<T, byte>(value),
        2 => Unsafe.BitCast<T, ushort>(value),
        4 => Unsafe.BitCast<T, uint>(value),
        _ => Unsafe.BitCast<T, ulong>(value),
    };

    private sealed class NameEncoder<TWriter>(Dictionary<ulong, string> names, BridgeEncoder<TWriter, T> converter) : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value) =>
            names.TryGetValue(Bits(value), out string? name) ? writer.WriteString(name) : converter.Write(ref writer, value);

        public bool WriteKey(ref TWriter writer, T key) => converter.WriteKey(ref writer, key);
    }

    private sealed class NameDecoder<TReader>(Dictionary<string, T>.AlternateLookup<ReadOnlySpan<char>> values, BridgeDecoder<TReader, T> converter)
        : Decoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is not (TokenKind.Scalar or TokenKind.Stop))
            {
                return converter.Read(ref reader, ref value);
            }

            long offset = reader.Offset;
            if (kind == TokenKind.Stop || !reader.ReadScalar(out Scalar scalar))
            {
                return Retry(ref reader, value);
            }

            return (scalar.Kind == ScalarKind.String && values.TryGetValue(scalar.Chars, out value!)) || converter.Parse(reader.Context, scalar, offset, ref value);
        }

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key) => converter.TryReadKey(context, name, out key);
    }
}
