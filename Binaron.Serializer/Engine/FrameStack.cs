using System.Text;

namespace Binaron.Serializer.Engine;

/// <summary>The rest of a codec's work. It returns false if it stopped again.</summary>
internal delegate bool Continuation<TWire>(ref TWire wire)
    where TWire : allows ref struct;

internal sealed record Frame(PathStep Step, Delegate Rest, object? Resource);

/// <summary>
/// The codecs that have stopped. They push themselves while unwinding, innermost first, and are resumed in
/// that order, so a resumption never descends from the root and a successful call does no bookkeeping.
/// </summary>
internal sealed class FrameStack
{
    /// <summary>Outermost first up to <see cref="_settled"/>; the frames of the current unwinding follow, innermost first.</summary>
    private readonly List<Frame> _frames = [];
    private int _settled;

    public bool IsEmpty => _frames.Count == 0;

    public void Push(Frame frame) => _frames.Add(frame);

    /// <summary>Removes the innermost frame.</summary>
    public Frame Pop()
    {
        Settle();
        Frame frame = _frames[--_settled];
        _frames.RemoveAt(_settled);
        return frame;
    }

    /// <summary>The path of the innermost value, or of the one that holds it.</summary>
    public string Path(bool ofOwner = false)
    {
        Settle();
        var path = new StringBuilder("$");
        int count = ofOwner ? _frames.FindLastIndex(static frame => !frame.Step.IsEmpty) : _frames.Count;
        for (int i = 0; i < count; i++)
        {
            _frames[i].Step.AppendTo(path);
        }

        return path.ToString();
    }

    /// <summary>Drops all frames and disposes of their resources, even if one of those throws.</summary>
    public void Abandon()
    {
        try
        {
            while (!IsEmpty)
            {
                (Pop().Resource as IDisposable)?.Dispose();
            }
        }
        finally
        {
            if (!IsEmpty)
            {
                Abandon();
            }
        }
    }

    public async ValueTask AbandonAsync()
    {
        while (!IsEmpty)
        {
            object? resource = Pop().Resource;
            if (resource is IAsyncDisposable asynchronous)
            {
                await asynchronous.DisposeAsync().ConfigureAwait(false);
            }
            else
            {
                (resource as IDisposable)?.Dispose();
            }
        }
    }

    private void Settle()
    {
        _frames.Reverse(_settled, _frames.Count - _settled);
        _settled = _frames.Count;
    }
}
