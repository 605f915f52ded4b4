using System.Reflection;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Microsoft.Extensions.DependencyInjection;

namespace Binaron.Serializer.DependencyInjection;

/// <summary>
/// Creates objects with a dependency injection container. A transient service comes from the container, and the message is
/// read into it. Any other class is constructed as usual, and the container supplies the parameters that the message does not.
/// </summary>
/// <remarks>A singleton or scoped service is never changed. To tell which is which, the container is asked twice for each type, once.</remarks>
/// <param name="services">The container, or a scope of it.</param>
public sealed class ServiceProviderActivator(IServiceProvider services) : IObjectActivator, IServiceActivator
{
    private readonly IServiceProvider _services = services ?? throw new ArgumentNullException(nameof(services));
    private readonly TypeTable<Registration> _registrations = new();

    /// <summary>Returns a new instance if the type is a transient service, and otherwise null.</summary>
    /// <param name="type">The class or interface.</param>
    public object? Create(Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        object? created = null;
        return (_registrations.Find(type) ?? Probe(type, out created)).IsTransient ? created ?? _services.GetService(type) : null;
    }

    /// <inheritdoc/>
    public object? GetArgument(ParameterInfo parameter)
    {
        ArgumentNullException.ThrowIfNull(parameter);
        return GetArgument(new ServiceRequest(parameter));
    }

    bool IServiceActivator.Lacks(Type type) => _registrations.Find(type) is { IsTransient: false };

    Type? IServiceActivator.SharedTypeOf(Type type) => RegistrationOf(type).SharedType;

    bool IServiceActivator.Shares(object instance, Type declared) => IsShared(instance, declared) || IsShared(instance, instance.GetType());

    object? IServiceActivator.GetArgument(ServiceRequest request) => GetArgument(request);

    object? IServiceActivator.GetSharedArgument(ServiceRequest request)
    {
        if (request.Key is null)
        {
            return RegistrationOf(request.Type).SharedType is null ? null : _services.GetService(request.Type);
        }

        return GetArgument(request) is { } service && ReferenceEquals(service, GetArgument(request)) ? service : null;
    }

    private object? GetArgument(ServiceRequest request)
    {
        object? service = request.Key is null ? _services.GetService(request.Type) : (_services as IKeyedServiceProvider)?.GetKeyedService(request.Type, request.Key);

        // A container answers every IEnumerable<T>. With nothing registered, that is absent data if a member goes by the name.
        return request.IsData && service is Array { Length: 0 } ? null : service;
    }

    private bool IsShared(object instance, Type type) => RegistrationOf(type).SharedType is not null && ReferenceEquals(instance, _services.GetService(type));

    private Registration RegistrationOf(Type type) => _registrations.Find(type) ?? Probe(type, out _);

    private Registration Probe(Type type, out object? first)
    {
        first = _services.GetService(type);
        bool isShared = first is not null && ReferenceEquals(first, _services.GetService(type));
        return _registrations.Add(type, new Registration(first is not null && !isShared, isShared ? first!.GetType() : null));
    }

    private sealed record Registration(bool IsTransient, Type? SharedType);
}
