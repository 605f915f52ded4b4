using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>What can keep an object from being read or written.</summary>
internal static class ObjectFaults
{
    /// <summary>Extends the path by a member, after recording the problem unless there is a fault already. Returns false.</summary>
    public static bool At<TReader>(ReadContext context, string member, Problem? problem = null)
        where TReader : allows ref struct
    {
        _ = problem is { } first && context.Fail(first);
        return context.Defer(PathStep.Member(member), static (ref TReader _) => false);
    }

    public static Problem Unknown(Type owner, string name) => Problem.Mismatch($"{Faults.Name(owner)} has no member {Faults.Quote(name)}, and does not allow unknown ones.");

    public static Problem Repeated(string name) => Problem.Mismatch($"The member {Faults.Quote(name)} is repeated.");

    public static Problem NotSettable(Type owner, string member) =>
        Problem.Unsupported($"The member {Faults.Name(owner)}.{member} has no setter, and what it holds cannot take the value that was read.");

    public static Problem NoBag(Type owner, string member) =>
        Problem.Unsupported($"The extension data in {Faults.Name(owner)}.{member} cannot take unknown members: it is read-only, or it is null and cannot be created and set.");

    public static string KeyClash(Type owner, string key) =>
        $"The extension data of {Faults.Name(owner)} holds {Faults.Quote(key)}, which is also the name of a member or of the type identifier.";

    public static string IdentifierClash(Type owner, string name) =>
        $"{Faults.Name(owner)} has a member named {Faults.Quote(name)}, which in JSON is also the name of its type identifier. Rename or ignore the member.";

    public static Problem NoArgument(Type owner, ParameterContract parameter) => parameter.Member is not null
        ? Faults.Missing(parameter.Name)
        : Problem.Mismatch($"The constructor of {Faults.Name(owner)} needs its parameter {Faults.Quote(parameter.Name)}, which neither the message nor an ObjectActivator supplies. "
            + "Name it like the member that carries its value, or convert the type with a Surrogate.");

    public static string Derived(Type type, Type declared) =>
        $"The {Faults.Name(type)} is declared as {Faults.Name(declared)} and has no type identifier, so it would be read back as a {Faults.Name(declared)}. "
        + "Identify it with [JsonDerivedType] or a TypeMap, or set DerivedObjects to DeclaredType or RuntimeType. "
        + "If it is inside another library's type, convert that type with a Surrogate.";

    public static string Unlisted(Type type, Type declared) =>
        $"The type {Faults.Name(type)} could not be read back: {Faults.Name(declared)} does not list it with [JsonDerivedType].";

    public static string NoIdentifier(Type type, Type baseType) =>
        $"The type {Faults.Name(type)} could not be read back: the provider for {Faults.Name(baseType)} has no identifier for it.";

    public static string BadIdentifier(Type type, Type identifier) =>
        $"The identifier of {Faults.Name(type)} is a {Faults.Name(identifier)}. It must be a string, a number, an enum or another scalar.";

    /// <summary>Why an identifier, or the lack of one, gives no type that a <paramref name="declared"/> can hold.</summary>
    public static string Unidentified(Type declared, Type? found, scoped in Scalar identifier)
    {
        string name = Faults.Name(declared);
        if (identifier.Kind == ScalarKind.None)
        {
            return $"{name} is abstract and the object has no type identifier. Write one with a provider or [JsonDerivedType], supply an instance with an ObjectActivator, or convert it with a Surrogate.";
        }

        string quoted = Faults.Quote(ScalarText.ToText(in identifier));
        return found is null ? $"The type identifier {quoted} names no known kind of {name}."
            : found == declared ? $"{name} is abstract, and no factory or [JsonDerivedType] turns the type identifier {quoted} into a type."
            : $"The type identifier {quoted} names {Faults.Name(found)}, which is not a {name}.";
    }
}
