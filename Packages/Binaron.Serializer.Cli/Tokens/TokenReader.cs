using System.Runtime.InteropServices;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>Turns any format into tokens. The input is synchronous, so the walk stops only at a fault, or to hand over the tokens that it has gathered.</summary>
internal sealed class TokenReader<TReader> : ValueWalker<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int BlockLength = 16 * 1024;
    private const int MostGathered = 128;
    private const int MostGatheredBytes = 4096;

    private readonly ReadContext _context;
    private readonly long _origin;
    private readonly List<Token> _gathered = [];

    /// <summary>The open containers, innermost first.</summary>
    private Level? _level;

    /// <summary>Where the next token starts.</summary>
    private long _start;
    private long _roots;
    private int _lastId;
    private BinaronException? _failure;

    private TokenReader(ReadContext context, long origin) => (_context, _origin, WalksKeys) = (context, origin, true);

    /// <summary>Reads one binary message, or every top-level value of JSON. Offsets count from the start of the stream.</summary>
    public static IEnumerable<Token> Read(Stream input, BinaronSerializer options)
    {
        ReadContext context = ContextPool.Reading();
        context.Begin(options);
        try
        {
            var tokens = new TokenReader<TReader>(context, input.Position);
            context.OpenSource(input, isAsync: false, default);
            for (bool goesOn = tokens.Begin(); goesOn;)
            {
                goesOn = tokens.Gather();
                foreach (Token token in tokens._gathered)
                {
                    yield return token;
                }
            }

            if (tokens._failure is { } failure)
            {
                throw failure;
            }
        }
        finally
        {
            context.End();
        }
    }

    protected override string? NameOfKey() => _level!.Key is { Mark: Mark.Scalar, Kind: not ScalarKind.None } key ? ScalarText.ToText(key.Value) : null;

    protected override bool OnScalar(ref TReader reader, string? name, scoped in Scalar scalar, long offset)
    {
        AddValue(ref reader, name, Mark.Scalar).Value = scalar;
        return true;
    }

    protected override bool OnReference(ref TReader reader, string? name, int id, long offset)
    {
        if (id <= 0 || id > _lastId)
        {
            return _context.Fail("A reference names an object that does not come before it.", offset);
        }

        AddValue(ref reader, name, Mark.Reference).Id = id;
        return true;
    }

    protected override bool OnBegin(ref TReader reader, string? name, in Container container, object? identifier)
    {
        Token token = AddValue(ref reader, name, container.Kind switch { TokenKind.Object => Mark.Object, TokenKind.Map => Mark.Map, _ => Mark.Sequence });
        token.Header = new()
        {
            Count = container.Count,
            Identifier = identifier,
            Comparer = container.Traits.HasFlag(Traits.HasComparer) ? TReader.ComparerOf(_context) : null,
            IsPacked = container.Traits.HasFlag(Traits.IsPacked),
        };
        (token.Kind, token.Id) = (container.Block, container.Id);
        _lastId = Math.Max(_lastId, token.Id);
        _level = new(token, _level);
        return true;
    }

    protected override Step OnBlock(ref TReader reader, scoped ref Container container)
    {
        long first = container.Index;
        int width = container.Block.Width();
        byte[] bytes = new byte[Math.Min(container.Count - first, BlockLength / width) * width];
        _ = width switch
        {
            1 => reader.ReadBlock(ref container, bytes.AsSpan()),
            2 => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, ushort>(bytes.AsSpan())),
            4 => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, uint>(bytes.AsSpan())),
            8 => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, ulong>(bytes.AsSpan())),
            _ => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, UInt128>(bytes.AsSpan())),
        };

        // The elements before a fault are handed on too.
        if (container.Index > first)
        {
            Array.Resize(ref bytes, (int)(container.Index - first) * width);
            Token token = Add(ref reader, Mark.Block);
            (token.Kind, token.Index, token.Elements) = (container.Block, first, bytes);
        }

        return container.Index > first && _context.Fault is null ? Step.Item : Step.Stop;
    }

    protected override bool OnEnd(ref TReader reader, in Container container)
    {
        Add(ref reader, Mark.End).Index = container.Index;
        _level = _level!.Outer;
        return true;
    }

    private bool Begin()
    {
        TReader reader = default;
        reader.Open(_context, _context.Source);
        reader.BeginMessage();
        return Leave(ref reader);
    }

    /// <summary>Replaces the gathered tokens with the next ones. False means that none will follow those.</summary>
    private bool Gather()
    {
        TReader reader = default;
        reader.Resume(_context, _context.Source);
        _gathered.Clear();
        ShouldPause = false;
        bool hasValue = !_context.Frames.IsEmpty || BeginRoot(ref reader);
        while (!ShouldPause && _context.Fault is null && !_context.Frames.IsEmpty)
        {
            ((Continuation<TReader>)_context.Frames.Pop().Rest)(ref reader);
        }

        return Leave(ref reader) && hasValue;
    }

    private bool BeginRoot(ref TReader reader)
    {
        _lastId = 0;
        _context.ForgetShared();
        if (!(TReader.IsText ? reader.NextRoot() == Step.Item : _roots == 0))
        {
            _ = TReader.IsText ? _roots > 0 || _context.Fail(Faults.Empty) : reader.EndMessage();
            return false;
        }

        (_start, _roots) = (_origin + reader.Offset, _roots + 1);
        Walk(ref reader, null);
        return true;
    }

    /// <summary>Pauses the reader, or notes its fault and returns false.</summary>
    private bool Leave(ref TReader reader)
    {
        if (_context.Fault is not { } fault)
        {
            reader.Pause();
            return true;
        }

        // A token in a frame that was cut short looks malformed.
        Problem problem = Wording.Of(fault.Problem, _context.Options, followsMessage: _origin > 0);
        bool isCut = TReader.IsPositional && _context.Source.HasEnded && problem.Kind != BinaronErrorKind.Truncated;
        problem = isCut ? Problem.Truncated($"{Faults.Truncated} {problem}") : problem;
        long offset = fault.Offset ?? reader.Offset;
        _failure = Faults.ToException(new(problem, null, fault.Cause), _context.Frames.Path(), _origin + offset, reader.Locate(offset));
        return false;
    }

    /// <summary>A map's keys and values come in turn, and each pair has one index.</summary>
    private Token AddValue(ref TReader reader, string? name, Mark mark)
    {
        Token token = Add(ref reader, mark);
        token.Name = name;
        if (_level is not null)
        {
            token.IsKey = _level is { Token.Mark: Mark.Map, Key: null };
            token.Index = _level.Key?.Index ?? _level.Count++;
            _level.Key = token.IsKey ? token : null;
        }

        return token;
    }

    private Token Add(ref TReader reader, Mark mark)
    {
        var token = new Token { Mark = mark, Parent = _level?.Token, Start = _start, End = _origin + reader.Offset };
        _gathered.Add(token);
        _start = token.End;
        ShouldPause = _gathered.Count >= MostGathered || token.End - _gathered[0].Start >= MostGatheredBytes;
        return token;
    }

    private sealed class Level(Token token, Level? outer)
    {
        public Token Token => token;

        public Level? Outer => outer;

        public long Count { get; set; }

        /// <summary>The map key whose value comes next.</summary>
        public Token? Key { get; set; }
    }
}
