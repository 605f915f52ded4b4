using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Microsoft.Extensions.DependencyInjection;

namespace Binaron.Serializer.CustomObject;

/// <summary>An activator that can tell which of its objects are shared. <see cref="IObjectActivator.Create"/> never gives one of those.</summary>
internal interface IServiceActivator : IObjectActivator
{
    /// <summary>Whether it is known never to create the type, so that it need not be asked.</summary>
    bool Lacks(Type type);

    /// <summary>The class of the one instance that it has for a type; null if it has none, or makes a new one each time.</summary>
    Type? SharedTypeOf(Type type);

    /// <summary>Whether an object that is declared as this type is one of its shared instances.</summary>
    bool Shares(object instance, Type declared);

    object? GetArgument(ServiceRequest request);

    /// <summary>The argument, if it is a shared instance.</summary>
    object? GetSharedArgument(ServiceRequest request);
}

/// <summary>What a constructor parameter asks of a container.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "Generated code keeps the members of a registered type.")]
internal sealed class ServiceRequest(ParameterInfo parameter)
{
    public Type Type { get; } = parameter.ParameterType;

    public object? Key { get; } = parameter.GetCustomAttribute<FromKeyedServicesAttribute>()?.Key;

    /// <summary>Whether a public member goes by its name.</summary>
    public bool IsData { get; } = parameter.Member.DeclaringType!.GetMember(
        parameter.Name ?? "", MemberTypes.Property | MemberTypes.Field, BindingFlags.Instance | BindingFlags.Public | BindingFlags.IgnoreCase).Length > 0;
}
