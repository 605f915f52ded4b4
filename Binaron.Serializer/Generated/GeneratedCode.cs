using System.ComponentModel;
using System.Reflection;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Generated;

/// <summary>For generated code only: where it announces what it covers.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class GeneratedCode
{
    /// <summary>The version of all that generated code and the library expect of each other.</summary>
    internal const int ContractVersion = 2;

    /// <summary>
    /// Announces the generated code of an assembly, which is used only if its <see cref="ContractVersionAttribute"/> matches.
    /// This signature never changes, so that the code of any version gets that far.
    /// </summary>
    /// <param name="assembly">The assembly. The registration does not keep it loaded.</param>
    /// <param name="find">Gives a type's <see cref="Body"/>, any other object if its members are only kept for reflection, or null.</param>
    /// <param name="getterOf">Describes the getter <c>Namespace.Type.Property</c> and the field behind it: empty if there is none, null if that is not known.</param>
    public static void Register(Assembly assembly, Func<Type, object?> find, Func<string, string?> getterOf)
    {
        int version = assembly.GetCustomAttribute<ContractVersionAttribute>()?.Version ?? 1;
        Registrations.Add(assembly, version == ContractVersion ? find : Refuse, version == ContractVersion ? getterOf : static _ => null);

        object? Refuse(Type type) => type.Assembly != assembly ? null : throw new BinaronException(
            $"The code for {Faults.Name(type)} in {assembly.GetName().Name} was generated for version {version} of Binaron.Serializer's contract with generated code, "
            + $"and this release has version {ContractVersion}. Build that assembly again with the same release of the package as the program.")
        {
            Kind = BinaronErrorKind.Unsupported,
        };
    }

    /// <summary>Describes a body.</summary>
    /// <typeparam name="T">The type whose members it moves.</typeparam>
    /// <typeparam name="TBody">The body.</typeparam>
    /// <param name="parameters">The parameters of the constructor that it calls, or null if it calls none.</param>
    /// <param name="members">Its members, in its order.</param>
    public static object Body<T, TBody>(GeneratedParameter[]? parameters, GeneratedMember[] members)
        where TBody : struct, IBody => new GeneratedBodies<T, TBody>(parameters, members);
}
