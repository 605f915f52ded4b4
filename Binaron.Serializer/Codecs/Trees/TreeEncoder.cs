using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

internal sealed class TreeEncoder<TWriter, TNode> : Encoder<TWriter, TNode>
    where TWriter : struct, IWireWriter, allows ref struct
    where TNode : struct, ITreeNode<TNode>
{
    private readonly Scratch<string> _scratch = new();

    public override bool Write(ref TWriter writer, TNode value) => WriteNode(ref writer, value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool WriteValue<T>(ref TWriter writer, ScalarKind kind, T value) =>
        writer.TryWrite(value) || writer.WriteScalar(Scalar.From(kind, value), ScalarStyle.Plain);

    /// <summary>A number that has no fraction is an integer on the wire, as it would be in a typed model.</summary>
    private static bool WriteDecimal(ref TWriter writer, decimal number) =>
        !TWriter.IsText && number.Scale == 0 && number is >= long.MinValue and <= long.MaxValue
            ? WriteValue(ref writer, ScalarKind.Int64, (long)number)
            : WriteValue(ref writer, ScalarKind.Decimal, number);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool WriteNode(ref TWriter writer, TNode node)
    {
        switch (node.Kind)
        {
            case TreeKind.String:
                return writer.WriteString(node.Text);
            case TreeKind.Decimal:
                return WriteDecimal(ref writer, node.Decimal);
            case TreeKind.Double:
                return WriteValue(ref writer, ScalarKind.Double, node.Double);
            case TreeKind.Record:
                return WriteRecord(ref writer, node);
            case TreeKind.Array:
                return WriteArray(ref writer, node);
            case TreeKind.Null:
                writer.WriteNull();
                return true;
            case var kind:
                return WriteValue(ref writer, ScalarKind.Boolean, kind == TreeKind.True);
        }
    }

    private bool WriteRecord(ref TWriter writer, TNode record)
    {
        int count = record.Count;
        Form form = TWriter.IsPositional ? BeginShaped(ref writer, record, count) : writer.BeginObject(names: [], default);
        if (form == Form.Failed)
        {
            return false;
        }

        for (int i = 0; i < count; i++)
        {
            (string? name, TNode value) = record.GetMember(i);
            if (!((form != Form.Named || writer.WriteName(name!)) && WriteNode(ref writer, value)))
            {
                return TreeBindings.Unwind<TWriter>(writer.Context, PathStep.Member(name));
            }
        }

        writer.EndObject(form);
        return true;
    }

    private Form BeginShaped(ref TWriter writer, TNode record, int count)
    {
        string[] names = _scratch.Rent(count);
        for (int i = 0; i < count; i++)
        {
            names[i] = record.GetMember(i).Name!;
        }

        Form form = writer.BeginObject(names.AsSpan(0, count), default);
        _scratch.Return(names, count, null);
        return form;
    }

    private bool WriteArray(ref TWriter writer, TNode array)
    {
        int count = array.Count;
        Form form = writer.BeginSequence(count, new SequenceInfo { IsCollection = true });
        if (form == Form.Failed)
        {
            return false;
        }

        for (int i = 0; i < count; i++)
        {
            writer.BeginElement(form);
            if (!WriteNode(ref writer, array.GetElement(i)))
            {
                return TreeBindings.Unwind<TWriter>(writer.Context, PathStep.Element(i));
            }
        }

        writer.EndSequence(form);
        return true;
    }
}
