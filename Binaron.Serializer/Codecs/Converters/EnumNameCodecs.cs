using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>An enum whose declared values travel as names, which are written and matched as bytes. Other values and spellings, and keys, go to its converter.</summary>
internal sealed class EnumNameCodecs<T>
{
    private readonly Dictionary<ulong, string> _names = [];

    /// <param name="nameOf">Asked once for each declared value. Null leaves the value to the converter.</param>
    public EnumNameCodecs(Func<T, string?> nameOf)
    {
        foreach (T value in Enum.GetValuesAsUnderlyingType(typeof(T)))
        {
            if (nameOf(value) is { } name)
            {
                _names[Bits(value)] = name;
            }
        }
    }

    public Encoder<TWriter, T> Encoder<TWriter>(Rules rules, BridgeEncoder<TWriter, T> converter)
        where TWriter : struct, IWireWriter, allows ref struct => new NameEncoder<TWriter>(rules, _names, converter);

    public Decoder<TReader, T> Decoder<TReader>(BridgeDecoder<TReader, T> converter)
        where TReader : struct, IWireReader, allows ref struct => new NameDecoder<TReader>(new(_names), converter);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Bits(T value) => Unsafe.SizeOf<T>() switch
    {
        1 => Unsafe.BitCast<T, byte>(value),
        2 => Unsafe.BitCast<T, ushort>(value),
        4 => Unsafe.BitCast<T, uint>(value),
        _ => Unsafe.BitCast<T, ulong>(value),
    };

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T FromBits(ulong bits) => Unsafe.SizeOf<T>() switch
    {
        1 => Unsafe.BitCast<byte, T>((byte)bits),
        2 => Unsafe.BitCast<ushort, T>((ushort)bits),
        4 => Unsafe.BitCast<uint, T>((uint)bits),
        _ => Unsafe.BitCast<ulong, T>(bits),
    };

    private sealed class NameEncoder<TWriter> : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        /// <summary>Values below this are looked up by their number.</summary>
        private const ulong Small = 1024;

        private readonly Dictionary<ulong, string> _names;
        private readonly BridgeEncoder<TWriter, T> _converter;
        private readonly EncodedName[] _small;

        public NameEncoder(Rules rules, Dictionary<ulong, string> names, BridgeEncoder<TWriter, T> converter)
        {
            (_names, _converter) = (names, converter);
            ulong count = 0;
            foreach (ulong bits in names.Keys)
            {
                count = bits < Small ? Math.Max(count, bits + 1) : count;
            }

            _small = new EncodedName[count];
            for (ulong bits = 0; bits < count; bits++)
            {
                _small[bits] = names.TryGetValue(bits, out string? name) ? TWriter.EncodeText(name, rules.NameEncoder) : default;
            }
        }

        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value)
        {
            ulong bits = Bits(value);
            EncodedName[] small = _small;
            return (bits < (ulong)small.Length && writer.TryWriteText(in small[bits])) || WriteOther(ref writer, value);
        }

        public bool WriteKey(ref TWriter writer, T key) => _converter.WriteKey(ref writer, key);

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool WriteOther(ref TWriter writer, T value) =>
            _names.TryGetValue(Bits(value), out string? name) ? writer.WriteString(name) : _converter.Write(ref writer, value);
    }

    private sealed class NameDecoder<TReader>(NameTable names, BridgeDecoder<TReader, T> converter) : Decoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Read(ref TReader reader, ref T value) => TryRead(ref reader, ref value) || ReadSlowly(ref reader, ref value);

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key) => converter.TryReadKey(context, name, out key);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool TryRead(ref TReader reader, ref T value)
        {
            ReadOnlySpan<byte> text = reader.PeekText(int.MaxValue);
            if (text.IsEmpty || !names.TryFind(text, out ulong bits))
            {
                return false;
            }

            reader.SkipText(text.Length);
            value = FromBits(bits);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool ReadSlowly(ref TReader reader, ref T value)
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

            if (scalar.Kind != ScalarKind.String || !names.TryFind(scalar.Chars, out ulong bits))
            {
                return converter.Convert(reader.Context, scalar, offset, ref value);
            }

            value = FromBits(bits);
            return true;
        }
    }
}
