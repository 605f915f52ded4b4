using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>Sees any value in JSON's data model: an identifier is a <see cref="TypeMember"/>, keys are names, bytes are one value, and there are no references.</summary>
internal abstract class DocumentWalker<TReader> : ValueWalker<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int BlockChunk = 4096;

    /// <summary>The raw array of bytes that is open, and its name.</summary>
    private (JsonScratch Scratch, string? Name)? _gathered;

    protected sealed override bool OnReference(ref TReader reader, string? name, int id, long offset) =>
        reader.Context.Fail(Problem.Mismatch("A reference cannot be part of a value that is read as JSON."), offset);

    protected sealed override bool OnBegin(ref TReader reader, string? name, in Container container, object? identifier)
    {
        if (!TReader.IsText && container.Block == ScalarKind.Byte && TakesBytesWhole(name))
        {
            _gathered = (JsonScratch.Rent(), name);
            return true;
        }

        return Open(ref reader, name, container.Kind != TokenKind.Sequence) && (identifier is null || AddIdentifier(ref reader, identifier));
    }

    protected sealed override Step OnBlock(ref TReader reader, scoped ref Container container)
    {
        if (_gathered is not var (scratch, _))
        {
            return Step.End;
        }

        PooledBuffer bytes = scratch.Buffer;
        int count = reader.ReadBlock(ref container, bytes.GetSpan((int)Math.Min(container.Count - container.Index, BlockChunk)));
        bytes.Advance(count);
        int limit = reader.Context.Options.MaxValueSize;
        return count > 0 && (bytes.Length <= limit / 4 * 3 || reader.Context.Fail(Faults.ValueTooLarge(limit))) ? Step.Item : Step.Stop;
    }

    protected sealed override bool OnEnd(ref TReader reader, in Container container)
    {
        if (TReader.IsText || _gathered is not var (scratch, name))
        {
            Close(container.Kind != TokenKind.Sequence);
            return true;
        }

        _gathered = null;
        bool isAdded = AddBytes(ref reader, name, scratch.Buffer.Written);
        scratch.Dispose();
        return isAdded;
    }

    /// <summary>Whether a raw array of bytes goes to <see cref="AddBytes"/>. Otherwise it is an array of numbers.</summary>
    protected virtual bool TakesBytesWhole(string? name) => true;

    protected virtual bool AddIdentifier(ref TReader reader, object identifier) => OnScalar(ref reader, TypeMember.Name, Scalar.FromObject(identifier), reader.Offset);

    protected abstract bool AddBytes(ref TReader reader, string? name, scoped ReadOnlySpan<byte> bytes);

    protected abstract bool Open(ref TReader reader, string? name, bool isObject);

    protected abstract void Close(bool isObject);
}
