namespace System.Runtime;

/// <summary>
/// Keeps a method out of the package's precompiled images; their compiler knows this attribute by name. The runtime gathers
/// no profile for what a precompiled method inlines, so this goes on the few whose final code depends on one.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class BypassReadyToRunAttribute : Attribute;
