using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Metadata;
using Microsoft.Extensions.DependencyInjection;

namespace Binaron.Serializer.DependencyInjection;

/// <summary>
/// Creates objects with a dependency injection container. A registered class comes from the container. Any other is
/// constructed as usual, and the container supplies the constructor parameters that the message does not.
/// </summary>
/// <remarks>
/// The message is read into whatever the container returns, so register the classes that travel as transient: a
/// singleton or scoped one would be overwritten, and shared by every place that holds its type.
/// </remarks>
/// <param name="services">The container, or a scope of it.</param>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
public sealed class ServiceProviderActivator(IServiceProvider services) : IObjectActivator
{
    private readonly IServiceProvider _services = services ?? throw new ArgumentNullException(nameof(services));

    /// <inheritdoc/>
    public object? Create(Type type) => _services.GetService(type);

    /// <inheritdoc/>
    public object? GetArgument(ParameterInfo parameter)
    {
        ArgumentNullException.ThrowIfNull(parameter);
        Type type = parameter.ParameterType;
        object? key = parameter.GetCustomAttribute<FromKeyedServicesAttribute>()?.Key;
        object? service = key is null ? _services.GetService(type) : (_services as IKeyedServiceProvider)?.GetKeyedService(type, key);

        // A container answers every IEnumerable<T>. With nothing registered, that is absent data if a member goes by the name.
        return service is Array { Length: 0 } && IsData(parameter) ? null : service;
    }

    private static bool IsData(ParameterInfo parameter) =>
        parameter.Member.DeclaringType!.GetMember(
            parameter.Name ?? "", MemberTypes.Property | MemberTypes.Field, BindingFlags.Instance | BindingFlags.Public | BindingFlags.IgnoreCase).Length > 0;
}
