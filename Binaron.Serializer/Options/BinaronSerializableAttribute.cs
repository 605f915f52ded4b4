namespace Binaron.Serializer;

/// <summary>Generates, at compile time, the code for a type and all that it reaches, so that it works under Native AOT.</summary>
/// <param name="type">The type to cover.</param>
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
public sealed class BinaronSerializableAttribute(Type type) : Attribute
{
    /// <summary>The type to cover.</summary>
    public Type Type { get; } = type;
}
