using System.Globalization;

namespace Binaron.Serializer.Metadata.State;

// The source generator compiles this file too, and lists these values by number in generated code.

/// <summary>What one step of a routine does. Steps say where values come from and go to, and nothing else.</summary>
internal enum Op : byte
{
    /// <summary>Gives its argument, perhaps as another type that holds all of it.</summary>
    Move,

    /// <summary>Gives the literal in its text. Without one it gives null or <c>default</c>.</summary>
    Constant,

    /// <summary>Gives something that is computed from its arguments.</summary>
    Compute,

    /// <summary>Gives its argument if that is of some type, and otherwise null.</summary>
    Test,

    /// <summary>Gives the instance that a closure has captured.</summary>
    This,

    /// <summary>Gives the field in its text, of its argument.</summary>
    Load,

    /// <summary>Gives a reference to the field in its text, of its argument.</summary>
    Address,

    /// <summary>Stores its second argument in the field in its text, of its first.</summary>
    Store,

    /// <summary>Stores its second argument where its first one points.</summary>
    Assign,

    /// <summary>Gives a static field that holds a struct or a string.</summary>
    StaticValue,

    /// <summary>Gives a static field that holds a collection.</summary>
    StaticItems,

    /// <summary>Gives any other static field.</summary>
    StaticObject,

    /// <summary>Stores its argument in the static field in its text.</summary>
    Publish,

    /// <summary>Calls exactly its callee.</summary>
    Call,

    /// <summary>Calls its callee, or what overrides it.</summary>
    Dispatch,

    /// <summary>Gives a new object. Its arguments are those of the constructor.</summary>
    New,

    /// <summary>Gives a delegate of its callee, or else of the steps that compute its argument.</summary>
    Function,

    /// <summary>The steps from here to its label are a lambda's, and run at another time.</summary>
    Defer,

    /// <summary>Hands out one item of an iterator.</summary>
    Yield,

    /// <summary>Ends the routine, with its argument if it has one.</summary>
    Return,

    /// <summary>Ends the routine with an exception.</summary>
    Throw,

    /// <summary>Goes on with the next step or at one of its labels, as its argument decides.</summary>
    Branch,

    /// <summary>Goes on at its label.</summary>
    Jump,
}

/// <summary>What is known of a routine without its body.</summary>
[Flags]
internal enum Traits
{
    None = 0,
    Static = 1,
    Result = 2,
    Virtual = 4,

    /// <summary>It is neither private nor protected, so anybody may have called it.</summary>
    Entry = 8,

    /// <summary>It is public, or implements a member of an interface.</summary>
    Public = 16,

    /// <summary>It is marked to run when an object is read.</summary>
    Callback = 32,
}

/// <summary>The one spelling of a constant, as IL has it: every integer, character and truth value is a signed number.</summary>
internal static class Literals
{
    public const string Zero = "0";

    public static string? Of(object? value) => value switch
    {
        string text => "'" + text,
        bool flag => flag ? "1" : Zero,
        char character => Of((int)character),
        uint number => Of(unchecked((int)number)),
        ulong number => Of(unchecked((long)number)),
        float number => Of((double)number),
        double number => number == 0 ? Zero : "#" + BitConverter.DoubleToInt64Bits(number).ToString(CultureInfo.InvariantCulture),
        Enum named => Of(Convert.ChangeType(named, named.GetTypeCode(), CultureInfo.InvariantCulture)),
        sbyte or byte or short or ushort or int or long => Convert.ToString(value, CultureInfo.InvariantCulture),
        _ => null,
    };
}
