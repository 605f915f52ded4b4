using System.Buffers;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Reads any message as the tree that its JSON would give. A number is a decimal unless it has an exponent or is too large.</summary>
internal sealed class TreeDecoder<TReader, TNode> : Decoder<TReader, TNode>
    where TReader : struct, IWireReader, allows ref struct
    where TNode : struct, ITreeNode<TNode>
{
    private const int BlockChunk = 4096;

    private readonly Scratch<TreeItem<TNode>> _scratch = new();

    public override bool Read(ref TReader reader, ref TNode value)
    {
        SpareArrays spares = reader.Context.Spares;
        var pending = new Pending { Items = _scratch.Grow(null, 0, spares) };
        bool isRead = ReadNode(ref reader, ref pending, out value);
        _scratch.Return(pending.Items, pending.Used, spares);
        return isRead;
    }

    private static TNode FromNumber(ReadOnlySpan<byte> text) =>
        NumberParser.Read(ref MemoryMarshal.GetReference(text), text.Length, out decimal number) == text.Length
        || decimal.TryParse(text, NumberStyles.AllowLeadingSign | NumberStyles.AllowDecimalPoint, CultureInfo.InvariantCulture, out number)
            ? default(TNode).CreateDecimal(number)
            : default(TNode).CreateDouble(NumberParser.ParseDouble(text));

    private static bool ReadScalar(ref TReader reader, out TNode node)
    {
        node = default;
        long offset = TReader.IsText ? 0 : reader.Offset;
        return reader.ReadScalar(out Scalar scalar) && FromScalar(reader.Context, scalar, offset, out node);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool FromScalar(ReadContext context, scoped in Scalar scalar, long offset, out TNode node)
    {
        node = default;
        switch (scalar.Kind)
        {
            case ScalarKind.Number:
                node = FromNumber(scalar.Digits);
                return true;
            case ScalarKind.Boolean:
                node = node.CreateBoolean(scalar.As<bool>());
                return true;
            case ScalarKind.None:
                node = node.CreateNull();
                return true;
            default:
                return FromOther(context, scalar, offset, out node);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool FromOther(ReadContext context, scoped in Scalar scalar, long offset, out TNode node)
    {
        node = default;
        BinaronSerializer options = context.Options;
        if (!NumberFit.IsNumeric(scalar.Kind))
        {
            node = node.CreateString(ScalarText.ToText(scalar));
        }
        else if (scalar.Kind is not (>= ScalarKind.Half and <= ScalarKind.Double) && ScalarFit.TryConvert(scalar, options, out decimal exact))
        {
            node = node.CreateDecimal(exact);
        }
        else if (ScalarFit.TryConvert(scalar, options, out double wide))
        {
            node = node.CreateDouble(wide);
        }
        else
        {
            return context.Fail(Problem.Mismatch(Faults.Mismatch("a number that a Decimal or a Double holds", ScalarText.Describe(scalar))), offset);
        }

        return true;
    }

    private static bool ReadBytes(ref TReader reader, ref Container container, out TNode node)
    {
        node = default;
        var bytes = new ArrayBufferWriter<byte>();
        while (container.Index < container.Count)
        {
            int count = reader.ReadBlock(ref container, bytes.GetSpan((int)Math.Min(container.Count - container.Index, BlockChunk)));
            if (count == 0)
            {
                return false;
            }

            bytes.Advance(count);
            if (bytes.WrittenCount > reader.Context.Options.MaxValueSize / 4 * 3)
            {
                return reader.Context.Fail(Faults.ValueTooLarge(reader.Context.Options.MaxValueSize));
            }
        }

        node = node.CreateString(Convert.ToBase64String(bytes.WrittenSpan));
        return reader.Next(ref container) == Step.End;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool ReadNode(ref TReader reader, ref Pending pending, out TNode node)
    {
        node = default;
        switch (reader.Peek())
        {
            case TokenKind.Scalar when reader.TryReadString() is { } text:
                node = node.CreateString(text);
                return true;
            case TokenKind.Scalar when TReader.IsText && reader.TryRead(out decimal number):
                // The fast path declines a number that has an exponent.
                node = node.CreateDecimal(number);
                return true;
            case TokenKind.Scalar when reader.TryRead(out bool flag):
                node = node.CreateBoolean(flag);
                return true;
            case TokenKind.Null when reader.TryReadNull():
                node = node.CreateNull();
                return true;
            case TokenKind.Scalar or TokenKind.Null:
                return ReadScalar(ref reader, out node);
            case TokenKind.Sequence:
                return ReadArray(ref reader, ref pending, out node);
            case TokenKind.Object:
                return ReadRecord(ref reader, ref pending, mayHaveIdentifier: !TReader.IsText, out node);
            case TokenKind.Map:
                return ReadRecord(ref reader, ref pending, mayHaveIdentifier: false, out node);
            default:
                // After a stop there is a fault already, and the first one is reported.
                return reader.Context.Fail(Problem.Mismatch("A tree cannot hold a reference."));
        }
    }

    private bool ReadRecord(ref TReader reader, ref Pending pending, bool mayHaveIdentifier, out TNode node)
    {
        node = default;
        int first = pending.Count;
        if ((mayHaveIdentifier && !ReadIdentifier(ref reader, ref pending)) || !reader.Begin(out Container container))
        {
            return false;
        }

        Step step;
        while ((step = reader.NextName(ref container, out Scalar key)) == Step.Item)
        {
            string name = TReader.IsText ? NameCache.Get(key.Chars) : ScalarText.ToText(key);
            if (!ReadNode(ref reader, ref pending, out TNode value))
            {
                return TreeBindings.Unwind<TReader>(reader.Context, PathStep.Member(name));
            }

            Push(ref pending, new(name, value));
        }

        node = node.CreateRecord(pending.PopFrom(first));
        return step == Step.End;
    }

    private bool ReadIdentifier(ref TReader reader, ref Pending pending)
    {
        long offset = reader.Offset;
        if (!reader.ReadIdentifier(Identifier.DefaultName, out Scalar identifier))
        {
            return false;
        }

        if (identifier.Kind != ScalarKind.None)
        {
            if (!FromScalar(reader.Context, identifier, offset, out TNode node))
            {
                return false;
            }

            Push(ref pending, new(Identifier.DefaultName, node));
        }

        return true;
    }

    private bool ReadArray(ref TReader reader, ref Pending pending, out TNode node)
    {
        node = default;
        int first = pending.Count;
        if (!reader.Begin(out Container container))
        {
            return false;
        }

        if (!TReader.IsText && container.Block == ScalarKind.Byte)
        {
            return ReadBytes(ref reader, ref container, out node);
        }

        Step step;
        while ((step = reader.Next(ref container)) == Step.Item)
        {
            if (!ReadNode(ref reader, ref pending, out TNode value))
            {
                return TreeBindings.Unwind<TReader>(reader.Context, PathStep.Element(container.Index - 1));
            }

            Push(ref pending, new(null, value));
        }

        node = node.CreateArray(pending.PopFrom(first));
        return step == Step.End;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Push(ref Pending pending, TreeItem<TNode> item)
    {
        if (pending.Count == pending.Items.Length)
        {
            pending.Items = _scratch.Grow(pending.Items, pending.Count, null);
        }

        pending.Items[pending.Count++] = item;
        pending.Used = Math.Max(pending.Used, pending.Count);
    }

    /// <summary>The items of all the containers that are open, outermost first.</summary>
    private struct Pending
    {
        public TreeItem<TNode>[] Items;
        public int Count;

        /// <summary>The highest <see cref="Count"/> so far: what has to be cleared.</summary>
        public int Used;

        public ReadOnlySpan<TreeItem<TNode>> PopFrom(int first)
        {
            (int count, Count) = (Count - first, first);
            return Items.AsSpan(first, count);
        }
    }
}
