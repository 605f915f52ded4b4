using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.AspNetCore;
using Binaron.Serializer.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Infrastructure;
using Microsoft.Extensions.Options;

namespace Microsoft.Extensions.DependencyInjection;

/// <summary>Adds Binaron to controllers.</summary>
public static class BinaronMvcBuilderExtensions
{
    /// <summary>Makes every action accept <c>application/x-binaron</c>, and return it to clients that prefer it.</summary>
    [RequiresUnreferencedCode(Requirements.Mvc)]
    [RequiresDynamicCode(Requirements.Mvc)]
    public static IMvcBuilder AddBinaron(this IMvcBuilder builder, Action<BinaronOptions>? configure = null)
    {
        ArgumentNullException.ThrowIfNull(builder);
        Register(builder.Services, configure);
        return builder;
    }

    /// <inheritdoc cref="AddBinaron(IMvcBuilder, Action{BinaronOptions})"/>
    [RequiresUnreferencedCode(Requirements.Mvc)]
    [RequiresDynamicCode(Requirements.Mvc)]
    public static IMvcCoreBuilder AddBinaron(this IMvcCoreBuilder builder, Action<BinaronOptions>? configure = null)
    {
        ArgumentNullException.ThrowIfNull(builder);
        Register(builder.Services, configure);
        return builder;
    }

    [RequiresUnreferencedCode(Requirements.Mvc)]
    private static void Register(IServiceCollection services, Action<BinaronOptions>? configure)
    {
        services.AddBinaron(configure);
        if (services.Any(service => service.ImplementationType == typeof(FormatterSetup)))
        {
            return;
        }

        services.AddTransient<IPostConfigureOptions<MvcOptions>, FormatterSetup>();
        ServiceDescriptor inner = services.Last(service => service.ServiceType == typeof(OutputFormatterSelector) && !service.IsKeyedService);
        services.AddSingleton<OutputFormatterSelector>(provider => new FormatterSelector(
            (OutputFormatterSelector)inner.Create(provider), provider.GetRequiredService<IOptions<MvcOptions>>().Value, provider));
    }
}
