using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Schema;

internal enum NodeKind
{
    Any,
    Converted,
    Refused,

    /// <summary>Where the description of an endlessly generic type stops.</summary>
    Endless,
    Scalar,
    Enum,
    Bytes,
    Sequence,
    Map,
    Object,
    Cases,

    /// <summary>A <c>$ref</c> in a message.</summary>
    Reference,
}

/// <summary>A schema as its text has it, so that a stored one is judged exactly as a fresh one. Strict rules have no best fit in JSON.</summary>
internal sealed record SchemaFile(string Text, Use Root, bool IsStrict, bool HasReferences, bool HasChecksum);

/// <summary>A place that holds a node.</summary>
internal readonly record struct Use(Node Node, bool MayBeNull);

/// <summary>A member. It is written and read unless it says otherwise.</summary>
internal sealed record Property(string Name, Use Use, string[] FormerNames, bool IsWritten, bool IsRead, bool IsRequired, bool MayBeOmitted, bool ReadsNull);

/// <summary>A derived type or a union's case. The identifier is JSON text.</summary>
internal sealed record Alternative(string? Identifier, string Name, Node Node, bool IsWritten, bool IsRead);

/// <summary>An enum's value, with its name in C# and the one that it travels or is read by.</summary>
internal sealed record EnumValue(string Name, Int128 Number, string Text);

/// <summary>One form of value. Its kind says which properties count. Nodes may form cycles.</summary>
internal sealed class Node
{
    public NodeKind Kind { get; set; }

    public ScalarKind Scalar { get; set; }

    /// <summary>Whether a number is in quotes, or an enum travels as names.</summary>
    public bool IsText { get; set; }

    /// <summary>The name of a converter, of the member which identifies a case, or of the type that a string is parsed as.</summary>
    public string Name { get; set; } = "";

    public bool IsUnreadable { get; set; }

    public bool IsFlags { get; set; }

    public bool IsPair { get; set; }

    public bool IsRectangular { get; set; }

    public bool RefusesNumbers { get; set; }

    public bool RefusesUnknown { get; set; }

    public bool MatchesCase { get; set; }

    public Use Key { get; set; }

    /// <summary>A sequence's item or a map's value.</summary>
    public Use Item { get; set; }

    public List<Property> Properties { get; } = [];

    public List<Alternative> Alternatives { get; } = [];

    public List<EnumValue> Values { get; } = [];

    /// <summary>For a message about a change.</summary>
    public override string ToString() => Kind switch
    {
        NodeKind.Scalar => Name.Length > 0 ? Name : Scalar.ToString(),
        NodeKind.Enum => IsText ? "an enum's name" : "an enum's number",
        NodeKind.Any => "any value",
        NodeKind.Converted => $"what {Name} writes",
        NodeKind.Bytes => "bytes",
        NodeKind.Sequence => "a sequence",
        NodeKind.Map => "a dictionary",
        NodeKind.Object => "an object",
        NodeKind.Cases => "one of several types",
        _ => "a type that is refused",
    };
}
