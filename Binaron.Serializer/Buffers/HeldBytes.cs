using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// The byte that came with a version 4 null, which is the only message of one byte, from a stream that cannot be put back. It
/// tells a null from a run of zeros, and is kept for the next read of that stream.
/// </summary>
internal static class HeldBytes
{
    private static ConditionalWeakTable<Stream, object>? s_held;

    public static void Hold(Stream stream, byte next) => LazyInitializer.EnsureInitialized(ref s_held, static () => []).AddOrUpdate(stream, next);

    public static byte? Take(Stream stream) => s_held is { } held && held.TryGetValue(stream, out object? next) && held.Remove(stream) ? (byte)next : null;
}
