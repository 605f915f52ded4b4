namespace Binaron.Serializer.Engine;

/// <summary>A list of member names. It refers to no type, so holding one never keeps an assembly loaded.</summary>
internal sealed class Shape(string[] names, byte[]? definition, int id = -1)
{
    public string[] Names { get; } = names;

    /// <summary>The bytes that define it in a positional format; null if the format has none for it.</summary>
    public byte[]? Definition { get; } = definition;

    /// <summary>A small number unique in the process for a type's own shape; -1 for one that came from a message.</summary>
    public int Id { get; } = id;
}
