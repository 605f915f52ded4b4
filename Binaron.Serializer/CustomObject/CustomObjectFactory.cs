namespace Binaron.Serializer.CustomObject;

/// <summary>A factory for the types derived from <typeparamref name="T"/>.</summary>
/// <typeparam name="T">The base class or interface.</typeparam>
public abstract class CustomObjectFactory<T> : ICustomObjectFactory
{
    /// <inheritdoc/>
    public Type BaseType => typeof(T);

    /// <inheritdoc/>
    public virtual Type? IdentifierType => null;

    /// <inheritdoc/>
    public abstract object? Create(object identifier);

    /// <inheritdoc/>
    public virtual Type? GetObjectType(object identifier) => null;
}
