namespace System.Runtime.CompilerServices;

/// <summary>As .NET 11 has it.</summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct)]
internal sealed class UnionAttribute : Attribute;
