using System.Diagnostics.CodeAnalysis;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.FSharp;

/// <summary>Binds F#'s unions, options and collections, which it knows by name and attribute. A record is an object like any other.</summary>
internal static class FSharpBindings
{
    private const string Core = "Microsoft.FSharp.Core";
    private const string Collections = "Microsoft.FSharp.Collections";

    public static Binding? TryBind(Type type) => (type.Namespace, type.Name) switch
    {
        _ when type.IsArray || type.IsInterface => null,
        ("System.Collections.Generic", _) => null,
        (Core, "FSharpOption`1" or "FSharpValueOption`1") when !HasNullCase(type.GenericTypeArguments[0]) => Bind(typeof(OptionBinding<,>), type),
        (Core, "FSharpFunc`2") => Refusal.Of(type, "it is code, not data"),
        (Collections, "FSharpList`1") => Bind(typeof(FSharpListBinding<,>), type),
        (Collections, "FSharpSet`1") => Bind(typeof(FSharpSetBinding<,>), type),
        (Collections, "FSharpMap`2") => Bind(typeof(FSharpMapBinding<,,>), type),
        _ when FSharpShapes.UnionOf(type) is not null => Binding.Create(typeof(UnionBinding<>), type),
        _ => type.BaseType is { Namespace: Core, Name: "FSharpFunc`2" or "FSharpFunc`3" or "FSharpFunc`4" or "FSharpFunc`5" or "FSharpFunc`6" }
            ? Refusal.Of(type, "it is code, not data")
            : null,
    };

    private static Binding Bind([DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.PublicParameterlessConstructor)] Type definition, Type type) =>
        Binding.Create(definition, [type, .. type.GenericTypeArguments]);

    /// <summary>Whether null is an ordinary value of a type. An option of it travels as a union, which tells <c>Some None</c> from <c>None</c>.</summary>
    private static bool HasNullCase(Type type) =>
        (type.Namespace, type.Name) is (Core, "FSharpOption`1" or "FSharpValueOption`1" or "Unit") or ("System", "Nullable`1");
}
