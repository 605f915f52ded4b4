using System.Text.Json;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// Names members as a web server does by default. It knows only System.Text.Json's attributes, so under this policy
/// those of other serializers neither rename a member nor make members opt-in, which would lose them silently.
/// It does so in every format, so version 4's own rules give way to it too.
/// </summary>
internal sealed class WebNaming : JsonNamingPolicy
{
    public static bool Governs(JsonSerializerOptions? options) => options?.PropertyNamingPolicy is WebNaming;

    public override string ConvertName(string name) => CamelCase.ConvertName(name);
}
