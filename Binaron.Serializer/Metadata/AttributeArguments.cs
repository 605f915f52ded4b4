using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Reads an attribute's arguments without running any of its code. An enum comes as its number.</summary>
internal static class AttributeArguments
{
    public static object? First(this CustomAttributeData attribute) => attribute.At(0);

    public static object? At(this CustomAttributeData attribute, int position) =>
        position < attribute.ConstructorArguments.Count ? Plain(attribute.ConstructorArguments[position]) : null;

    public static object? Named(this CustomAttributeData attribute, string name)
    {
        foreach (CustomAttributeNamedArgument argument in attribute.NamedArguments)
        {
            if (argument.MemberName == name)
            {
                return Plain(argument.TypedValue);
            }
        }

        return null;
    }

    /// <summary>Runs the attribute's constructor, and sets none of its properties.</summary>
    public static object Instantiate(CustomAttributeData attribute) =>
        attribute.Constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, [.. attribute.ConstructorArguments.Select(Typed)], null);

    private static object? Plain(CustomAttributeTypedArgument argument) =>
        argument.Value is IEnumerable<CustomAttributeTypedArgument> items ? items.Select(Typed).ToArray() : argument.Value;

    private static object? Typed(CustomAttributeTypedArgument argument) =>
        argument is { ArgumentType.IsEnum: true, Value: { } number } ? Enum.ToObject(argument.ArgumentType, number) : Plain(argument);
}
