namespace Binaron.Serializer.Log;

internal enum StretchKind : byte
{
    /// <summary>The file's end.</summary>
    End,

    /// <summary>A whole batch whose checksums hold.</summary>
    Batch,

    /// <summary>A message whose checksums hold as far as it goes, but whose value is not a sequence.</summary>
    OtherMessage,

    /// <summary>The beginning of a batch, or zeros, or both, up to the file's end.</summary>
    TornTail,

    /// <summary>Anything else, up to the next sound message or the file's end.</summary>
    Damage,
}

/// <summary>A run of a log's bytes.</summary>
internal readonly record struct Stretch(StretchKind Kind, long Start, long End);
