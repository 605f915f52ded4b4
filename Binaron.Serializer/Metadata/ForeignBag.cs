using System.Diagnostics.CodeAnalysis;

namespace Binaron.Serializer.Metadata;

/// <summary>Extension data whose values have a type that only an adapter knows, such as Json.NET's <c>JToken</c>.</summary>
internal abstract class ForeignBag
{
    public abstract Type ValueType { get; }

    /// <summary>Null unless the type is a dictionary from string to a class that the adapter reads.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
    public static ForeignBag? Of(Type type, SerializerAdapter? adapter)
    {
        Type? values = type.GetInterfaces().Append(type)
            .FirstOrDefault(static own => own.Name == typeof(IDictionary<,>).Name && own.GenericTypeArguments[0] == typeof(string))?.GenericTypeArguments[1];
        if (!Trimming.CanEmit || values is not { IsClass: true } || values == typeof(object) || adapter?.FindConverter(new() { Type = values, IsJson = true, IsReading = true }) is null)
        {
            return null;
        }

        return (ForeignBag)Activator.CreateInstance(typeof(Typed<>).MakeGenericType(values))!;
    }

    /// <summary>A dictionary that a member of this type can hold, or null if it needs one of its own kind.</summary>
    public abstract object? CreateFor(Type type);

    public abstract bool IsReadOnly(object bag);

    public abstract void Set(object bag, string name, object? value);

    public abstract IEnumerable<KeyValuePair<string, object?>> Entries(object bag);

    private sealed class Typed<T> : ForeignBag
    {
        public override Type ValueType => typeof(T);

        public override object? CreateFor(Type type) => type.IsAssignableFrom(typeof(Dictionary<string, T>)) ? new Dictionary<string, T>() : null;

        public override bool IsReadOnly(object bag) => ((IDictionary<string, T>)bag).IsReadOnly;

        public override void Set(object bag, string name, object? value) => ((IDictionary<string, T>)bag)[name] = (T)value!;

        public override IEnumerable<KeyValuePair<string, object?>> Entries(object bag) =>
            ((IDictionary<string, T>)bag).Select(static entry => KeyValuePair.Create(entry.Key, (object?)entry.Value));
    }
}
