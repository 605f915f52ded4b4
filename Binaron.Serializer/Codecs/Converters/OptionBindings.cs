using System.Diagnostics.CodeAnalysis;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Honours or refuses the parts of the JSON options that are code, or newer than this library.</summary>
internal static class OptionBindings
{
    /// <summary>A refusal of every type, if the options have a setting that cannot be followed.</summary>
    public static Binding? TryRefuse(Type type, JsonSerializerOptions options)
    {
        bool hasOwnHandler = options.ReferenceHandler is { } handler && handler != ReferenceHandler.Preserve && handler != ReferenceHandler.IgnoreCycles;
        string? setting = hasOwnHandler ? "a ReferenceHandler of their own" : NewerJsonSettings.FindUnknown(options);
        return setting is null ? null : Refusal.Saying(
            type, $"The {Faults.Name(type)} cannot be serialized: the JsonOptions have {setting}, which only System.Text.Json can follow. Leave it out, or set RuleSet.SystemTextJson.");
    }

    /// <summary>Leaves a union or a polymorphic type to System.Text.Json if a classifier tells its cases apart; otherwise null.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Reflection is used only where System.Text.Json has it switched on.")]
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
    public static Binding? TryHandOver(Type type, Annotations annotations, JsonSerializerOptions? options)
    {
        bool hasCases = annotations.IsUnion || annotations.HasDerivedTypes || annotations.ClosedTo is not null;
        if (!annotations.HasClassifier && !(hasCases && NewerJsonSettings.IsSet(options, "TypeClassifiers")))
        {
            return null;
        }

        try
        {
            JsonTypeInfo info = (options ?? JsonSerializerOptions.Default).GetTypeInfo(type);
            return annotations.HasClassifier || NewerJsonContracts.IsClassified(info) ? BridgeBinding.Of(info) : null;
        }
        catch (Exception error) when (error is InvalidOperationException or NotSupportedException)
        {
            return Refusal.Of(type, $"only System.Text.Json can run its classifier, and refuses it ({error.Message.TrimEnd('.')})");
        }
    }

    /// <summary>What the user's resolver makes of a type, or null if it travels as usual. An object's contract takes the other changes.</summary>
    public static Binding? TryBind(Type type, JsonSerializerOptions options, Binding usual)
    {
        if (ResolverChanges.Of(type, options) is not { } changes)
        {
            return null;
        }

        if (changes.Converter is { } converter)
        {
            return ConverterBindings.Bind(type, converter, options);
        }

        return usual is not ObjectBinding && changes.FaultOfValue is { } fault ? Refusal.Of(type, fault) : null;
    }
}
