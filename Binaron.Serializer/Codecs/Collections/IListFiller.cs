using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>The shortest way into a list that a constructor has made.</summary>
internal interface IListFiller<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>
    /// Reads a short sequence into an empty <see cref="List{T}"/>. <see cref="Step.Item"/> means that it is filled,
    /// <see cref="Step.End"/> that nothing was consumed, and <see cref="Step.Stop"/> what false means for a decoder.
    /// </summary>
    Step TryFill(ref TReader reader, object? list);
}
