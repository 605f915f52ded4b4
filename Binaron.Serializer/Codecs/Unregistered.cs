using System.Collections;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs;

/// <summary>Refuses, in a trimmed or native program, the types that the source generator has not covered.</summary>
internal static class Unregistered
{
    /// <summary>The framework's collections are not bound by their members, so trimming takes nothing from them.</summary>
    public static Binding? TryBind(Type type) =>
        !Trimming.CanEmit && !type.IsArray && Registrations.Find(type) is null
        && !(type.Namespace?.StartsWith("System.Collections", StringComparison.Ordinal) == true && type.IsAssignableTo(typeof(IEnumerable)))
            ? Refusal.Saying(type, Describe(Faults.Name(type)))
            : null;

    public static string Describe(string type) =>
        $"The type {type} has no generated code, which a trimmed or Native AOT program needs. Add [assembly: BinaronSerializable(typeof({type}))].";
}
