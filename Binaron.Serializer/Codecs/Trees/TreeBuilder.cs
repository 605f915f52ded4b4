using System.Globalization;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Trees;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Reads any value as another library's tree. Each thread keeps one spare; one whose read has failed is simply collected.</summary>
internal sealed class TreeBuilder<TReader, TNode> : DocumentWalker<TReader>
    where TReader : struct, IWireReader, allows ref struct
    where TNode : ITreeNode<TNode>
{
    private const int LongestKept = 512;

    [ThreadStatic]
    private static TreeBuilder<TReader, TNode>? t_spare;

    private readonly bool _keepsScalars = default(TNode)!.KeepsScalars;
    private readonly Scratch<TreeItem<TNode>> _scratch = new();

    /// <summary>Where in <see cref="_items"/> the items of each open container start. The container's own place is just before.</summary>
    private readonly Stack<int> _starts = [];
    private TreeItem<TNode>[] _items = [];
    private int _count;

    /// <summary>How many of <see cref="_items"/> have to be cleared.</summary>
    private int _used;

    public static TreeBuilder<TReader, TNode> Rent()
    {
        (TreeBuilder<TReader, TNode>? spare, t_spare) = (t_spare, null);
        return spare ?? new();
    }

    /// <summary>Gives the root and ends the rent. Returns true.</summary>
    public bool Finish(out TNode root)
    {
        root = _items[0].Value;
        if (_items.Length > LongestKept)
        {
            _scratch.Return(_items, _used, null);
            _items = [];
        }
        else
        {
            _items.AsSpan(0, Math.Max(_used, 1)).Clear();
        }

        (_count, _used, t_spare) = (0, 0, this);
        return true;
    }

    protected override bool TryTakeScalar(ref TReader reader, string? name)
    {
        TNode node = default!;
        if (reader.TryReadString() is { } text)
        {
            node = node.CreateString(text);
        }
        else if (TReader.IsText && !_keepsScalars && reader.TryRead(out decimal number))
        {
            // The fast path declines a number that has an exponent.
            node = node.CreateDecimal(number);
        }
        else if (TReader.IsPositional && !_keepsScalars && reader.TryRead(out long integer))
        {
            node = node.CreateDecimal(integer);
        }
        else if (TReader.IsPositional && !_keepsScalars && reader.TryRead(out decimal exact))
        {
            node = node.CreateDecimal(exact);
        }
        else if (reader.TryReadNull())
        {
            node = node.CreateNull();
        }
        else if (reader.TryRead(out bool flag))
        {
            node = node.CreateBoolean(flag);
        }
        else
        {
            return false;
        }

        return Add(name, node);
    }

    protected override bool OnScalar(ref TReader reader, string? name, scoped in Scalar scalar, long offset)
    {
        TNode node = default!;
        BinaronSerializer options = reader.Context.Options;
        switch (scalar.Kind)
        {
            case ScalarKind.Number:
                return Add(name, _keepsScalars ? node.CreateNumber(scalar.Digits) : FromNumber(scalar.Digits));
            case ScalarKind.None:
                return Add(name, node.CreateNull());
            case ScalarKind.Boolean:
                return Add(name, node.CreateBoolean(scalar.As<bool>()));
            case not ScalarKind.String when _keepsScalars && ScalarFit.TryBox(scalar, options, out object? boxed):
                return Add(name, node.CreateScalar(boxed!));
            case var kind when !NumberFit.IsNumeric(kind):
                return Add(name, node.CreateString(ScalarText.ToText(scalar)));
            case not (>= ScalarKind.Half and <= ScalarKind.Double) when ScalarFit.TryConvert(scalar, options, out decimal exact):
                return Add(name, node.CreateDecimal(exact));
            default:
                return ScalarFit.TryConvert(scalar, options, out double wide)
                    ? Add(name, node.CreateDouble(wide))
                    : reader.Context.Fail(Problem.Mismatch(Faults.Mismatch("a number that a Decimal or a Double holds", ScalarText.Describe(scalar))), offset);
        }
    }

    protected override bool AddBytes(ref TReader reader, string? name, scoped ReadOnlySpan<byte> bytes) =>
        Add(name, _keepsScalars ? default(TNode)!.CreateScalar(bytes.ToArray()) : default(TNode)!.CreateString(Convert.ToBase64String(bytes)));

    protected override bool Open(ref TReader reader, string? name, bool isObject)
    {
        Add(name, default!);
        _starts.Push(_count);
        return true;
    }

    protected override void Close(bool isObject)
    {
        int start = _starts.Pop();
        ReadOnlySpan<TreeItem<TNode>> items = _items.AsSpan(start, _count - start);
        (_used, _count) = (Math.Max(_used, _count), start);
        ref TreeItem<TNode> place = ref _items[start - 1];
        place = place with { Value = isObject ? default(TNode)!.CreateObject(items) : default(TNode)!.CreateArray(items) };
    }

    private static TNode FromNumber(ReadOnlySpan<byte> text) =>
        NumberParser.Read(ref MemoryMarshal.GetReference(text), text.Length, out decimal number) == text.Length
        || decimal.TryParse(text, NumberStyles.AllowLeadingSign | NumberStyles.AllowDecimalPoint, CultureInfo.InvariantCulture, out number)
            ? default(TNode)!.CreateDecimal(number)
            : default(TNode)!.CreateDouble(NumberParser.ParseDouble(text));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Add(string? name, TNode node)
    {
        if (_count == _items.Length)
        {
            _items = _scratch.Grow(_count == 0 ? null : _items, _count, null);
        }

        _items[_count++] = new(name, node);
        return true;
    }
}
