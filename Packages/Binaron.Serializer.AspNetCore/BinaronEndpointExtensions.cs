using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.AspNetCore;
using Binaron.Serializer.AspNetCore.Endpoints;

namespace Microsoft.AspNetCore.Builder;

/// <summary>Adds Binaron to minimal APIs.</summary>
public static class BinaronEndpointExtensions
{
    /// <summary>Makes a handler, or every handler of a group, accept <c>application/x-binaron</c> and return it to clients that prefer it.</summary>
    [RequiresUnreferencedCode(Requirements.Rebinding)]
    [RequiresDynamicCode(Requirements.Rebinding)]
    public static TBuilder WithBinaron<TBuilder>(this TBuilder builder)
        where TBuilder : IEndpointConventionBuilder
    {
        ArgumentNullException.ThrowIfNull(builder);
        builder.Add(NegotiatedEndpoint.Attach);
        builder.Finally(endpoint => endpoint.Metadata.OfType<NegotiatedEndpoint>().FirstOrDefault()?.Describe());
        return builder;
    }
}
