using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.AspNetCore.Mvc;

/// <summary>Tells which of an app's formatters binary can stand in for.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Requirements.Mvc)]
internal static class JsonFormatters
{
    /// <summary>Those whose options say all that they do. A derived class may choose what it is used for, but not read or write in its own way.</summary>
    public static IEnumerable<T> Followable<T>(IEnumerable<object> formatters)
        where T : class => formatters.OfType<T>().Where(formatter => !HasOwnWay(formatter, typeof(T)));

    private static bool HasOwnWay(object formatter, Type stock) =>
        formatter.GetType().GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .Where(method => method.IsVirtual && method.DeclaringType!.IsSubclassOf(stock))
            .Select(method => method.Name[(method.Name.LastIndexOf('.') + 1)..])
            .Any(name => name is "ReadAsync" or "ReadRequestBodyAsync" or "WriteAsync" or "WriteResponseHeaders" or "WriteResponseBodyAsync");
}
