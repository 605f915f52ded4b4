using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Values;

/// <summary>
/// A floating-point type of a later runtime than the library is built for: <c>BFloat16</c> or one of the IEEE decimals. It travels
/// as a number with the digits of its own text, which keeps a decimal's exponent too. In binary, a <c>BFloat16</c> is the
/// <see cref="float"/> whose upper half it is.
/// </summary>
internal sealed class FloatingBinding<T> : Binding
    where T : struct, IFloatingPointIeee754<T>
{
    private const NumberStyles Style = NumberStyles.AllowLeadingSign | NumberStyles.AllowDecimalPoint | NumberStyles.AllowExponent;
    private const int LongestText = 64;

    private static bool IsHalfOfSingle => Unsafe.SizeOf<T>() == sizeof(ushort);

    public override Outline Describe(Rules rules, Type type) => new OpaqueOutline(type);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new FloatingEncoder<TWriter>();

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new FloatingDecoder<TReader>();

    /// <summary>Fits as the other fractional types do: an integer only exactly, anything else rounded, and never by overflowing.</summary>
    private static bool TryConvert(scoped in Scalar scalar, out T value)
    {
        value = default;
        if (IsHalfOfSingle && scalar.Kind == ScalarKind.Single && (ushort)scalar.As<uint>() == 0)
        {
            value = Unsafe.BitCast<ushort, T>((ushort)(scalar.As<uint>() >> 16));
            return true;
        }

        string? text = scalar.Kind == ScalarKind.String || NumberFit.IsNumeric(scalar.Kind) ? ScalarText.ToText(scalar) : null;
        if (!T.TryParse(text, Style, CultureInfo.InvariantCulture, out value) || !T.IsFinite(value))
        {
            return text is "NaN" or "Infinity" or "-Infinity";
        }

        bool isInteger = scalar.Kind is not (ScalarKind.String or ScalarKind.Number) && !NumberFit.IsFractional(scalar.Kind);
        return !isInteger || value.ToString("F0", CultureInfo.InvariantCulture) == text;
    }

    private sealed class FloatingEncoder<TWriter> : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool Write(ref TWriter writer, T value)
        {
            if (IsHalfOfSingle && !TWriter.IsText)
            {
                return writer.WriteScalar(Scalar.From(ScalarKind.Single, (uint)Unsafe.BitCast<T, ushort>(value) << 16), ScalarStyle.Plain);
            }

            if (!T.IsFinite(value))
            {
                double special = T.IsNaN(value) ? double.NaN : T.Sign(value) * double.PositiveInfinity;
                return writer.WriteScalar(Scalar.From(ScalarKind.Double, special), ScalarStyle.Plain);
            }

            // Version 4 has no numbers in text.
            if (!TWriter.IsText && !TWriter.IsPositional)
            {
                return writer.WriteString(value.ToString(null, CultureInfo.InvariantCulture));
            }

            Span<byte> text = stackalloc byte[LongestText];
            value.TryFormat(text, out int length, default, CultureInfo.InvariantCulture);

            // A writer copies a scalar's text and never keeps it, which the compiler cannot know.
            return writer.WriteScalar(Scalar.FromDigits(MemoryMarshal.CreateReadOnlySpan(in text[0], length)), ScalarStyle.Plain);
        }

        public bool WriteKey(ref TWriter writer, T key) => writer.WriteName(key.ToString(null, CultureInfo.InvariantCulture));
    }

    private sealed class FloatingDecoder<TReader> : ConvertingDecoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        protected override bool Convert(ReadContext context, scoped in Scalar scalar, long offset, ref T value) =>
            TryConvert(scalar, out value) || context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), ScalarText.Describe(scalar)), offset);

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key) => TryConvert(name, out key);
    }
}
