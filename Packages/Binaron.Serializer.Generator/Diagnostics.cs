using Microsoft.CodeAnalysis;

namespace Binaron.Serializer.Generator;

/// <summary>Most are warnings, because a surrogate or a converter in a call's options can still carry the type.</summary>
internal static class Diagnostics
{
    public static readonly DiagnosticDescriptor NotData = Create(
        "BINARON001",
        "A type cannot be serialized",
        "{0} cannot be serialized: {1}. Leave the member out with [IgnoreDataMember], or convert it with a Surrogate or a JsonConverter.");

    public static readonly DiagnosticDescriptor Unconstructible = Create(
        "BINARON002",
        "A type can be written but not read",
        "{0} can be written but not read: {1}. Mark a constructor with [JsonConstructor], or create it with a factory or an activator.");

    public static readonly DiagnosticDescriptor Endless = Create(
        "BINARON003",
        "A generic type expands without end",
        "{0} leads to ever larger generic types, which cannot all be compiled ahead of time. Those nested more than {1} deep are left out.");

    public static readonly DiagnosticDescriptor Open = Create(
        "BINARON004",
        "The attribute needs a closed type",
        "[BinaronSerializable] needs a type that values can have, with all its type arguments, and {0} is not one",
        DiagnosticSeverity.Error);

    public static readonly DiagnosticDescriptor Unseen = Create(
        "BINARON005",
        "A type's private state cannot be analysed in a native program",
        "{0} may have private state, and {1}, which a Native AOT program cannot read. A value that might lose some is refused. "
            + "Add [assembly: BinaronSerializable] for the type in its own assembly, or convert it with a Surrogate.");

    private static DiagnosticDescriptor Create(string id, string title, string message, DiagnosticSeverity severity = DiagnosticSeverity.Warning) =>
        new(id, title, message, "Binaron", severity, isEnabledByDefault: true);
}
