using System.Dynamic;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>
/// Binds <see cref="object"/> and the types whose members are data. The only instantiation that a source generator
/// has to predict is <c>DynamicObjectBinding&lt;T&gt;</c>, for a <see cref="DynamicObject"/> that is not a dictionary.
/// </summary>
internal static class DynamicBindings
{
    public static Binding? TryBind(Type type)
    {
        // Spelled out, so that whatever an untyped read gives can be written under Native AOT without being registered.
        Binding? binding = type == typeof(object) ? new UntypedBinding()
            : type == typeof(object[]) ? new SequenceBinding<object?[], object?>()
            : type == typeof(byte[]) ? new SequenceBinding<byte[], byte>()
            : type == typeof(List<object>) ? new SequenceBinding<List<object?>, object?>()
            : type == typeof(Dictionary<string, object>) ? new MapBinding<Dictionary<string, object?>, string, object?>()
            : type == typeof(Dictionary<object, object>) ? new MapBinding<Dictionary<object, object?>, object, object?>()
            : type == typeof(KeptValue) ? new KeptValue()
            : null;
        for (Type? level = type; level is not null && binding is null; level = level.BaseType)
        {
            if (level.Namespace == "System.Dynamic")
            {
                return BindDynamic(type);
            }
        }

        return binding;
    }

    /// <summary>Apart, so that a model without these types does not load their assembly.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Binding? BindDynamic(Type type) =>
        type == typeof(ExpandoObject) ? new ExpandoBinding()
        : type == typeof(WideObject) ? new WideObjectBinding()
        : type.IsAssignableTo(typeof(DynamicObject)) && !type.IsAssignableTo(typeof(IDictionary<string, object>)) ? Binding.Create(typeof(DynamicObjectBinding<>), type)
        : null;

    private sealed class UntypedBinding : Binding
    {
        public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new UntypedEncoder<TWriter>(rules);

        public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new UntypedDecoder<TReader>(rules);
    }

    private sealed class ExpandoBinding : MapBinding<ExpandoObject, string, object?>
    {
        protected override CollectionKind<ExpandoObject, KeyValuePair<string, object?>> CreateKind(Rules rules) => Bags.Kind(Bags.ToExpando);
    }
}
