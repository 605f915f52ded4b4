using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Trees;

namespace Binaron.Serializer.Trees;

/// <summary>What a node of a tree holds.</summary>
[SuppressMessage("Naming", "CA1720", Justification = "Each is named for the type that the node gives.")]
public enum TreeKind
{
    /// <summary>Null.</summary>
    Null,

    /// <summary>The Boolean false.</summary>
    False,

    /// <summary>The Boolean true.</summary>
    True,

    /// <summary>A string, in <see cref="ITreeNode{TSelf}.Text"/>.</summary>
    String,

    /// <summary>A number, in <see cref="ITreeNode{TSelf}.Decimal"/>. One without a fraction is written as an integer.</summary>
    Decimal,

    /// <summary>A number, in <see cref="ITreeNode{TSelf}.Double"/>.</summary>
    Double,

    /// <summary>A number as JSON spells it, in <see cref="ITreeNode{TSelf}.Text"/>. No digit of it is lost.</summary>
    Number,

    /// <summary>Any other scalar, such as an integer or a date, or an array of bytes, in <see cref="ITreeNode{TSelf}.Scalar"/>.</summary>
    Scalar,

    /// <summary>Members with names.</summary>
    Object,

    /// <summary>Elements.</summary>
    Array,
}

/// <summary>The part of <see cref="ITreeNode{TSelf}"/> that does not depend on the node's type. Implement that interface.</summary>
public interface ITreeNode
{
    /// <summary>What the node holds.</summary>
    TreeKind Kind { get; }

    internal Binding Bind();
}

/// <summary>
/// A struct around a node of another library's JSON tree. Such a struct travels as the tree's content, in every format and through every
/// entry point, and any message can be read as one. A <see cref="Surrogate"/> makes the library's own type travel as the struct.
/// A node is asked only for what its <see cref="ITreeNode.Kind"/> has. The members that create nodes are called on <c>default</c>.
/// </summary>
/// <typeparam name="TSelf">The struct.</typeparam>
[SuppressMessage("Naming", "CA1720", Justification = "Each property is named for its kind.")]
[SuppressMessage("Naming", "CA1716", Justification = "Each property is named for its kind.")]
public interface ITreeNode<TSelf> : ITreeNode
    where TSelf : ITreeNode<TSelf>
{
    /// <summary>A string, or a number's text.</summary>
    string Text { get; }

    /// <summary>The number of a <see cref="TreeKind.Decimal"/>.</summary>
    decimal Decimal { get; }

    /// <summary>The number of a <see cref="TreeKind.Double"/>.</summary>
    double Double { get; }

    /// <summary>The value of a <see cref="TreeKind.Scalar"/>.</summary>
    object Scalar => throw new NotSupportedException();

    /// <summary>The number of an object's members or of an array's elements.</summary>
    int Count { get; }

    /// <summary>
    /// Whether numbers, dates, bytes and the like are read through <see cref="CreateNumber"/> and <see cref="CreateScalar"/>.
    /// By default a number is read as a decimal, or as a double if it is one, has an exponent or is too large, and the rest as their JSON strings.
    /// </summary>
    bool KeepsScalars => false;

    /// <summary>Gets an object's member.</summary>
    TreeItem<TSelf> GetMember(int index);

    /// <summary>Gets an array's element.</summary>
    TSelf GetElement(int index);

    /// <summary>Creates a null.</summary>
    TSelf CreateNull();

    /// <summary>Creates a Boolean.</summary>
    TSelf CreateBoolean(bool value);

    /// <summary>Creates a string.</summary>
    TSelf CreateString(string value);

    /// <summary>Creates a number, unless the tree <see cref="KeepsScalars"/>.</summary>
    TSelf CreateDecimal(decimal value);

    /// <summary>Creates a number, unless the tree <see cref="KeepsScalars"/>.</summary>
    TSelf CreateDouble(double value);

    /// <summary>Creates a number from its JSON text, if the tree <see cref="KeepsScalars"/>.</summary>
    TSelf CreateNumber(ReadOnlySpan<byte> text) => throw new NotSupportedException();

    /// <summary>Creates a binary message's number, date, bytes or other scalar from its boxed value, if the tree <see cref="KeepsScalars"/>.</summary>
    TSelf CreateScalar(object value) => throw new NotSupportedException();

    /// <summary>Creates an object. Names may repeat. A type identifier is a first member <c>$type</c>.</summary>
    TSelf CreateObject(ReadOnlySpan<TreeItem<TSelf>> members);

    /// <summary>Creates an array.</summary>
    TSelf CreateArray(ReadOnlySpan<TreeItem<TSelf>> elements);

    Binding ITreeNode.Bind() => new TreeBinding<TSelf>();
}

/// <summary>An object's member, or an array's element.</summary>
/// <typeparam name="TNode">The type of the nodes.</typeparam>
/// <param name="Name">The member's name; null for an element.</param>
/// <param name="Value">The node.</param>
public readonly record struct TreeItem<TNode>(string? Name, TNode Value);
