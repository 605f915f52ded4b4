using System.Runtime.CompilerServices;
using Microsoft.AspNetCore.ResponseCompression;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;

namespace Binaron.Serializer.AspNetCore.Negotiation;

/// <summary>Has response compression treat binary as it treats JSON. An app that excludes the binary type still has its way.</summary>
internal static class CompressibleTypes
{
    public static void AddTo(ResponseCompressionOptions options)
    {
        if (LacksBinary(options))
        {
            options.MimeTypes = [.. TypesOf(options), MediaTypes.Binary];
        }
    }

    /// <summary>
    /// For an app that registers no service of ours. Its provider has copied the options before any endpoint is built, and
    /// offers no way to add a type, so its private set is replaced. If the framework renames that, binary is only left uncompressed.
    /// </summary>
    public static void AddToProvider(IServiceProvider services)
    {
        if (services.GetService<IResponseCompressionProvider>() is not ResponseCompressionProvider provider
            || !LacksBinary(services.GetRequiredService<IOptions<ResponseCompressionOptions>>().Value))
        {
            return;
        }

        try
        {
            ref HashSet<string> types = ref TypesOf(provider);
            types = new(types, types.Comparer) { MediaTypes.Binary };
        }
        catch (MissingFieldException)
        {
        }
    }

    private static IEnumerable<string> TypesOf(ResponseCompressionOptions options) => options.MimeTypes?.Any() == true ? options.MimeTypes : ResponseCompressionDefaults.MimeTypes;

    private static bool LacksBinary(ResponseCompressionOptions options) =>
        Has(TypesOf(options), MediaTypes.Json) && !Has(options.ExcludedMimeTypes, MediaTypes.Json) && !Has(TypesOf(options), MediaTypes.Binary);

    private static bool Has(IEnumerable<string>? types, string type) => types?.Contains(type, StringComparer.OrdinalIgnoreCase) == true;

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_mimeTypes")]
    private static extern ref HashSet<string> TypesOf(ResponseCompressionProvider provider);
}
