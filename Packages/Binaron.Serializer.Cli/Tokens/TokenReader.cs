using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>Turns any format into tokens. The input is synchronous, so a reader that stops has found a fault.</summary>
internal sealed class TokenReader<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int BlockLength = 16 * 1024;

    private readonly ReadContext _context;
    private readonly long _origin;
    private readonly Stack<Level> _open = [];

    /// <summary>The token being read, which is where a fault lies.</summary>
    private Token _token = new();
    private long _roots;
    private int _lastId;

    private TokenReader(ReadContext context, long origin) => (_context, _origin) = (context, origin);

    /// <summary>Reads one binary message, or every top-level value of JSON. Offsets count from the start of the stream.</summary>
    public static IEnumerable<Token> Read(Stream input, BinaronSerializer options)
    {
        ReadContext context = ContextPool.Reading();
        context.Begin(options);
        try
        {
            var tokens = new TokenReader<TReader>(context, input.Position);
            context.OpenSource(input, isAsync: false, default);
            tokens.Begin();
            while (tokens.Next() is { } token)
            {
                yield return token;
            }
        }
        finally
        {
            context.End();
        }
    }

    private void Begin()
    {
        TReader reader = default;
        reader.Open(_context, _context.Source);
        Check(ref reader, reader.BeginMessage());
        reader.Pause();
    }

    private Token? Next()
    {
        TReader reader = default;
        reader.Resume(_context, _context.Source);
        _open.TryPeek(out Level? level);
        if (level is null && !MoveToRoot(ref reader))
        {
            return null;
        }

        _token = new() { Parent = level?.Token, Start = _origin + reader.Offset };
        if (level is null || MoveInside(ref reader, level))
        {
            ReadValue(ref reader);
            level?.Key = _token.IsKey ? _token : null;
        }

        _token.End = _origin + reader.Offset;
        reader.Pause();
        return _token;
    }

    private bool MoveToRoot(ref TReader reader)
    {
        _token = new();
        _lastId = 0;
        _context.ForgetShared();
        Step step = TReader.IsText ? reader.NextRoot() : _roots == 0 ? Step.Item : reader.EndMessage() ? Step.End : Step.Stop;
        Check(ref reader, step == Step.Item || (step == Step.End && (_roots > 0 || _context.Fail(Faults.Empty))));
        _roots++;
        return step == Step.Item;
    }

    /// <summary>True means that a value follows. Otherwise the token is complete.</summary>
    private bool MoveInside(ref TReader reader, Level level)
    {
        ref Container container = ref level.Container;
        if (level.Key is { } key)
        {
            _token.Index = key.Index;
            _token.Name = key.Mark == Mark.Scalar && key.Kind != ScalarKind.None ? ScalarText.ToText(key.Value) : null;
            return true;
        }

        _token.Index = container.Index;
        if (container.Block != ScalarKind.None && container.Index < container.Count)
        {
            ReadBlock(ref reader, ref container);
            return false;
        }

        // Until the step succeeds, a fault lies in the container and not in an item.
        _token.Mark = Mark.End;
        Scalar name = default;
        Step step = container.Kind == TokenKind.Object ? reader.NextName(ref container, out name) : reader.Next(ref container);
        Check(ref reader, step != Step.Stop);
        if (step == Step.End)
        {
            _open.Pop();
            return false;
        }

        _token.Mark = Mark.Scalar;
        _token.Name = container.Kind == TokenKind.Object ? name.Text : null;
        _token.IsKey = container.Kind == TokenKind.Map;
        return true;
    }

    private void ReadValue(ref TReader reader)
    {
        TokenKind kind = reader.Peek();
        Check(ref reader, kind != TokenKind.Stop);
        if (kind is TokenKind.Null or TokenKind.Scalar)
        {
            Check(ref reader, reader.ReadScalar(out Scalar value));
            _token.Value = value;
        }
        else if (kind == TokenKind.Reference)
        {
            long offset = reader.Offset;
            Check(ref reader, reader.ReadReference(out int id) && ((id > 0 && id <= _lastId) || _context.Fail("A reference names an object that does not come before it.", offset)));
            (_token.Mark, _token.Id) = (Mark.Reference, id);
        }
        else
        {
            BeginContainer(ref reader, kind);
        }
    }

    private void BeginContainer(ref TReader reader, TokenKind kind)
    {
        // JSON's identifier is an ordinary member here, because looking for it could mean holding the whole object.
        object? identifier = null;
        if (kind == TokenKind.Object && !TReader.IsText)
        {
            Check(ref reader, reader.ReadIdentifier(Identifier.DefaultName, out Scalar scalar));
            identifier = scalar.Kind == ScalarKind.Number ? ScalarText.ToText(scalar) : ScalarText.Box(scalar);
        }

        var level = new Level(_token);
        Check(ref reader, reader.Begin(out level.Container));
        _token.Mark = kind switch { TokenKind.Object => Mark.Object, TokenKind.Map => Mark.Map, _ => Mark.Sequence };
        _token.Header = new()
        {
            Count = level.Container.Count,
            Identifier = identifier,
            Comparer = level.Container.Traits.HasFlag(Traits.HasComparer) ? TReader.ComparerOf(_context) : null,
            IsPacked = level.Container.Traits.HasFlag(Traits.IsPacked),
        };
        (_token.Kind, _token.Id) = (level.Container.Block, level.Container.Id);
        _lastId = Math.Max(_lastId, _token.Id);
        _open.Push(level);
    }

    private void ReadBlock(ref TReader reader, scoped ref Container container)
    {
        (_token.Mark, _token.Kind) = (Mark.Block, container.Block);
        int width = container.Block.Width();
        byte[] bytes = new byte[Math.Min(container.Count - container.Index, BlockLength / width) * width];
        _ = width switch
        {
            1 => reader.ReadBlock(ref container, bytes.AsSpan()),
            2 => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, ushort>(bytes.AsSpan())),
            4 => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, uint>(bytes.AsSpan())),
            8 => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, ulong>(bytes.AsSpan())),
            _ => reader.ReadBlock(ref container, MemoryMarshal.Cast<byte, UInt128>(bytes.AsSpan())),
        };

        // The elements before a fault are handed on, and the next call meets the fault again.
        int count = (int)(container.Index - _token.Index);
        Check(ref reader, count > 0);
        Array.Resize(ref bytes, count * width);
        _token.Elements = bytes;
    }

    private void Check(ref TReader reader, bool succeeded)
    {
        if (!succeeded)
        {
            Fault fault = _context.Fault!;
            long offset = fault.Offset ?? reader.Offset;

            // A token in a frame that was cut short looks malformed.
            bool isCut = TReader.IsPositional && _context.Source.HasEnded && fault.Problem.Kind != BinaronErrorKind.Truncated;
            throw Faults.ToException(isCut ? new(Problem.Truncated($"{Faults.Truncated} {fault.Message}"), null, null) : fault, _token.Path(), _origin + offset, reader.Locate(offset));
        }
    }

    private sealed class Level(Token token)
    {
        public Container Container;

        public Token Token { get; } = token;

        /// <summary>The map key whose value comes next.</summary>
        public Token? Key { get; set; }
    }
}
