namespace Binaron.Serializer.Codecs.Scalars;

internal static class SurrogateBindings
{
    /// <summary>Binds a conversion that never changes.</summary>
    public static Binding Fixed(Surrogate surrogate) => throw new NotImplementedException();

    /// <summary>Binds whichever conversion of the same two types each call has at this index of its options. The instance is not kept.</summary>
    public static Binding FromOptions(Surrogate surrogate, int index) => throw new NotImplementedException();
}
