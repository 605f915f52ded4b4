using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Trees;

namespace Binaron.Serializer.Codecs.Trees;

internal static class TreeBindings
{
    /// <summary>The node makes its own binding, so that Native AOT needs no registration for it.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2067", Justification = "No constructor of a struct is needed.")]
    public static Binding? TryBind(Type type)
    {
        if (!type.IsAssignableTo(typeof(ITreeNode)))
        {
            return null;
        }

        return type.IsValueType ? ((ITreeNode)RuntimeHelpers.GetUninitializedObject(type)).Bind() : Refusal.Of(type, "only a struct can be an ITreeNode");
    }
}

internal sealed class TreeBinding<TNode> : Binding
    where TNode : ITreeNode<TNode>
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new TreeEncoder<TWriter>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new TreeDecoder<TReader>();

    private sealed class TreeEncoder<TWriter>(Rules rules) : Encoder<TWriter, TNode>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, TNode value) => TreeItems<TNode>.Write(ref writer, value, rules);
    }

    private sealed class TreeDecoder<TReader> : Decoder<TReader, TNode>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Read(ref TReader reader, ref TNode value)
        {
            var builder = TreeBuilder<TReader, TNode>.Rent();
            return builder.Walk(ref reader, null) ? builder.Finish(out value) : FinishLater(reader.Context, builder);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static bool FinishLater(ReadContext context, TreeBuilder<TReader, TNode> builder) =>
            context.Defer(default, (ref TReader _, ref TNode value) => builder.Finish(out value));
    }
}
