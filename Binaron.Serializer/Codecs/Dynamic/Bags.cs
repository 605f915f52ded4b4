using System.Dynamic;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>Builds the objects of untyped reads. An <see cref="ExpandoObject"/> searches all its names for each member that is used.</summary>
internal static class Bags
{
    /// <summary>The most members of an <see cref="ExpandoObject"/> where any bag will do.</summary>
    private const int Narrow = 256;

    /// <summary>The most members where nothing else will do.</summary>
    private const int Widest = 4096;

    public static CollectionKind<object?, KeyValuePair<string, object?>> Untyped =>
        Kind<object?>(static (members, _) => members.Length <= Narrow ? ToExpando(members, null) : Maps<string, object?>.Filled(new WideObject(), members)) with
        {
            MostFilled = Narrow,
        };

    public static CollectionKind<TBag, KeyValuePair<string, object?>> Kind<TBag>(Builder<TBag, KeyValuePair<string, object?>> build) =>
        new() { Build = build, Create = static _ => new ExpandoObject(), CanFill = static _ => true, Fill = Fill };

    public static ExpandoObject ToExpando(ReadOnlySpan<KeyValuePair<string, object?>> members, object? initial)
    {
        if (members.Length > Widest || ExpandoLayouts.TryCreate(members) is not { } expando)
        {
            expando = new ExpandoObject();
            Fill(expando, members, FillMode.Add);
        }

        return expando;
    }

    private static void Fill(object target, ReadOnlySpan<KeyValuePair<string, object?>> members, FillMode mode)
    {
        if (members.Length > Widest)
        {
            throw new UnfitItemsException($"An ExpandoObject of more than {Widest} members takes too long to fill. Read it as a Dictionary<string, object>.");
        }

        IDictionary<string, object?> expando = (ExpandoObject)target;
        if (mode == FillMode.Replace)
        {
            expando.Clear();
        }

        ExpandoLayouts.Prepare((ExpandoObject)target, members);
        foreach (KeyValuePair<string, object?> member in members)
        {
            expando[Maps<string, object?>.Checked(member.Key)] = member.Value;
        }
    }
}
