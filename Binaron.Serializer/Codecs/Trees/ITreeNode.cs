namespace Binaron.Serializer.Codecs.Trees;

internal enum TreeKind
{
    Null,
    False,
    True,
    String,
    Decimal,
    Double,
    Record,
    Array,
}

/// <summary>Marks the implementations of <see cref="ITreeNode{TSelf}"/>, so that the rules recognise them without reflection.</summary>
internal interface ITreeNode
{
    TreeKind Kind { get; }
}

/// <summary>
/// A struct around a node of another library's JSON tree. It lets a package in a language that cannot implement
/// the codecs' ref struct generics have its tree read and written by them, in every format.
/// The methods that create nodes are called on <c>default</c>.
/// </summary>
internal interface ITreeNode<TSelf> : ITreeNode
{
    string Text { get; }

    decimal Decimal { get; }

    double Double { get; }

    /// <summary>The number of a record's members or of an array's elements.</summary>
    int Count { get; }

    TreeItem<TSelf> GetMember(int index);

    TSelf GetElement(int index);

    TSelf CreateNull();

    TSelf CreateBoolean(bool value);

    TSelf CreateString(string value);

    TSelf CreateDecimal(decimal value);

    TSelf CreateDouble(double value);

    TSelf CreateRecord(ReadOnlySpan<TreeItem<TSelf>> members);

    TSelf CreateArray(ReadOnlySpan<TreeItem<TSelf>> elements);
}

/// <summary>A record's member, or an array's element, which has no name.</summary>
internal readonly record struct TreeItem<TNode>(string? Name, TNode Value);
