using System.Reflection;

namespace Binaron.Serializer.CustomObject;

/// <summary>Creates the class instances that a message is read into.</summary>
public interface IObjectActivator
{
    /// <summary>Returns the object whose members are then read, or null to have it constructed as usual.</summary>
    object? Create(Type type);

    /// <summary>Returns the argument for a constructor parameter that the message does not supply, or null if there is none.</summary>
    object? GetArgument(ParameterInfo parameter) => null;
}
