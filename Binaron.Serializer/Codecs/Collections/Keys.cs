using System.Globalization;
using System.Text.Json;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Implemented by an encoder whose values can be the names of a JSON object. Other keys travel in an array of pairs.</summary>
internal interface IKeyEncoder<TWriter, TKey>
    where TWriter : struct, IWireWriter, allows ref struct
{
    bool HasNames => true;

    /// <summary>Writes a key, which is not null, with <see cref="IWireWriter.WriteName(string)"/> or as a <see cref="ScalarStyle.Key"/>.</summary>
    bool WriteKey(ref TWriter writer, TKey key);
}

/// <summary>Implemented by a decoder whose values can be read from the names of an object.</summary>
internal interface IKeyDecoder<TKey>
{
    /// <summary>False means that the name does not fit, unless a fault was recorded.</summary>
    bool TryReadKey(ReadContext context, scoped in Scalar name, out TKey key);
}

/// <summary>Finds out how the keys of a type become names, and back.</summary>
internal static class Keys
{
    /// <summary>Null if the keys have no names.</summary>
    public static IKeyEncoder<TWriter, TKey>? Encoder<TWriter, TKey>(Rules rules)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        Encoder<TWriter, TKey> encoder = rules.Encoder<TWriter, TKey>();
        if (encoder is IKeyEncoder<TWriter, TKey> own)
        {
            return own.HasNames ? own : null;
        }

        return typeof(TKey) == typeof(object) || IsPlain(typeof(TKey), encoder.AllowsShortcut)
            ? new ScalarKeyEncoder<TWriter, TKey>(rules.JsonOptions?.DictionaryKeyPolicy)
            : null;
    }

    /// <inheritdoc cref="Encoder"/>
    public static IKeyDecoder<TKey>? Decoder<TReader, TKey>(Rules rules)
        where TReader : struct, IWireReader, allows ref struct
    {
        Decoder<TReader, TKey> decoder = rules.Decoder<TReader, TKey>();
        return decoder as IKeyDecoder<TKey>
            ?? (typeof(TKey) == typeof(object) || IsPlain(typeof(TKey), decoder.AllowsShortcut) ? new ScalarKeyDecoder<TKey>() : null);
    }

    /// <summary>Whether a type is a scalar or enum whose codec is the built-in one.</summary>
    public static bool IsPlain(Type type, bool allowsShortcut) => allowsShortcut && ScalarKinds.Of(type) != ScalarKind.None;

    /// <summary>The step of a path that leads to a key's value. User code is never run for it.</summary>
    public static PathStep StepOf(object? key, long index) =>
        key is string || (key is not null && ScalarKinds.Of(key.GetType()) is not (ScalarKind.None or ScalarKind.BigInteger))
            ? PathStep.Member(key is Enum ? key.ToString() : ScalarText.ToText(Scalar.FromObject(key)))
            : PathStep.Element(index);

    private sealed class ScalarKeyEncoder<TWriter, TKey>(JsonNamingPolicy? policy) : IKeyEncoder<TWriter, TKey>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly ScalarKind _kind = typeof(TKey).IsEnum ? ScalarKind.None : ScalarKinds.Of(typeof(TKey));

        public bool WriteKey(ref TWriter writer, TKey key)
        {
            if (typeof(TKey).IsValueType && _kind != ScalarKind.None)
            {
                return writer.WriteScalar(Scalar.From(_kind, key), ScalarStyle.Key);
            }

            return (key as string ?? (key is Enum ? key.ToString() : null)) is { } name
                ? writer.WriteName(policy?.ConvertName(name) ?? name)
                : writer.WriteScalar(Scalar.FromObject(key!), ScalarStyle.Key);
        }
    }

    private sealed class ScalarKeyDecoder<TKey> : IKeyDecoder<TKey>
    {
        private readonly bool _isUntyped = typeof(TKey) == typeof(object);

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out TKey key)
        {
            if (!typeof(TKey).IsValueType && _isUntyped)
            {
                bool fits = ScalarFit.TryBox(name, context.Options, out object? boxed);
                key = (TKey)boxed!;
                return fits;
            }

            // The commonest keys skip the general conversion, which allows for fractions and exponents.
            if (typeof(TKey) == typeof(int) && name.Kind == ScalarKind.String && name.Chars is [.., not '\0']
                && int.TryParse(name.Chars, NumberStyles.None, CultureInfo.InvariantCulture, out int number))
            {
                key = (TKey)(object)number;
                return true;
            }

            return ScalarFit.TryConvert(name, context.Options, out key);
        }
    }
}
