namespace Binaron.Serializer.Codecs.Values;

internal static class ValueBindings
{
    public static Binding? TryBind(Type type) => null;
}
