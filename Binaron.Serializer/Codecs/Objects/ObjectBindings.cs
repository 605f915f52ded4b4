namespace Binaron.Serializer.Codecs.Objects;

internal static class ObjectBindings
{
    /// <summary>Binds a type as an object that follows <see cref="Rules.ContractOf"/>.</summary>
    public static Binding Bind(Type type) => throw new NotImplementedException();
}
