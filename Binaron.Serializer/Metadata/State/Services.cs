using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>A field of an interface, an abstract class or a delegate holds a service, which is not data, unless the type treats it as a value.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class Services
{
    public static bool Holds(ReadingPath path, FieldInfo field)
    {
        Type type = field.FieldType;
        bool isCode = (type.IsAbstract && !BackingFields.IsCollection(type)) || type.IsSubclassOf(typeof(Delegate));
        if (!isCode || IsOfTypeParameter(field))
        {
            return false;
        }

        int root = path.Type.RootOf(field);
        return typeof(IDisposable).IsAssignableFrom(type)
            || !(IsValue(type) || IsAskedForItsKind(path, root) || IsMadeFromData(path, root) || IsCurrentState(path, root));
    }

    /// <summary>Whether a field lists the subscribers of an event that is written by hand.</summary>
    public static bool HoldsSubscribers(FieldInfo field) =>
        BackingFields.IsCollection(field.FieldType) && ItemOf(field.FieldType) is { Name: var name } item
        && (name == "IObserver`1" || (item.IsSubclassOf(typeof(Delegate)) && (name.StartsWith("Action", StringComparison.Ordinal) || name.Contains("Handler", StringComparison.Ordinal))));

    public static Type? ItemOf(Type collection) => collection.GetElementType() ?? collection.GenericTypeArguments.LastOrDefault();

    /// <summary>What is declared with a type parameter holds whatever the type is for.</summary>
    private static bool IsOfTypeParameter(FieldInfo field) =>
        field.DeclaringType is { IsGenericType: true } owner && ((FieldInfo)owner.GetGenericTypeDefinition().GetMemberWithSameMetadataDefinitionAs(field)).FieldType.IsGenericParameter;

    /// <summary>An abstract record, a base of value objects, or a type that lists its kinds for messages.</summary>
    private static bool IsValue(Type type) =>
        DerivedTypeList.IsDeclaredBy(type) || Array.Exists(type.GetInterfaces(), own => own.Name == "IEquatable`1" && own.GenericTypeArguments[0] == type);

    private static bool IsAskedForItsKind(ReadingPath path, int root) =>
        path.Written.Exists(member => BackingFields.Automatic(member.Model) is null && path.Type.Summarize(member.Model.Getter)?.Tested.Has(root) == true);

    /// <summary>Whether code that reading does not run wraps a caller's data in an object or a lambda, and keeps that.</summary>
    private static bool IsMadeFromData(ReadingPath path, int root)
    {
        return path.Type.Entries.Exists(entry => entry.Summary != path.Constructor && entry.Summary.WritesTo(root).Exists(write =>
            !write.Is(WriteKind.Change) && (write.Value.Has(Kind.Fresh) || write.Value.Has(Kind.Gathered) || write.Value.Data.Has(Roots.Code)) && HoldsData(entry.Routine, write.Value)));

        bool HoldsData(Routine routine, Value value)
        {
            int first = path.Type.FirstArgument + (routine.IsStatic ? 0 : 1);
            string[] given = [.. routine.Parameters.Where((_, index) => value.Data.Has(first + index))];
            return given.Length > 0 && !Array.Exists(given, IsNameOfService);
        }
    }

    /// <summary>A listing has only the names of the parameters' types.</summary>
    private static bool IsNameOfService(string type) =>
        type is ['I', >= 'A' and <= 'Z', ..] or nameof(TimeProvider) || type.StartsWith("Func`", StringComparison.Ordinal) || type.StartsWith("Action", StringComparison.Ordinal);

    /// <summary>Whether the type itself moves the field on from one object to another. A service is handed in, or is made once.</summary>
    private static bool IsCurrentState(ReadingPath path, int root)
    {
        TypeFlow type = path.Type;
        return type[root] is { IsInitOnly: false, FieldType.IsAbstract: true } && path.Constructor.StoredIn(root).Any(static origin => !origin.IsNull)
            && !type.Entries.Exists(entry => entry.Summary.StoredIn(root).Any(origin => origin.Root >= type.FirstArgument))
            && type.Entries.Exists(entry => !entry.Routine.IsConstructor && entry.Summary.StoredIn(root).Any(origin => !origin.IsNull && origin.Root != root));
    }
}
