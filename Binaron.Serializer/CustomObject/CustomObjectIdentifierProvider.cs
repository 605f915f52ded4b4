namespace Binaron.Serializer.CustomObject;

/// <summary>A provider for the types derived from <typeparamref name="T"/>.</summary>
/// <typeparam name="T">The base class or interface.</typeparam>
public abstract class CustomObjectIdentifierProvider<T> : ICustomObjectIdentifierProvider
{
    /// <inheritdoc/>
    public Type BaseType => typeof(T);

    /// <inheritdoc/>
    public abstract object GetIdentifier(Type objectType);
}
