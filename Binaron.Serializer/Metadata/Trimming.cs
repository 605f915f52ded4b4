using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata;

/// <summary>What a trimmed or native program cannot do.</summary>
internal static class Trimming
{
    /// <summary>Why reflection over a model is safe in such a program.</summary>
    public const string ModelsAreKept = "Generated code keeps the members of a registered type, and a trimmed program refuses any other type.";

    public const string Emits = "Emitted code names members that trimming removes. Check Trimming.CanEmit first.";

    public const string NeverBinds = "Only a dynamic call site needs run-time code, and the library makes none.";

    /// <summary>
    /// Whether code can be emitted and every type has all its members and IL. Otherwise only the types that the source
    /// generator covers can travel. The trimmer and the native compiler replace a feature guard with false.
    /// </summary>
    [FeatureGuard(typeof(RequiresUnreferencedCodeAttribute))]
    [FeatureGuard(typeof(RequiresDynamicCodeAttribute))]
#pragma warning disable IL4000 // The analyzer cannot know of that replacement.
    public static bool CanEmit => RuntimeFeature.IsDynamicCodeSupported;
#pragma warning restore IL4000
}
