namespace Binaron.Serializer.Codecs.FSharp;

internal static class FSharpBindings
{
    public static Binding? TryBind(Type type) => null;
}
