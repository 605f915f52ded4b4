using System.Collections.Specialized;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Binds the old maps that implement no dictionary interface, and would otherwise pass for sequences.</summary>
internal static class SpecializedBindings
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Binding? TryBind(Type type) =>
        type == typeof(NameValueCollection) ? new NameValuesBinding()
        : type.IsAssignableTo(typeof(NameObjectCollectionBase)) || type.IsAssignableTo(typeof(StringDictionary))
            ? Refusal.Of(type, "it is a map that implements no dictionary interface (copy it to a Dictionary)")
        : null;

    private sealed class NameValuesBinding : MapBinding<NameValueCollection, string, string?[]?>
    {
        protected override CollectionKind<NameValueCollection, KeyValuePair<string, string?[]?>> CreateKind(Rules rules) => new()
        {
            Items = static names => names.AllKeys.Select((name, index) => KeyValuePair.Create(name!, (string?[]?)names.GetValues(index))),
            Build = static (entries, initial) =>
            {
                NameValueCollection names = initial is NameValueCollection model ? new(model) : [];
                Fill(names, entries, FillMode.Replace);
                return names;
            },
            KeepsComparer = true,
            CanFill = static target => target.GetType() == typeof(NameValueCollection),
            Fill = Fill,
        };

        private static void Fill(object target, ReadOnlySpan<KeyValuePair<string, string?[]?>> entries, FillMode mode)
        {
            var names = (NameValueCollection)target;
            if (mode == FillMode.Replace)
            {
                names.Clear();
            }

            foreach ((string name, string?[]? values) in entries)
            {
                Array.ForEach(values is [_, ..] ? values : [null], value => names.Add(name, value));
            }
        }
    }
}
