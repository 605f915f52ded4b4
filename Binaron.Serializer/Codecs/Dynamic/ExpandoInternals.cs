using System.Dynamic;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>
/// Gives an <see cref="ExpandoObject"/> its layout, the list of its names, in one step. Left to itself it makes a layout
/// for each name that is added, and notes each of them for good in a table that all objects share.
/// The members for this are internal to the runtime, so they are tried out once, and not used unless they behave.
/// Invariants: a layout's names are distinct and there is at least one; a new layout starts with the object's present
/// names; and every index that it adds gets a value, or the mark of having none.
/// </summary>
internal static class ExpandoInternals
{
    private const string Layout = "System.Dynamic.ExpandoClass, System.Linq.Expressions";
    private const string Data = "System.Dynamic.ExpandoObject+ExpandoData, System.Linq.Expressions";

    public static readonly bool AreUsable = Behave();

    /// <summary>A new object with these members, whose names are the layout's.</summary>
    public static ExpandoObject Create(object layout, ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        var expando = new ExpandoObject();
        object data = Promote(expando, LayoutOf(expando), layout);
        for (int i = 0; i < members.Length; i++)
        {
            SetValue(data, i, members[i].Value);
        }

        CountOf(expando) = members.Length;
        return expando;
    }

    /// <summary>Gives an object a longer layout. The added names count as removed members until they are set.</summary>
    public static void Widen(ExpandoObject expando, object layout)
    {
        object present = LayoutOf(expando);
        object data = Promote(expando, present, layout);
        for (int i = NamesOf(present).Length, end = NamesOf(layout).Length; i < end; i++)
        {
            SetValue(data, i, NoValue(null));
        }
    }

    [UnsafeAccessor(UnsafeAccessorKind.Constructor)]
    [return: UnsafeAccessorType(Layout)]
    public static extern object NewLayout(string[] names, int hashCode);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Class")]
    [return: UnsafeAccessorType(Layout)]
    public static extern object LayoutOf(ExpandoObject expando);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "get_Keys")]
    public static extern string[] NamesOf([UnsafeAccessorType(Layout)] object layout);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "PromoteClassCore")]
    [return: UnsafeAccessorType(Data)]
    private static extern object Promote(ExpandoObject expando, [UnsafeAccessorType(Layout)] object present, [UnsafeAccessorType(Layout)] object layout);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "set_Item")]
    private static extern void SetValue([UnsafeAccessorType(Data)] object data, int index, object? value);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_count")]
    private static extern ref int CountOf(ExpandoObject expando);

    [UnsafeAccessor(UnsafeAccessorKind.StaticField, Name = "Uninitialized")]
    private static extern ref object NoValue(ExpandoObject? owner);

    private static bool Behave()
    {
        KeyValuePair<string, object?>[] members = [new("a", "1"), new("b", null)];
        try
        {
            ExpandoObject expando = Create(NewLayout(["a", "b"], 0), members);
            Widen(expando, NewLayout(["a", "b", "c", "d"], 0));
            IDictionary<string, object?> copy = expando;
            return copy.TryAdd("c", 3) && copy.TryAdd("e", 5) && copy.Remove("c") && copy.Remove("e") && copy.Count == members.Length && copy.SequenceEqual(members);
        }
        catch (Exception missing) when (missing is MissingMemberException or TypeLoadException or NotSupportedException)
        {
            return false;
        }
    }
}
