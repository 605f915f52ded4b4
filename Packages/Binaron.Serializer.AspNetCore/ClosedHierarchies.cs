using System.Runtime.CompilerServices;

namespace Binaron.Serializer.AspNetCore;

/// <summary>MVC declares the value of <c>Ok(x)</c> as its runtime type, which would lose the identifier that a <c>closed</c> base gives it.</summary>
internal static class ClosedHierarchies
{
    private static readonly ConditionalWeakTable<Type, StrongBox<bool>> Known = [];

    public static bool HasCase(object? value) =>
        value?.GetType().BaseType is { IsAbstract: true } parent && Known.GetValue(parent, static type => new(IsClosed(type))).Value;

    private static bool IsClosed(Type type) =>
        type.GetCustomAttributesData().Any(static attribute => attribute.AttributeType.FullName == "System.Runtime.CompilerServices.IsClosedTypeAttribute");
}
