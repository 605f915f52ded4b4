using System.Runtime.InteropServices;
using System.Text;
using Binaron.Serializer.Buffers;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// Finds the brackets, colons and commas ahead of the reader, outside strings and comments. It checks nothing, since
/// the reader passes the same bytes later, and it goes on where it stopped when more of them arrive.
/// </summary>
internal class JsonLookahead
{
    private Inside _inside;

    private enum Inside
    {
        Nothing,
        String,
        LineComment,
        BlockComment,
    }

    /// <summary>The offset of the container that is being looked into, or -1.</summary>
    public long Origin { get; private set; } = -1;

    /// <summary>The brackets that are open.</summary>
    public int Depth { get; private set; }

    /// <summary>Bytes from <see cref="Origin"/> that have been passed.</summary>
    protected int Position { get; private set; }

    protected int Colons { get; private set; }

    /// <summary>The inside of the last string, from <see cref="Origin"/>.</summary>
    protected int StringStart { get; private set; }

    protected int StringEnd { get; private set; }

    public virtual void Reset() => Origin = -1;

    /// <summary>Whether <paramref name="bytes"/>, which start with a container at <paramref name="offset"/>, hold all of it.</summary>
    public bool FindEnd(ReadOnlySpan<byte> bytes, long offset)
    {
        Aim(offset);
        while (Position == 0 || Depth > 0)
        {
            if (Next(bytes) == 0)
            {
                return false;
            }
        }

        return true;
    }

    /// <summary>Whether they hold an object up to its third colon, or to a bracket that comes sooner.</summary>
    public bool FindHead(ReadOnlySpan<byte> bytes, long offset)
    {
        Aim(offset);
        while (Position == 0 || (Depth == 1 && Colons < 3))
        {
            if (Next(bytes) == 0)
            {
                return false;
            }
        }

        return true;
    }

    /// <summary>Starts at <paramref name="offset"/>, unless that is under way.</summary>
    protected void Aim(long offset)
    {
        if (Origin != offset)
        {
            (Origin, Position, Depth, Colons, _inside) = (offset, 0, 0, 0, Inside.Nothing);
        }
    }

    /// <summary>Passes the next mark and returns it, or 0 when the bytes run out.</summary>
    protected byte Next(ReadOnlySpan<byte> bytes)
    {
        while (Position < bytes.Length && (_inside == Inside.Nothing || Leave(bytes)) && Position < bytes.Length)
        {
            byte mark = bytes[Position++];
            switch (mark)
            {
                case (byte)'"':
                    (_inside, StringStart) = (Inside.String, Position);
                    break;
                case (byte)'/' when Position == bytes.Length:
                    Position--;
                    return 0;
                case (byte)'/':
                    _inside = bytes[Position++] == '*' ? Inside.BlockComment : Inside.LineComment;
                    break;
                case (byte)'{' or (byte)'[':
                    Depth++;
                    return mark;
                case (byte)'}' or (byte)']':
                    Depth--;
                    return mark;
                case (byte)':':
                    Colons++;
                    return mark;
                case (byte)',':
                    return mark;
            }
        }

        return 0;
    }

    /// <summary>Passes the rest of a string or comment, or as much as can be.</summary>
    private bool Leave(ReadOnlySpan<byte> bytes)
    {
        while (Position < bytes.Length)
        {
            ReadOnlySpan<byte> rest = bytes[Position..];
            int index = _inside switch
            {
                Inside.String => rest.IndexOfAny((byte)'"', (byte)'\\'),
                Inside.LineComment => rest.IndexOfAny((byte)'\r', (byte)'\n'),
                _ => rest.IndexOf("*/"u8),
            };
            if (index < 0)
            {
                Position = bytes.Length - (_inside == Inside.BlockComment ? 1 : 0);
                return false;
            }

            if (rest[index] == '\\')
            {
                Position += index + 2;
                continue;
            }

            StringEnd = _inside == Inside.String ? Position + index : StringEnd;
            Position += index + (_inside == Inside.BlockComment ? 2 : 1);
            _inside = Inside.Nothing;
            return true;
        }

        return false;
    }
}

/// <summary>
/// Looks for a type identifier of one name. It notes the identifiers of all the objects that it passes on the way,
/// so that no byte is looked at twice however the objects nest.
/// </summary>
internal sealed class IdentifierLookahead(string name) : JsonLookahead
{
    private const int KeptEntries = 1024;

    private readonly byte[] _utf8 = Encoding.UTF8.GetBytes(name);
    private readonly char[] _chars = new char[name.Length + (2 * JsonUnescaper.Step)];

    /// <summary>Where the open containers start, from <see cref="JsonLookahead.Origin"/>, and the colons before each.</summary>
    private readonly List<(int Start, int Colons)> _open = [];

    /// <summary>For an object's offset, the offset after its identifier's colon, negated unless it is the first member.</summary>
    private Dictionary<long, long> _found = [];
    private bool _isFound;

    /// <summary>The objects that start before this offset, and not before the origin, have been looked through.</summary>
    private long _covered;

    public string Name => name;

    public override void Reset()
    {
        base.Reset();
        _covered = 0;
        Forget();
    }

    /// <summary>
    /// Looks through the object that starts <paramref name="bytes"/>, until its identifier is whole or it ends. False means
    /// that the bytes ran out or that <see cref="JsonLookahead.Depth"/> passed <paramref name="maxDepth"/>.
    /// </summary>
    public bool Find(ReadOnlySpan<byte> bytes, long offset, int maxDepth)
    {
        if (offset < _covered)
        {
            return true;
        }

        if (offset != Origin)
        {
            Forget();
            Aim(offset);
        }

        while (Depth <= maxDepth && Next(bytes) is not 0 and byte mark)
        {
            if (Depth == 0 || (_isFound && Depth == 1 && mark == ','))
            {
                _covered = offset + Position;
                return true;
            }

            if (mark is (byte)'{' or (byte)'[')
            {
                CollectionsMarshal.SetCount(_open, Depth - 1);
                _open.Add((Position - 1, Colons));
            }
            else if (mark == ':' && StringEnd >= StringStart && StringEnd < Position && IsName(bytes[StringStart..(StringEnd + 1)]))
            {
                (int start, int colons) = _open[Depth - 1];
                _found.TryAdd(offset + start, Colons == colons + 1 ? offset + Position : -(offset + Position));
                _isFound |= Depth == 1;
            }
        }

        return false;
    }

    /// <summary>After <see cref="Find"/>, the bytes from an object's start to its identifier, or 0 if it has none.</summary>
    public int Distance(long offset, out bool isFirst)
    {
        isFirst = _found.TryGetValue(offset, out long place) && place > 0;
        return place == 0 ? 0 : (int)(Math.Abs(place) - offset);
    }

    private void Forget()
    {
        _found = _found.Count > KeptEntries ? [] : _found;
        _found.Clear();
        _isFound = false;
    }

    /// <summary>Compares the inside of a string, which comes with its closing quote.</summary>
    private bool IsName(ReadOnlySpan<byte> text)
    {
        if (text.Length <= _utf8.Length + 1 || text.Length > (JsonEscaper.Expansion * name.Length) + 1 || !text.Contains((byte)'\\'))
        {
            return text[..^1].SequenceEqual(_utf8);
        }

        (int read, int written) = (0, 0);
        return JsonUnescaper.Decode(text, _chars, ref read, ref written) == TextEnd.Closed && _chars.AsSpan(0, written).SequenceEqual(name);
    }
}
