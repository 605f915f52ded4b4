namespace System.Runtime.CompilerServices;

/// <summary>The runtime knows this attribute by name: the assembly that bears it may use what is private to the named one.</summary>
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
internal sealed class IgnoresAccessChecksToAttribute(string assemblyName) : Attribute
{
    public string AssemblyName { get; } = assemblyName;
}
