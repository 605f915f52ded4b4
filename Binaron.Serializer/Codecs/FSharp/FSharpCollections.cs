using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.FSharp;

[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = Trimming.ModelsAreKept)]
internal sealed class FSharpListBinding<TList, T> : SequenceBinding<TList, T>
{
    protected override CollectionKind<TList, T> CreateKind(Rules rules)
    {
        var empty = (TList)typeof(TList).GetProperty("Empty")!.GetValue(null)!;
        Func<T, TList, TList> prepend = typeof(TList).GetMethod("Cons")!.CreateDelegate<Func<T, TList, TList>>();
        return new()
        {
            Build = (items, _) =>
            {
                TList list = empty;
                for (int i = items.Length - 1; i >= 0; i--)
                {
                    list = prepend(items[i], list);
                }

                return list;
            },
        };
    }
}

[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = Trimming.ModelsAreKept)]
internal sealed class FSharpSetBinding<TSet, T> : SequenceBinding<TSet, T>
{
    protected override CollectionKind<TSet, T> CreateKind(Rules rules)
    {
        var constructor = ConstructorInvoker.Create(typeof(TSet).GetConstructor([typeof(IEnumerable<T>)])!);
        return new() { Build = (items, _) => (TSet)constructor.Invoke((object)items.ToArray()) };
    }
}

[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = Trimming.ModelsAreKept)]
internal sealed class FSharpMapBinding<TMap, TKey, TValue> : MapBinding<TMap, TKey, TValue>
    where TKey : notnull
{
    protected override CollectionKind<TMap, KeyValuePair<TKey, TValue>> CreateKind(Rules rules)
    {
        var constructor = ConstructorInvoker.Create(typeof(TMap).GetConstructor([typeof(IEnumerable<Tuple<TKey, TValue>>)])!);
        return new() { Build = (entries, _) => (TMap)constructor.Invoke(entries.ToArray().Select(static entry => Tuple.Create(entry.Key, entry.Value))) };
    }
}
