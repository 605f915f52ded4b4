using System.Diagnostics.CodeAnalysis;

namespace Binaron.Serializer;

/// <summary>Attaches a conversion to a type and those derived from it, or to a member. System.Text.Json's rules do not look at it.</summary>
/// <param name="conversion">A class that derives from <see cref="Surrogate{T, TSurrogate}"/>, which may be open generic.</param>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Interface | AttributeTargets.Enum | AttributeTargets.Property | AttributeTargets.Field)]
public sealed class SurrogateAttribute([DynamicallyAccessedMembers(Surrogate.Constructor)] Type conversion) : Attribute
{
    /// <summary>The class that converts.</summary>
    [DynamicallyAccessedMembers(Surrogate.Constructor)]
    public Type Conversion { get; } = conversion;
}
