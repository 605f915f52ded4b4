namespace Binaron.Serializer.CustomObject;

/// <summary>A provider and factory that never takes an answer back, so that codecs can remember its answers without keeping it alive.</summary>
internal interface ITypeMap
{
    private static long s_lastSerial;

    /// <summary>No other map in the process has this number, which is never 0.</summary>
    long Serial { get; }

    /// <summary>Each identifier with its type. Only a type's first is written.</summary>
    IEnumerable<(Type Type, object Identifier, bool IsWritten)> Entries { get; }

    static long NextSerial() => Interlocked.Increment(ref s_lastSerial);
}
