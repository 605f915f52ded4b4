using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>What can keep an object from being read or written.</summary>
internal static class ObjectFaults
{
    public const string NullRefused = "The member does not allow null.";

    public static string Unknown(Type owner, string name) => $"{Faults.Name(owner)} has no member {Faults.Quote(name)}, and does not allow unknown ones.";

    public static string Repeated(string name) => $"The member {Faults.Quote(name)} is repeated.";

    public static string NotSettable(Type owner, string member) =>
        $"The member {Faults.Name(owner)}.{member} has no setter, and what it holds cannot take the value that was read.";

    public static string NoBag(Type owner, string member) =>
        $"The extension data in {Faults.Name(owner)}.{member} cannot take unknown members: it is read-only, or it is null and cannot be created and set.";

    public static string KeyClash(Type owner, string key) =>
        $"The extension data of {Faults.Name(owner)} holds {Faults.Quote(key)}, which is also the name of a member or of the type identifier.";

    public static string IdentifierClash(Type owner, string name) =>
        $"{Faults.Name(owner)} has a member named {Faults.Quote(name)}, which in JSON is also the name of its type identifier. Rename or ignore the member.";

    public static string NoArgument(Type owner, string parameter) =>
        $"The constructor of {Faults.Name(owner)} needs its parameter {Faults.Quote(parameter)}, which neither the message nor an ObjectActivator supplies.";

    /// <summary>Why an identifier, or the lack of one, gives no type that a <paramref name="declared"/> can hold.</summary>
    public static string Unidentified(Type declared, Type? found, scoped in Scalar identifier)
    {
        string name = Faults.Name(declared);
        if (identifier.Kind == ScalarKind.None)
        {
            return $"{name} is abstract and the object has no type identifier. Write one with a provider or [JsonDerivedType], or supply an instance with an ObjectActivator.";
        }

        string quoted = Faults.Quote(ScalarText.ToText(in identifier));
        return found is null ? $"The type identifier {quoted} names no known kind of {name}."
            : found == declared ? $"{name} is abstract, and no factory or [JsonDerivedType] turns the type identifier {quoted} into a type."
            : $"The type identifier {quoted} names {Faults.Name(found)}, which is not a {name}.";
    }
}
