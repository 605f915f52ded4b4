namespace Binaron.Serializer.Codecs.Collections;

internal static class CollectionBindings
{
    public static Binding? TryBind(Type type) => null;
}
