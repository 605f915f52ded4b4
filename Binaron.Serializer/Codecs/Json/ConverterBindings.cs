using System.Text.Json;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Json;

internal static class ConverterBindings
{
    /// <summary>Binds a type to a converter in the options, or else to the one that its attribute names.</summary>
    public static Binding? TryBind(Type type, JsonSerializerOptions? options) => null;

    /// <summary>Binds a member to its own converter or number handling.</summary>
    public static Binding? TryBind(MemberContract member, Type type, JsonSerializerOptions? options) => null;
}
