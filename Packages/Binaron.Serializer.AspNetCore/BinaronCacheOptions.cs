namespace Binaron.Serializer.AspNetCore;

/// <summary>Settings for <c>HybridCache</c> entries. They are apart from <see cref="BinaronOptions"/>, because a cache may hold what a client may not see.</summary>
public sealed class BinaronCacheOptions
{
    /// <summary>Settings for writing entries.</summary>
    public SerializerOptions SerializerOptions { get; } = new();

    /// <summary>Settings for reading entries.</summary>
    public DeserializerOptions DeserializerOptions { get; } = new();
}
