namespace Binaron.Serializer.Engine;

/// <summary>Reads the elements of a root sequence, or the values of JSON Lines, one at a time.</summary>
internal abstract class ItemPump<T>
{
    public T Current { get; protected set; } = default!;

    /// <summary><see cref="Step.Stop"/> means that the source has to be waited for. A fault is thrown.</summary>
    public abstract Step MoveNext();
}

internal sealed class ItemPump<TReader, T>(Decoder<TReader, T> decoder, ReadContext context) : ItemPump<T>
    where TReader : struct, IWireReader, allows ref struct
{
    private readonly bool _readsLines = TReader.IsText && context.Options.JsonLines;
    private Container _root;
    private long _index;
    private Stage _stage;

    /// <summary>Whether <see cref="ItemPump{T}.Current"/> has been read and not yet handed out.</summary>
    private bool _hasItem;

    private enum Stage : byte
    {
        Unopened,
        BeforeMessage,
        BeforeRoot,
        InRoot,
        AfterRoot,
        Ended,
    }

    public override Step MoveNext()
    {
        TReader reader = default;
        Open(ref reader);
        while (ReadPump<TReader>.Drain(ref reader) && !_hasItem && _stage != Stage.Ended && !context.Source.IsWaiting)
        {
            Advance(ref reader);
        }

        reader.Pause();
        return _hasItem ? Step.Item : _stage == Stage.Ended ? Step.End : Step.Stop;
    }

    /// <summary>Adds items to a list until it has <paramref name="most"/>, which is <see cref="Step.Item"/>. Those before a fault stay in it.</summary>
    public Step MoveNext(List<T> items, int most)
    {
        TReader reader = default;
        Open(ref reader);
        while ((context.Fault is null && context.Frames.IsEmpty) || ReadPump<TReader>.Drain(ref reader))
        {
            if (_hasItem)
            {
                _hasItem = false;
                items.Add(Current);
            }

            if (items.Count >= most || _stage == Stage.Ended || context.Source.IsWaiting)
            {
                break;
            }

            Advance(ref reader);
        }

        reader.Pause();
        if (_stage == Stage.Ended)
        {
            return Step.End;
        }

        return items.Count >= most ? Step.Item : Step.Stop;
    }

    private void Open(ref TReader reader)
    {
        _hasItem = false;
        if (_stage == Stage.Unopened)
        {
            reader.Open(context, context.Source);
            _stage++;
        }
        else
        {
            reader.Resume(context, context.Source);
        }
    }

    /// <summary>Takes one step, or none if the reader stops, in which case it is simply taken again.</summary>
    private void Advance(ref TReader reader)
    {
        bool isStageDone = _stage switch
        {
            Stage.BeforeMessage => reader.BeginMessage(),
            Stage.BeforeRoot => _readsLines || BeginRoot(ref reader),
            Stage.InRoot => ReadItem(ref reader) == Step.End,
            _ => _readsLines || reader.EndMessage(),
        };
        _stage += isStageDone ? (byte)1 : (byte)0;
    }

    private bool BeginRoot(ref TReader reader) => reader.Peek() switch
    {
        TokenKind.Stop => false,
        TokenKind.Sequence => reader.Begin(out _root),
        var other => context.Fail(Problem.Mismatch(Faults.Mismatch("a sequence", Faults.Describe(other)) + (TReader.IsText ? " To read top-level values, set JsonLines." : ""))),
    };

    private Step ReadItem(ref TReader reader)
    {
        Step step = _readsLines ? reader.NextRoot() : reader.Next(ref _root);
        if (step != Step.Item)
        {
            return step;
        }

        if (_readsLines)
        {
            context.ForgetShared();
        }

        T item = default!;
        long index = _index++;
        _hasItem = (decoder.Fastest.Read(ref reader, ref item) && context.Settle()) || context.Defer<TReader>(PathStep.Element(index), Take);
        Current = item;
        return step;
    }

    private bool Take(ref TReader reader)
    {
        _hasItem = context.TryTake(out T? item) && context.Settle();
        Current = item!;
        return true;
    }
}
