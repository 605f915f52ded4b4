namespace Binaron.Serializer.Log;

/// <summary>The bounds of a batch, which a log's reader relies on to hold one whole.</summary>
internal static class Batches
{
    /// <summary>A batch ends with the record that brings it to this many bytes.</summary>
    public const int FullSize = 64 * 1024;

    public const int MostRecords = 16 * 1024;

    /// <summary>The most that a batch holds besides its last record.</summary>
    public const int MostOverhead = FullSize + 64;
}
