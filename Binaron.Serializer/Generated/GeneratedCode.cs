using System.ComponentModel;
using System.Reflection;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Generated;

/// <summary>For generated code only: where it announces what it covers.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class GeneratedCode
{
    /// <summary>Announces the generated code of an assembly.</summary>
    /// <param name="assembly">The assembly. The registration does not keep it loaded.</param>
    /// <param name="find">Gives a type's <see cref="Body"/>, any other object if its members are only kept for reflection, or null.</param>
    /// <param name="getterOf">Describes the getter <c>Namespace.Type.Property</c> and the field behind it: empty if there is none, null if that is not known.</param>
    public static void Register(Assembly assembly, Func<Type, object?> find, Func<string, string?> getterOf) => Registrations.Add(assembly, find, getterOf);

    /// <summary>Describes a body.</summary>
    /// <typeparam name="T">The type whose members it moves.</typeparam>
    /// <typeparam name="TBody">The body.</typeparam>
    /// <param name="parameters">The parameters of the constructor that it calls, or null if it calls none.</param>
    /// <param name="members">Each is <c>g</c> or <c>-</c> for getting, <c>s</c> or <c>-</c> for setting, and <c>Namespace.Type.Member</c>.</param>
    public static object Body<T, TBody>(Type[]? parameters, string[] members)
        where TBody : struct, IBody => new GeneratedBodies<T, TBody>(parameters, members);
}
