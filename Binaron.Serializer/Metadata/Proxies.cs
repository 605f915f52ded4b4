namespace Binaron.Serializer.Metadata;

/// <summary>Recognises the subclasses that Entity Framework and Castle generate at run time.</summary>
internal static class Proxies
{
    /// <summary>The class that a proxy stands for, or the type itself. The proxy of an interface has no such class.</summary>
    public static Type EntityOf(Type runtimeType) =>
        runtimeType.Namespace is "Castle.Proxies" or "System.Data.Entity.DynamicProxies" && runtimeType.BaseType is { } entity && entity != typeof(object)
            ? entity
            : runtimeType;
}
