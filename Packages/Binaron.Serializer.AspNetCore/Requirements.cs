namespace Binaron.Serializer.AspNetCore;

/// <summary>The reasons given to the trimming and Native AOT analyzers.</summary>
internal static class Requirements
{
    public const string Mvc = "MVC supports neither trimming nor Native AOT.";

    public const string Rebinding =
        "WithBinaron binds handlers at run time. In a trimmed or native app, take a BinaronBody<T> and return a BinaronResult<T> instead.";
}
