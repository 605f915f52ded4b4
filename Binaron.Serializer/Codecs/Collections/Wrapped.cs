using System.Collections;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>What the framework's collections show to their subclasses only. Protected members are as stable as public ones.</summary>
internal static class Wrapped
{
    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_EqualityComparer")]
    public static extern IEqualityComparer? ComparerOf(Hashtable table);
}

/// <inheritdoc cref="Wrapped"/>
internal static class Wrapped<T>
{
    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Items")]
    public static extern IList<T> ListOf(ReadOnlyCollection<T> wrapper);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Set")]
    public static extern ISet<T> SetOf(ReadOnlySet<T> wrapper);
}

/// <inheritdoc cref="Wrapped"/>
internal static class Wrapped<TKey, TValue>
    where TKey : notnull
{
    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Dictionary")]
    public static extern IDictionary<TKey, TValue> MapOf(ReadOnlyDictionary<TKey, TValue> wrapper);
}
