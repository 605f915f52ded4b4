using System.Diagnostics.CodeAnalysis;
using System.Dynamic;
using System.Numerics;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Dynamic;
using Binaron.Serializer.Codecs.FSharp;
using Binaron.Serializer.Codecs.JsonNet;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Codecs.Unions;
using Binaron.Serializer.Codecs.Values;
using Binaron.Serializer.Json;

namespace Binaron.Serializer.Generated;

/// <summary>
/// Makes the native compiler produce the instantiations that <see cref="Binding.Create"/> will ask for. None of these
/// ever runs: generated code names them in strings, which reach private types too. So their names and type
/// parameters must stay as they are, whatever becomes of the bindings.
/// </summary>
[ExcludeFromCodeCoverage]
internal abstract class Instantiations
{
    private Instantiations(params Binding[] bindings) => GC.KeepAlive(bindings);

    internal sealed class Any<T>() : Instantiations(new Refusal<T>(), new BridgeBinding<T>(), new MetadataGuard<T>(), new DerivedSurrogateBinding<T>());

    internal sealed class Scalar<T>() : Instantiations(new QuotedNumberBinding<T>(), new StrictScalarBinding<T>());

    internal sealed class Enum<T>() : Instantiations(new ScalarBinding<T>(), new EnumTextBinding<T>())
        where T : struct;

    internal sealed class Floating<T>() : Instantiations(new FloatingBinding<T>())
        where T : struct, IFloatingPointIeee754<T>;

    internal sealed class Nullable<T>() : Instantiations(new NullableBinding<T>())
        where T : struct;

    internal sealed class Object<T>() : Instantiations(new ObjectBinding<T>());

    internal sealed class Dynamic<T>() : Instantiations(new DynamicObjectBinding<T>())
        where T : DynamicObject;

    internal sealed class Sequence<TCollection, T>() : Instantiations(new SequenceBinding<TCollection, T>());

    internal sealed class AsyncSequence<TCollection, T>() : Instantiations(new AsyncSequenceBinding<TCollection, T>());

    internal sealed class Grid<TArray, T>() : Instantiations(new GridBinding<TArray, T>());

    internal sealed class PriorityQueue<TElement, TPriority>() : Instantiations(new PriorityQueueBinding<TElement, TPriority>());

    internal sealed class Map<TMap, TKey, TValue>() : Instantiations(new MapBinding<TMap, TKey, TValue>())
        where TKey : notnull;

    internal sealed class Pairs<TCollection, TKey, TValue>() : Instantiations(new PairsBinding<TCollection, TKey, TValue>())
        where TKey : notnull;

    internal sealed class Lookup<TLookup, TKey, TElement>() : Instantiations(new LookupBinding<TLookup, TKey, TElement>())
        where TKey : notnull;

    internal sealed class Union<T>() : Instantiations(new CaseUnionBinding<T>());

    internal sealed class FSharpUnion<T>() : Instantiations(new UnionBinding<T>());

    internal sealed class FSharpOption<TOption, T>() : Instantiations(new OptionBinding<TOption, T>());

    internal sealed class FSharpList<TList, T>() : Instantiations(new FSharpListBinding<TList, T>());

    internal sealed class FSharpSet<TSet, T>() : Instantiations(new FSharpSetBinding<TSet, T>());

    internal sealed class FSharpMap<TMap, TKey, TValue>() : Instantiations(new FSharpMapBinding<TMap, TKey, TValue>())
        where TKey : notnull;
}
