using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

internal static class TreeBindings
{
    public static Binding? TryBind(Type type) => type.IsValueType && type.IsAssignableTo(typeof(ITreeNode)) ? Binding.Create(typeof(TreeBinding<>), type) : null;

    /// <summary>
    /// Adds a step to a fault's path. Trees are offered through synchronous calls only, in which nothing but a fault
    /// stops a codec, so there is never any work to resume.
    /// </summary>
    public static bool Unwind<TWire>(CallContext context, PathStep step)
        where TWire : allows ref struct => context.Defer(step, static (ref TWire _) => false);
}

internal sealed class TreeBinding<TNode> : Binding
    where TNode : struct, ITreeNode<TNode>
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new TreeEncoder<TWriter, TNode>();

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new TreeDecoder<TReader, TNode>();
}
