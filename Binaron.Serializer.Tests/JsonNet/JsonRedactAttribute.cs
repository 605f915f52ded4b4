namespace System.Text.Json.Serialization;

/// <summary>Stands for an attribute that a later System.Text.Json adds.</summary>
[AttributeUsage(AttributeTargets.Property)]
internal sealed class JsonRedactAttribute : Attribute;
