using System.Text.Json;
using System.Text.Json.Nodes;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Dynamic;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>The bag in which an object keeps the members that its type does not know.</summary>
internal static class ExtensionData
{
    public static Type ValueType(MemberContract bag) =>
        bag.ForeignBag is { } foreign ? foreign.ValueType
        : bag.Model.Type == typeof(JsonObject) ? typeof(JsonNode)
        : typeof(IEnumerable<KeyValuePair<string, JsonElement>>).IsAssignableFrom(bag.Model.Type) ? typeof(JsonElement)
        : bag.KeepsIdentifiers ? typeof(KeptValue)
        : typeof(object);

    public static bool HasAny(MemberContract bag, object owner) => Entries(bag, owner).Any();

    /// <summary>A key that is also the name of a member or of the identifier, and so would not be read back into the bag; or null.</summary>
    public static string? FindClash(MemberContract bag, object owner, string[] names, string? identifierName) =>
        Entries(bag, owner).FirstOrDefault(entry =>
            entry.Key == identifierName || names.Contains(entry.Key) || bag.IgnoredNames.Contains(entry.Key, StringComparer.OrdinalIgnoreCase)).Key;

    public static bool Write<TWriter>(ref TWriter writer, Rules rules, MemberContract bag, object owner)
        where TWriter : struct, IWireWriter, allows ref struct =>
        Write(ref writer, rules.Encoder<TWriter>(ValueType(bag)), [.. Entries(bag, owner)], 0);

    /// <summary>Puts the entries into the owner's bag, which is created if it is null. False means that it cannot be, or is read-only.</summary>
    public static bool Add(MemberContract bag, object owner, List<KeyValuePair<string, object?>> entries)
    {
        if (bag.TakesNoEntries)
        {
            return true;
        }

        object? existing = bag.Model.GetValue(owner);
        if (existing is not null && bag.Model.Type.Name == typeof(IReadOnlyDictionary<,>).Name)
        {
            // What is declared as read-only may be shared, so it is replaced with a copy.
            (entries, existing) = ([.. Entries(bag, owner), .. entries], null);
        }

        object? target = existing ?? (bag.Model.CanSet || bag.Model.BackingField is not null ? Create(bag) : null);
        if (target is null or IDictionary<string, object?> { IsReadOnly: true } or IDictionary<string, JsonElement> { IsReadOnly: true }
            || bag.ForeignBag?.IsReadOnly(target) == true)
        {
            return false;
        }

        foreach ((string name, object? value) in entries)
        {
            switch (target)
            {
                case var _ when bag.ForeignBag is { } foreign:
                    foreign.Set(target, name, value);
                    break;
                case JsonObject nodes:
                    nodes[name] = (JsonNode?)value;
                    break;
                case IDictionary<string, JsonElement> elements:
                    elements[name] = (JsonElement)value!;
                    break;
                default:
                    ((IDictionary<string, object?>)target)[name] = value;
                    break;
            }
        }

        if (existing is null)
        {
            bag.Model.SetValue(owner, target);
        }

        return true;
    }

    public static string? FindRepeated(List<KeyValuePair<string, object?>> entries)
    {
        HashSet<string> names = [];
        return entries.Find(entry => !names.Add(entry.Key)).Key;
    }

    private static object? Create(MemberContract bag) =>
        bag.Model.Type == typeof(JsonObject) ? new JsonObject()
        : bag.Model.Type.IsAssignableFrom(typeof(Dictionary<string, object>)) ? new Dictionary<string, object?>()
        : bag.Model.Type.IsAssignableFrom(typeof(Dictionary<string, JsonElement>)) ? new Dictionary<string, JsonElement>()
        : bag.ForeignBag?.CreateFor(bag.Model.Type) ?? CustomKinds.Parameterless(bag.Model.Type)?.Invoke();

    private static IEnumerable<KeyValuePair<string, object?>> Entries(MemberContract bag, object owner) => (bag.HidesEntries ? null : bag.Model.GetValue(owner)) switch
    {
        { } entries when bag.ForeignBag is { } foreign => foreign.Entries(entries),
        JsonObject nodes => nodes.Select(static entry => KeyValuePair.Create(entry.Key, (object?)entry.Value)),
        IEnumerable<KeyValuePair<string, JsonElement>> elements => elements.Select(static entry => KeyValuePair.Create(entry.Key, (object?)entry.Value)),
        var other => (IEnumerable<KeyValuePair<string, object?>>?)other ?? [],
    };

    /// <summary>Each entry is two steps, its name and its value, either of which may stop.</summary>
    public static bool Write<TWriter>(ref TWriter writer, Encoder<TWriter> encoder, KeyValuePair<string, object?>[] entries, int step)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        for (; step < 2 * entries.Length; step++)
        {
            (string name, object? value) = entries[step / 2];
            if (!(step % 2 == 0 ? writer.WriteName(name) : encoder.WriteBoxed(ref writer, value) && !writer.Context.IsFull))
            {
                return writer.Context.Defer(PathStep.Member(name), (ref TWriter again) => Write(ref again, encoder, entries, step + 1));
            }
        }

        return true;
    }
}
