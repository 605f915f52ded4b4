namespace Binaron.Serializer.Codecs.Dynamic;

internal static class DynamicBindings
{
    public static Binding? TryBind(Type type) => null;
}
