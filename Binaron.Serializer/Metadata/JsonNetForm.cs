using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Json.NET's <c>DefaultValueHandling</c>, with its numbers.</summary>
[Flags]
internal enum DefaultHandling
{
    Include = 0,
    Ignore = 1,
    Populate = 2,
}

/// <summary>Json.NET's <c>TypeNameHandling</c>, with its numbers.</summary>
[Flags]
internal enum TypeNames
{
    None = 0,
    Objects = 1,
    Arrays = 2,
    Auto = 4,
}

/// <summary>What Json.NET's attributes ask for a value, beyond its place and name. Null means that they do not say.</summary>
internal sealed record JsonNetForm
{
    public JsonNetPart? Converter { get; init; }

    public bool? IsReference { get; init; }

    public TypeNames? TypeNames { get; init; }

    /// <summary>This form, with the other's settings where it has none.</summary>
    public JsonNetForm Over(JsonNetForm other) =>
        new() { Converter = Converter ?? other.Converter, IsReference = IsReference ?? other.IsReference, TypeNames = TypeNames ?? other.TypeNames };
}

/// <summary>A converter or a naming strategy that an attribute names, with the arguments of its constructor.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2072", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed record JsonNetPart(Type Type, object?[] Arguments)
{
    public bool IsStringEnumConverter => Type.FullName == "Newtonsoft.Json.Converters.StringEnumConverter";

    /// <summary>Creates the naming strategy. Its function is given a name, and whether an attribute specified that. Null if it cannot be created.</summary>
    public Func<string, bool, string>? AsNamingStrategy()
    {
        if (Type.GetMethod("GetPropertyName", [typeof(string), typeof(bool)]) is not { } method || Create() is not { } strategy)
        {
            return null;
        }

        return method.CreateDelegate<Func<string, bool, string>>(strategy);
    }

    /// <summary>Whether the naming strategy has this switch on, or cannot be asked.</summary>
    public bool Processes(string setting) => Create() is not { } strategy || Type.GetProperty(setting)?.GetValue(strategy) is not false;

    private object? Create()
    {
        try
        {
            return Activator.CreateInstance(Type, Arguments);
        }
        catch (Exception error) when (error is MemberAccessException or ArgumentException or TargetInvocationException)
        {
            return null;
        }
    }
}
