using System.Runtime.CompilerServices;
using System.Text.Json;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// Names members as a web server with the same policy does. It knows only System.Text.Json's attributes, so under this
/// policy those of other serializers neither rename a member nor make members opt-in, which would lose them silently.
/// It does so in every format, so version 4's own rules give way to it too.
/// </summary>
internal sealed class WebNaming : JsonNamingPolicy
{
    private readonly JsonNamingPolicy? _policy;

    private WebNaming(JsonNamingPolicy? policy) => _policy = policy;

    public static bool Governs(JsonSerializerOptions? options) => options?.PropertyNamingPolicy is WebNaming;

    /// <summary>Each policy has one of these, because rules are cached by the policy's instance.</summary>
    public static WebNaming Of(JsonNamingPolicy? policy) => policy is null ? Known.Verbatim : Known.ByPolicy.GetValue(policy, static inner => new(inner));

    /// <summary>The policy that the user gave.</summary>
    public static JsonNamingPolicy? Unwrap(JsonNamingPolicy? policy) => policy is WebNaming web ? web._policy : policy;

    public override string ConvertName(string name) => _policy is null ? name : _policy.ConvertName(name);

    private static class Known
    {
        public static readonly WebNaming Verbatim = new(null);
        public static readonly ConditionalWeakTable<JsonNamingPolicy, WebNaming> ByPolicy = [];
    }
}
