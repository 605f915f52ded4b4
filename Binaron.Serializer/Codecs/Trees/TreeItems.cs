using System.Runtime.CompilerServices;
using System.Text;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Trees;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>The items of a container in another library's tree.</summary>
internal struct TreeItems<TNode>(TNode container, Rules rules) : IDocumentItems
    where TNode : ITreeNode<TNode>
{
    private TreeItem<TNode> _current;

    public readonly int Count => container.Count;

    public readonly string Name => _current.Name!;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool Write<TWriter>(ref TWriter writer, TNode node, Rules rules)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        switch (node.Kind)
        {
            case TreeKind.String:
                return writer.WriteString(node.Text);
            case TreeKind.Decimal:
                return WriteDecimal(ref writer, node.Decimal);
            case TreeKind.Double:
                return WriteScalar(ref writer, ScalarKind.Double, node.Double);
            case TreeKind.Object:
                return DocumentWriter<TWriter, TreeItems<TNode>>.WriteObject(ref writer, new(node, rules));
            case TreeKind.Array:
                return DocumentWriter<TWriter, TreeItems<TNode>>.WriteArray(ref writer, new(node, rules));
            case TreeKind.Null:
                writer.WriteNull();
                return true;
            case var kind and (TreeKind.False or TreeKind.True):
                return WriteScalar(ref writer, ScalarKind.Boolean, kind == TreeKind.True);
            default:
                return WriteOther(ref writer, node, rules);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MoveToMember(int index) => _current = container.GetMember(index);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MoveToElement(int index) => _current = new(null, container.GetElement(index));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly bool WriteValue<TWriter>(ref TWriter writer)
        where TWriter : struct, IWireWriter, allows ref struct => Write(ref writer, _current.Value, rules);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool WriteScalar<TWriter, T>(ref TWriter writer, ScalarKind kind, T value)
        where TWriter : struct, IWireWriter, allows ref struct =>
        writer.TryWrite(value) || writer.WriteScalar(Scalar.From(kind, value), ScalarStyle.Plain);

    /// <summary>A number that has no fraction is an integer on the wire, as it would be in a typed model.</summary>
    private static bool WriteDecimal<TWriter>(ref TWriter writer, decimal number)
        where TWriter : struct, IWireWriter, allows ref struct =>
        !TWriter.IsText && number.Scale == 0 && number is >= long.MinValue and <= long.MaxValue
            ? WriteScalar(ref writer, ScalarKind.Int64, (long)number)
            : WriteScalar(ref writer, ScalarKind.Decimal, number);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool WriteOther<TWriter>(ref TWriter writer, TNode node, Rules rules)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        if (node.Kind == TreeKind.Number)
        {
            byte[] digits = Encoding.UTF8.GetBytes(node.Text);
            return digits.Length > 0 && NumberGrammar.Measure(digits) == digits.Length
                ? JsonTokens.Write(ref writer, digits)
                : writer.Context.Fail($"{Faults.Quote(node.Text)} is not a valid JSON number.");
        }

        // A converter for the scalar's type may be what made this node, so it is not asked again.
        object value = node.Scalar;
        Scalar scalar = Scalar.FromObject(value);
        if (scalar.Kind != ScalarKind.None)
        {
            return writer.WriteScalar(scalar, ScalarStyle.Untyped);
        }

        return value is byte[]? new SequenceBinding<byte[], byte>().CreateEncoder<TWriter>(rules).WriteBoxed(ref writer, value)
            : writer.Context.Fail($"A tree holds a {Faults.Name(value.GetType())} where it must hold a scalar or bytes.");
    }
}
