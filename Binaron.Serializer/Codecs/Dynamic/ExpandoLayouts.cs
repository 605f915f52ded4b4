using System.Dynamic;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>
/// Fills an <see cref="ExpandoObject"/> in linear time when one with the same names has been filled before: it gives the
/// new object, which no other thread has seen, the other's layout in one step, and sets the members by index.
/// The methods for that are internal to the runtime, so they are tried out once, and not used unless they behave.
/// Invariant: a layout has exactly the members' names, each once and in their order, so every index gets a value.
/// </summary>
internal static class ExpandoLayouts
{
    private const string Class = "System.Dynamic.ExpandoClass, System.Linq.Expressions";
    private const string Data = "System.Dynamic.ExpandoObject+ExpandoData, System.Linq.Expressions";
    private const int LongestNames = 4096;

    /// <summary>By the hash of their names. A collision or a race costs only filling an object the slow way.</summary>
    private static readonly Layout?[] Recent = new Layout[512];
    private static readonly bool IsUsable = Behaves();

    /// <summary>Null if these names have no layout yet.</summary>
    public static ExpandoObject? TryCreate(ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        if (Recent[Slot(members)] is not { } layout || layout.Names.Length != members.Length)
        {
            return null;
        }

        for (int i = 0; i < members.Length; i++)
        {
            if (members[i].Key != layout.Names[i])
            {
                return null;
            }
        }

        return Create(layout.Class, members);
    }

    /// <summary>Keeps the layout of a new object that has just been given these members.</summary>
    public static void Remember(ExpandoObject expando, ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        string[] names = [.. ((IDictionary<string, object?>)expando).Keys];
        if (IsUsable && names.Length > 0 && names.Length == members.Length && names.Sum(static name => (long)name.Length) <= LongestNames)
        {
            Recent[Slot(members)] = new Layout(names, ClassOf(expando));
        }
    }

    private static ExpandoObject Create(object layout, ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        var expando = new ExpandoObject();
        object data = Promote(expando, ClassOf(expando), layout);
        for (int i = 0; i < members.Length; i++)
        {
            SetValue(data, i, members[i].Value);
        }

        CountOf(expando) = members.Length;
        return expando;
    }

    private static int Slot(ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        uint hash = 0;
        foreach (KeyValuePair<string, object?> member in members)
        {
            hash = (hash + (member.Key is [var first, ..] name ? first + ((uint)name[^1] << 8) + ((uint)name.Length << 16) : 0)) * 0x9E3779B1;
        }

        return (int)(hash >> 23);
    }

    private static bool Behaves()
    {
        KeyValuePair<string, object?>[] members = [new("a", "1"), new("b", null)];
        var model = new ExpandoObject();
        Array.ForEach(members, ((IDictionary<string, object?>)model).Add);
        try
        {
            IDictionary<string, object?> copy = Create(ClassOf(model), members);
            return copy.TryAdd("c", 3) && copy.Remove("c") && copy.Count == members.Length && copy.SequenceEqual(members);
        }
        catch (Exception missing) when (missing is MissingMemberException or TypeLoadException or NotSupportedException)
        {
            return false;
        }
    }

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Class")]
    [return: UnsafeAccessorType(Class)]
    private static extern object ClassOf(ExpandoObject expando);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "PromoteClassCore")]
    [return: UnsafeAccessorType(Data)]
    private static extern object Promote(ExpandoObject expando, [UnsafeAccessorType(Class)] object oldClass, [UnsafeAccessorType(Class)] object newClass);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "set_Item")]
    private static extern void SetValue([UnsafeAccessorType(Data)] object data, int index, object? value);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_count")]
    private static extern ref int CountOf(ExpandoObject expando);

    private sealed record Layout(string[] Names, object Class);
}
