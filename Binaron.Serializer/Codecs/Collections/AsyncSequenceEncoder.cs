using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Writes items as they are produced. Whenever the producer makes it wait, the pump flushes what is written and awaits it.</summary>
internal sealed class AsyncSequenceEncoder<TWriter, TCollection, T>(Rules rules, CollectionKind<TCollection, T> kind) : SequenceEncoder<TWriter, TCollection, T>(rules, kind)
    where TWriter : struct, IWireWriter, allows ref struct
{
    protected override bool WriteOpened(ref TWriter writer, TCollection value)
    {
        WriteContext context = writer.Context;
        if (!context.IsAsync)
        {
            return value is IEnumerable<T>
                ? base.WriteOpened(ref writer, value)
                : context.Refuse($"An IAsyncEnumerable<{Faults.Name(typeof(T))}> can only be written by an asynchronous call, such as SerializeAsync.");
        }

        Form form = BeginEnumerated(ref writer, -1);
        return form != Form.Failed && WriteProduced(ref writer, ((IAsyncEnumerable<T>)value!).GetAsyncEnumerator(context.CancellationToken), form, 0, null);
    }

    private bool WriteProduced(ref TWriter writer, IAsyncEnumerator<T> items, Form form, long index, Task<bool>? moved)
    {
        WriteContext context = writer.Context;
        PathStep at = default;
        bool hasEnded = false;
        try
        {
            while (moved is not null || !context.IsFull)
            {
                ValueTask<bool> moving = moved is null ? items.MoveNextAsync() : new(moved);
                if (!moving.IsCompleted)
                {
                    context.Pending = moved = moving.AsTask();
                    break;
                }

                moved = null;
                if (!moving.GetAwaiter().GetResult())
                {
                    hasEnded = true;
                    return End(ref writer, items.DisposeAsync(), form);
                }

                writer.BeginElement(form);
                index++;
                if (!Element.Write(ref writer, items.Current))
                {
                    at = PathStep.Element(index - 1);
                    break;
                }
            }

            return false;
        }
        finally
        {
            // Also when an exception passes: only the pump can await the disposal.
            if (!hasEnded)
            {
                Defer(context, items, form, index, moved, at);
            }
        }
    }

    private static bool End(ref TWriter writer, ValueTask disposal, Form form)
    {
        writer.EndSequence(form);
        if (disposal.IsCompleted)
        {
            disposal.GetAwaiter().GetResult();
            return true;
        }

        writer.Context.Pending = disposal.AsTask();
        return writer.Context.Defer(default, static (ref TWriter _) => true);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Defer(WriteContext context, IAsyncEnumerator<T> items, Form form, long index, Task<bool>? moved, PathStep at) =>
        context.Defer(at, (ref TWriter writer) => WriteProduced(ref writer, items, form, index, moved), items);
}
