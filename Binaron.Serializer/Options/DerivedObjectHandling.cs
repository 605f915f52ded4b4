namespace Binaron.Serializer;

/// <summary>What is written for an object of a derived type, where a concrete base type is declared and nothing gives it an identifier.</summary>
public enum DerivedObjectHandling
{
    /// <summary>Nothing: it is an error, because the object would be read back as the base type.</summary>
    Refuse,

    /// <summary>The members of the declared type, as System.Text.Json does.</summary>
    DeclaredType,

    /// <summary>All the members of its own type, as Json.NET does.</summary>
    RuntimeType,
}
