using System.Text.Json;

namespace Binaron.Serializer.Metadata;

/// <summary>Binaron's rules for members, names and construction.</summary>
internal static class ContractBuilder
{
    public static ObjectContract Build(Type type, JsonSerializerOptions? options) => throw new NotImplementedException();
}
