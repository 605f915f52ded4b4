using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>Finds the constructor's arguments that do not come from the message.</summary>
internal static class Arguments
{
    public static object? FromActivator(ReadContext context, ParameterContract parameter) => context.Options.ObjectActivator switch
    {
        null => null,
        IServiceActivator container => container.GetArgument(parameter.Service),
        var activator => activator.GetArgument(parameter.Parameter),
    };

    /// <summary>The activator's argument or the parameter's default, where null stands for <c>default</c>. False if it has to have one and nothing gives it.</summary>
    public static bool TryStandIn(ReadContext context, ParameterContract parameter, out object? argument)
    {
        if ((argument = FromActivator(context, parameter)) is not null)
        {
            return true;
        }

        argument = parameter.DefaultValue;
        return !parameter.IsRequired && parameter.Member is not { IsRequired: true };
    }
}
