namespace Binaron.Serializer.Codecs.Scalars;

internal static class ScalarBindings
{
    public static Binding? TryBind(Type type) => null;
}
