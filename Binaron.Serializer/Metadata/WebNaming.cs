using System.Text.Json;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// Names members as a web server does by default. It knows only System.Text.Json's attributes, so under this policy
/// those of other serializers neither rename a member nor make members opt-in, which would lose them silently.
/// </summary>
internal sealed class WebNaming : JsonNamingPolicy
{
    public override string ConvertName(string name) => CamelCase.ConvertName(name);
}
