namespace Binaron.Serializer.Engine;

/// <summary>A way out that depends on how the library is called, and is therefore kept apart from a fault's text. The tool has its own words for each.</summary>
internal enum Advice
{
    None,
    ReadAsJson,
    ReadAsBinary,
    Decompress,
    SkipComments,
    AllowTrailingCommas,
}

internal static class AdviceText
{
    /// <summary>The sentence for a caller of the library, after a space.</summary>
    public static string Of(Advice advice) => advice switch
    {
        Advice.ReadAsJson => " To read JSON, set Format to WireFormat.Json.",
        Advice.ReadAsBinary => " Read it with WireFormat.Binary.",
        Advice.Decompress => " Read it through a GZipStream.",
        Advice.SkipComments => " To accept them, set ReadCommentHandling in JsonOptions to Skip.",
        Advice.AllowTrailingCommas => " To accept it, set AllowTrailingCommas in JsonOptions.",
        _ => "",
    };
}
