namespace Binaron.Serializer.CustomObject;

/// <summary>Turns the identifier that was written with an object back into an object.</summary>
public interface ICustomObjectFactory
{
    /// <summary>The class or interface whose objects are created.</summary>
    Type BaseType { get; }

    /// <summary>The type that identifiers are converted to before the factory sees them, or null to take them as read.</summary>
    Type? IdentifierType => null;

    /// <summary>Returns the object whose members are then read, or null if the identifier is unknown.</summary>
    object? Create(object identifier);

    /// <summary>
    /// Returns the type for an identifier, which the serializer then constructs as usual, constructor
    /// parameters included; or null to have <see cref="Create"/> called.
    /// </summary>
    Type? GetObjectType(object identifier) => null;
}
