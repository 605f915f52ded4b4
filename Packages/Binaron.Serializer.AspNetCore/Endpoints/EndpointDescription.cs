using Microsoft.AspNetCore.Http;
using Microsoft.AspNetCore.Http.Metadata;
using Microsoft.AspNetCore.Mvc;

namespace Binaron.Serializer.AspNetCore.Endpoints;

/// <summary>Adds the binary media type to the metadata that routing and OpenAPI read.</summary>
internal static class EndpointDescription
{
    /// <summary>Returns the type that the framework binds from a JSON body, or null if there is none.</summary>
    /// <param name="metadata">The endpoint's.</param>
    /// <param name="inferred">More that the handler's parameters imply.</param>
    public static Type? AddRequestType(IList<object> metadata, IEnumerable<object> inferred)
    {
        object[] known = [.. inferred, .. metadata];

        // A handler that reads the body itself may declare JSON too, but has no parameter of that type.
        IEnumerable<Type> parameters = known.OfType<IParameterBindingMetadata>().Where(p => !p.HasBindAsync).Select(p => p.ParameterInfo.ParameterType);
        IAcceptsMetadata[] declared = [.. known.OfType<IAcceptsMetadata>()];
        Type? body = declared.FirstOrDefault(accepts => HasJson(accepts.ContentTypes) && parameters.Contains(accepts.RequestType))?.RequestType;
        if (body is null || declared[^1] is var last && !HasJson(last.ContentTypes))
        {
            return null;
        }

        metadata.Add(new AcceptsMetadata(WithBinary(last.ContentTypes), last.RequestType, last.IsOptional));
        return body;
    }

    public static void AddResponseTypes(IList<object> metadata)
    {
        for (int i = 0; i < metadata.Count; i++)
        {
            if (metadata[i] is IProducesResponseTypeMetadata produces && HasJson(produces.ContentTypes) && !typeof(ProblemDetails).IsAssignableFrom(produces.Type))
            {
                metadata[i] = new ProducesResponseTypeMetadata(produces.StatusCode, produces.Type, WithBinary(produces.ContentTypes)) { Description = produces.Description };
            }
        }
    }

    private static bool HasJson(IEnumerable<string> types) => types.Contains(MediaTypes.Json, StringComparer.OrdinalIgnoreCase);

    private static string[] WithBinary(IEnumerable<string> types) => [.. types.Union([MediaTypes.Binary], StringComparer.OrdinalIgnoreCase)];
}
