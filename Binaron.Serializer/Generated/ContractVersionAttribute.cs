using System.ComponentModel;

namespace Binaron.Serializer.Generated;

/// <summary>For generated code only: says which version of the contract with the library it was made for.</summary>
/// <param name="version">The version.</param>
[AttributeUsage(AttributeTargets.Assembly)]
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class ContractVersionAttribute(int version) : Attribute
{
    /// <summary>The version.</summary>
    public int Version { get; } = version;
}
