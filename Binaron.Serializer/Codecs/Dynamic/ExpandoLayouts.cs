using System.Dynamic;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>
/// Finds the layout for an <see cref="ExpandoObject"/>. Objects with the same names should share one, because C#'s
/// <c>dynamic</c> binds anew for each. Only a layout that recurs is kept alive, so names that are ids leave nothing behind.
/// Both tables have a fixed size, and a collision or a race costs only making a layout again.
/// </summary>
internal static class ExpandoLayouts
{
    private const int LongestKeptNames = 4096;

    /// <summary>Layouts that have recurred, by a hash that is quick to take.</summary>
    private static readonly Kept?[] Recurring = new Kept[512];

    /// <summary>Layouts that something else still uses, by the hash of their whole names. Each may be in either of two places.</summary>
    private static readonly WeakReference<object>?[] Living = new WeakReference<object>[2048];

    /// <summary>Null if there are no members or a name is repeated, or if the runtime does not allow it.</summary>
    public static ExpandoObject? TryCreate(ReadOnlySpan<KeyValuePair<string, object?>> members) =>
        ExpandoInternals.AreUsable && Find(members) is { } layout ? ExpandoInternals.Create(layout, members) : null;

    /// <summary>Makes room in an object that exists, so that setting these members adds no names.</summary>
    public static void Prepare(ExpandoObject expando, ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        if (!ExpandoInternals.AreUsable)
        {
            return;
        }

        string[] present = ExpandoInternals.NamesOf(ExpandoInternals.LayoutOf(expando));
        object? layout = present.Length == 0 ? Find(members) : null;
        if (layout is null && present.Union(NamesOf(members)).ToArray() is var names && names.Length > present.Length)
        {
            layout = FindLiving(names, out _);
        }

        if (layout is not null)
        {
            ExpandoInternals.Widen(expando, layout);
        }
    }

    private static object? Find(ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        ref Kept? kept = ref Storage.Of(Recurring)[QuickSlot(members)];
        if (kept is not { } known || known.Names.Length != members.Length)
        {
            return FindOther(members, ref kept);
        }

        for (int i = 0; i < members.Length; i++)
        {
            if (members[i].Key != known.Names[i])
            {
                return FindOther(members, ref kept);
            }
        }

        return known.Layout;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static object? FindOther(ReadOnlySpan<KeyValuePair<string, object?>> members, ref Kept? kept)
    {
        if (members.IsEmpty)
        {
            return null;
        }

        string[] names = NamesOf(members);
        object? layout = FindLiving(names, out bool hasRecurred);
        if (hasRecurred && names.Sum(static name => (long)name.Length) <= LongestKeptNames)
        {
            kept = new Kept(names, layout!);
        }

        return layout;
    }

    /// <summary>Makes the layout if there is none. Null if a name is repeated.</summary>
    private static object? FindLiving(string[] names, out bool hasRecurred)
    {
        int hash = 0;
        foreach (string name in names)
        {
            hash = HashCode.Combine(hash, name);
        }

        int first = hash & (Living.Length - 1);
        int free = first;
        foreach (int slot in (ReadOnlySpan<int>)[first ^ 1, first])
        {
            if (Living[slot] is not { } weak || !weak.TryGetTarget(out object? living))
            {
                free = slot;
            }
            else if (ExpandoInternals.NamesOf(living).AsSpan().SequenceEqual(names))
            {
                hasRecurred = true;
                return living;
            }
        }

        hasRecurred = false;
        if (names.Length > 1 && new HashSet<string>(names).Count < names.Length)
        {
            return null;
        }

        object layout = ExpandoInternals.NewLayout(names, hash);
        (Living[free] ??= new(layout)).SetTarget(layout);
        return layout;
    }

    private static string[] NamesOf(ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        string[] names = new string[members.Length];
        for (int i = 0; i < names.Length; i++)
        {
            names[i] = Maps<string, object?>.Checked(members[i].Key);
        }

        return names;
    }

    private static int QuickSlot(ReadOnlySpan<KeyValuePair<string, object?>> members)
    {
        uint hash = 0;
        foreach (KeyValuePair<string, object?> member in members)
        {
            hash = (hash + (member.Key is [var first, ..] name ? first + ((uint)name[^1] << 8) + ((uint)name.Length << 16) : 0)) * 0x9E3779B1;
        }

        return (int)(hash >> 23);
    }

    private sealed record Kept(string[] Names, object Layout);
}
