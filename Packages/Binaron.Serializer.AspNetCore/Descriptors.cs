using Microsoft.Extensions.DependencyInjection;

namespace Binaron.Serializer.AspNetCore;

internal static class Descriptors
{
    /// <summary>Creates the service of a registration that is being wrapped.</summary>
    public static object Create(this ServiceDescriptor service, IServiceProvider provider, object? key = null) => service.IsKeyedService
        ? service.KeyedImplementationInstance ?? service.KeyedImplementationFactory?.Invoke(provider, key) ?? ActivatorUtilities.CreateInstance(provider, service.KeyedImplementationType!)
        : service.ImplementationInstance ?? service.ImplementationFactory?.Invoke(provider) ?? ActivatorUtilities.CreateInstance(provider, service.ImplementationType!);
}
