namespace Binaron.Serializer.CustomObject;

/// <summary>Gives the types derived from a base type an identifier, which is written with each object.</summary>
public interface ICustomObjectIdentifierProvider
{
    /// <summary>The class or interface whose objects are identified.</summary>
    Type BaseType { get; }

    /// <summary>Returns the identifier of a runtime type: a string, a number, an enum or any other scalar.</summary>
    object GetIdentifier(Type objectType);
}
