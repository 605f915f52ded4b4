using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>Reads any value into an <see cref="object"/> slot, as the types that the message alone implies.</summary>
internal sealed class UntypedDecoder<TReader>(Rules rules) : Decoder<TReader, object?>
    where TReader : struct, IWireReader, allows ref struct
{
    private static readonly object True = true;
    private static readonly object False = false;

    private readonly bool _hasFactory = Identifiers.FactoryFor(rules, typeof(object)) >= 0;

    private Decoder<TReader, object?> Objects => field ??= new MapDecoder<TReader, object?, string, object?>(rules, Bags.Untyped);

    private Decoder<TReader, object?> Maps => field ??= new MapDecoder<TReader, object?, object, object?>(
        rules,
        new()
        {
            Build = Maps<object, object?>.ToDictionary,
            Create = static _ => new Dictionary<object, object?>(),
            Fill = Maps<object, object?>.Fill,
            CountKeys = Maps<object, object?>.CountKeys,
        });

    private SequenceDecoder<TReader, object?[], object?> Arrays => field ??= new(rules, SequenceKinds<object?[], object?>.Create(rules));

    private SequenceDecoder<TReader, List<object?>, object?> Lists => field ??= new(rules, SequenceKinds<List<object?>, object?>.Create(rules));

    private SequenceDecoder<TReader, byte[], byte> Bytes => field ??= new(rules, SequenceKinds<byte[], byte>.Create(rules));

    private Decoder<TReader, object?> Identified => field ??= new ObjectDecoder<TReader, object?>(rules);

    public override bool Read(ref TReader reader, ref object? value)
    {
        value = null;
        TokenKind token = reader.Peek();
        return token switch
        {
            TokenKind.Scalar or TokenKind.Null => ReadScalar(ref reader, ref value),
            TokenKind.Object => _hasFactory ? ReadIdentified(ref reader, ref value) : Objects.Read(ref reader, ref value),
            TokenKind.Sequence => ReadSequence(ref reader, ref value),
            TokenKind.Map => Maps.Read(ref reader, ref value),
            _ => ReadOther(ref reader, token, ref value),
        };
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool ReadBegun<TCollection, T>(SequenceDecoder<TReader, TCollection, T> decoder, ref TReader reader, in Container container, ref object? value)
        where TCollection : class
    {
        TCollection sequence = null!;
        bool isDone = decoder.ReadBegun(ref reader, in container, ref sequence);
        value = sequence;
        return isDone;
    }

    /// <summary>Only a factory whose base type is <see cref="object"/> has a say in an untyped read.</summary>
    private bool ReadIdentified(ref TReader reader, ref object? value)
    {
        Scalar identifier = default;
        if (!reader.ReadIdentifier(Identifier.DefaultName, out identifier))
        {
            return Retry(ref reader, null);
        }

        return (identifier.Kind == ScalarKind.None ? Objects : Identified).Read(ref reader, ref value);
    }

    /// <summary>In a format whose fast paths take only the exact type, the commonest scalars need no <see cref="Scalar"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool TryReadCommon(ref TReader reader, out object? value)
    {
        value = reader.TryRead(out double real) ? real
            : reader.TryRead(out long wide) ? wide
            : reader.TryRead(out int narrow) ? narrow
            : reader.TryRead(out bool flag) ? flag ? True : False
            : null;
        return value is not null || reader.TryReadNull();
    }

    private bool ReadScalar(ref TReader reader, ref object? value)
    {
        if (reader.TryReadString() is { } text)
        {
            value = text;
            return true;
        }

        if (TReader.IsPositional && TryReadCommon(ref reader, out value))
        {
            return true;
        }

        long offset = reader.Offset;
        if (!reader.ReadScalar(out Scalar scalar))
        {
            return Retry(ref reader, null);
        }

        return ScalarFit.TryBox(scalar, reader.Context.Options, out value)
            || reader.Context.Mismatch(Faults.Mismatch("a number that double or decimal can hold", ScalarText.Describe(scalar)), offset);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool ReadSequence(ref TReader reader, ref object? value)
    {
        if (TReader.IsPositional && reader.TryBeginShortSequence() is >= 0 and var count)
        {
            bool isDone = Arrays.ReadShort(ref reader, count, out object?[] array);
            value = array;
            return isDone;
        }

        if (!reader.Begin(out Container container))
        {
            return Retry(ref reader, null);
        }

        // Version 4 has raw bytes too, but 4.1 read them as it did any list.
        return container.Count < 0 && !TReader.IsText ? ReadBegun(Lists, ref reader, in container, ref value)
            : TReader.IsPositional && container.Block == ScalarKind.Byte ? ReadBegun(Bytes, ref reader, in container, ref value)
            : ReadBegun(Arrays, ref reader, in container, ref value);
    }
}
