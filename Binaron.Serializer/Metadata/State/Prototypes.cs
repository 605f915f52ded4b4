using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata.State;

/// <summary>Makes objects as the reader would, for the few questions that following the code cannot answer. Nobody else gets to see them.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2072", Justification = Trimming.ModelsAreKept)]
internal sealed class Prototypes(ObjectContract contract)
{
    private bool _needsArguments;
    private object? _constructed;

    /// <summary>An object that no message has been read into.</summary>
    public object Initial => field ??= Create(null);

    /// <summary>As <see cref="Initial"/>. If the constructor refuses default arguments, it gets those of <paramref name="original"/>, once.</summary>
    public object InitialLike(object original) => Initial is var initial && !_needsArguments ? initial : _constructed ??= Create(original);

    /// <summary>A new object, whose constructor gets its arguments from <paramref name="original"/> if there is one.</summary>
    [SuppressMessage("Usage", "CA1816", Justification = "An object that was never in use has nothing to release, and may be incomplete.")]
    public object Create(object? original)
    {
        object made = RuntimeHelpers.GetUninitializedObject(contract.Type);
        GC.SuppressFinalize(made);
        try
        {
            object?[] arguments = [.. contract.Parameters.Select(parameter =>
                original is not null && parameter.Member?.Model is { CanGet: true } member && member.GetValue(original) is var value && (value is null || parameter.Type.IsInstanceOfType(value))
                    ? value
                    : parameter.DefaultValue)];
            contract.Constructor?.Invoke(made, arguments);
        }
        catch (TargetInvocationException)
        {
            // The initializers have run before a constructor refuses its arguments.
            _needsArguments |= original is null;
        }

        return made;
    }
}
