namespace Binaron.Serializer.AspNetCore;

/// <summary>Settings for <c>HybridCache</c> entries. They are apart from <see cref="BinaronOptions"/>, because a cache may hold what a client may not see.</summary>
public sealed class BinaronCacheOptions
{
    /// <summary>The settings for both directions, in place of <see cref="SerializerOptions"/> and <see cref="DeserializerOptions"/>.</summary>
    public BinaronSerializer? Serializer { get; set; }

    /// <summary>Settings for writing entries.</summary>
    public SerializerOptions SerializerOptions { get; } = new();

    /// <summary>Settings for reading entries.</summary>
    public DeserializerOptions DeserializerOptions { get; } = new();
}
