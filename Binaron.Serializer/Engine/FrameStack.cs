using System.Globalization;
using System.Text;

namespace Binaron.Serializer.Engine;

/// <summary>The rest of a codec's work. It returns false if it stopped again.</summary>
internal delegate bool Continuation<TWire>(ref TWire wire)
    where TWire : allows ref struct;

/// <summary>One step of an error path. The default adds nothing.</summary>
internal readonly struct PathStep(string? name, long position)
{
    private const int LongestName = 100;

    public static PathStep Member(string? name) => new(name, 0);

    public static PathStep Element(long index) => new(null, index + 1);

    /// <summary>Steps that System.Text.Json has spelled, inside a value that was handed to it.</summary>
    public static PathStep Spelled(string steps) => new(steps, -1);

    public void AppendTo(StringBuilder path)
    {
        if (position < 0)
        {
            path.Append(Faults.Quote(name)[1..^1]);
        }
        else if (position > 0)
        {
            path.Append(CultureInfo.InvariantCulture, $"[{position - 1}]");
        }
        else if (name is { Length: > 0 and <= LongestName } && name.All(c => char.IsLetterOrDigit(c) || c is '_' or '$' or '-'))
        {
            path.Append('.').Append(name);
        }
        else if (name is not null)
        {
            path.Append('[').Append(Faults.Quote(name)).Append(']');
        }
    }
}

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

    public string Path()
    {
        Settle();
        var path = new StringBuilder("$");
        foreach (Frame frame in _frames)
        {
            frame.Step.AppendTo(path);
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
