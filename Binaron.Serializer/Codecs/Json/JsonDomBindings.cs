namespace Binaron.Serializer.Codecs.Json;

internal static class JsonDomBindings
{
    public static Binding? TryBind(Type type) => null;
}
