using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>
/// Holds containers back until their end, so that a writer can be told their names, their count or the kind of
/// their elements. Memory is bounded: a container too large to hold is passed on as it is, and its items get their turn.
/// </summary>
internal abstract class Lookahead
{
    private const long MostHeld = 32 * 1024 * 1024;
    private const int TokenSize = 128;

    private Token? _first;
    private Token? _last;
    private long _held;

    public IEnumerable<Token> Apply(IEnumerable<Token> tokens)
    {
        foreach (Token token in tokens)
        {
            Add(token);
            while (_first is { } first && (first.Header is not { IsHeld: true } || _held > MostHeld))
            {
                (_first, first.Next) = (first.Next, null);
                _held -= Weight(first);
                first.Header?.IsHeld = false;
                yield return first;
            }
        }
    }

    /// <summary>The tokens directly inside a container that has ended.</summary>
    protected static IEnumerable<Token> Items(Token container)
    {
        for (Token item = container.Next!; item.Mark != Mark.End; item = (item.Header?.Last ?? item).Next!)
        {
            yield return item;
        }
    }

    /// <summary>Sees each token as it arrives, and says whether it is a container to be completed.</summary>
    protected abstract bool Admit(Token token);

    /// <summary>Called for a container whose end came while it was held.</summary>
    protected abstract void Complete(Token container);

    /// <summary>Turns the container that has just ended into a scalar.</summary>
    protected void Collapse(Token container, Scalar value)
    {
        for (Token? token = container; token is not null; token = token.Next)
        {
            _held -= Weight(token);
        }

        (container.Mark, container.Header, container.Next, _last) = (Mark.Scalar, null, null, container);
        container.Value = value;
        _held += Weight(container);
    }

    /// <summary>Makes a scalar the first item of the container that has just ended.</summary>
    protected static void MoveToFront(Token container, Token scalar)
    {
        Token before = container;
        foreach (Token item in Items(container).TakeWhile(item => item != scalar))
        {
            before = item.Header?.Last ?? item;
        }

        before.Next = scalar.Next;
        (scalar.Next, container.Next) = (container.Next, scalar);
    }

    private static long Weight(Token token) => TokenSize + (sizeof(char) * (token.End - token.Start + (token.Name?.Length ?? 0)));

    private void Add(Token token)
    {
        bool isHeld = Admit(token);
        token.Header?.IsHeld = isHeld;
        _held += Weight(token);
        _last = _first is null ? _first = token : _last!.Next = token;
        if (token.Mark == Mark.End)
        {
            Header header = token.Parent!.Header!;
            header.Last = token;
            if (header.IsHeld)
            {
                header.IsHeld = false;
                Complete(token.Parent);
            }
        }
    }
}
