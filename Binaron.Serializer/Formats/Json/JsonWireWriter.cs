using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Json;

/// <summary>
/// Writes JSON. This part holds the structure and the layout.
/// Invariant: every store follows a <c>Reserve</c>, and stays within what was reserved and the cursor's slack.
/// </summary>
internal ref partial struct JsonWireWriter : IWireWriter
{
    private OutputCursor _output;
    private WriteContext _context;
    private JsonEscaper _escaper;

    /// <summary>The options, if they ask for indentation.</summary>
    private JsonSerializerOptions? _layout;
    private Place _place;
    private int _freeDepth;

    /// <summary>The longest name that is copied as one block; 0 when names need more than that.</summary>
    private int _blockLength;
    private bool _followsContract;
    private bool _preservesReferences;

    public static bool IsPositional => false;

    public static bool IsText => true;

    public readonly WriteContext Context => _context;

    public readonly int Depth => _place.Depth;

    public static EncodedName EncodeName(string name, JavaScriptEncoder? encoder)
    {
        var bytes = new ArrayBufferWriter<byte>();
        JsonWireWriter writer = default;
        writer._escaper = JsonEscaper.For(encoder);
        writer._output.Open(new OutputState(), bytes, int.MaxValue);
        writer.WriteText(name);
        writer.Put((byte)':');
        writer.Close();
        return new(bytes.WrittenSpan.ToArray());
    }

    public static Shape CreateShape(string[] names) => new(names, null);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Open(WriteContext context, IBufferWriter<byte> destination)
    {
        _context = context;
        _escaper = JsonEscaper.Native;
        _freeDepth = context.FreeDepth;
        _blockLength = EncodedName.HeadLength;
        if (context.Options is { JsonOptions: not null } or { FollowsJsonContract: true } or { PreserveReferences: true })
        {
            Configure(context.Options);
        }

        _output.Open(context.Output, destination, int.MaxValue);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Close() => _output.Commit();

    public void Pause(bool commitAll)
    {
        _output.Commit();
        _context.FormatState<Paused>().Place = _place;
    }

    public void Resume(WriteContext context, IBufferWriter<byte> destination)
    {
        Open(context, destination);
        _place = context.FormatState<Paused>().Place;
    }

    public readonly void WriteAbsent()
    {
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginObject(Shape shape) => TryEnter((byte)'{');

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginSequence(int count) => TryEnter((byte)'[');

    public Form BeginObject(Shape? shape, Identifier identifier) => BeginObject(identifier);

    public Form BeginObject(scoped ReadOnlySpan<string> names, Identifier identifier) => BeginObject(identifier);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Form BeginMap(long count) => TryEnter((byte)'{') ? Form.Named : BeginObject(default);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void WriteName(in EncodedName name)
    {
        ref byte target = ref _output.Position;
        int length = name.Length;
        if (length > _blockLength || !_output.HasRoomAt(ref target))
        {
            WriteOtherName(name);
            return;
        }

        nint comma = _place.Comma;
        target = (byte)',';
        Raw.Store(ref target, comma, name.Head);
        _output.MoveTo(ref Unsafe.Add(ref target, comma + (nint)(uint)length));
        _place.Comma = 1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public bool WriteName(string name)
    {
        if (_blockLength != 0 && _output.Free >= (nint)name.Length + 4)
        {
            ref byte target = ref Raw.At(ref _output.Position, _place.Comma);
            _output.Position = (byte)',';
            target = (byte)'"';
            if (_escaper.CopyPlain(name, ref Raw.At(ref target, 1)) == name.Length)
            {
                Raw.Store(ref target, name.Length + 1, (ushort)('"' | (':' << 8)));
                _output.Advance(_place.Comma + name.Length + 3);
                _place.Comma = 1;
                return true;
            }
        }

        WriteKey(name);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void EndObject(Form form) => Leave((byte)'}');

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Form BeginSequence(long count, in SequenceInfo info) => !info.IsBytes && TryEnter((byte)'[') ? Form.Open : BeginOtherSequence(info.IsBytes && info.OffersBlock);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void BeginElement(Form form) => Separate();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void EndSequence(Form form)
    {
        if (form == Form.Open)
        {
            Leave((byte)']');
        }
        else
        {
            EndOtherSequence(form);
        }
    }

    public bool MarkShared(int id)
    {
        _place.SharedId = id;
        return true;
    }

    public readonly int TryWriteComponents<T, TComponent>(Shape shape, scoped ReadOnlySpan<T> values) => 0;

    public readonly void MarkComparer(StringRule rule)
    {
    }

    public void WriteReference(int id)
    {
        Enter((byte)'{');
        WriteId("\"$ref\":"u8, id);
        Leave((byte)'}');
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void Configure(BinaronSerializer options)
    {
        JsonSerializerOptions? json = options.JsonOptions;
        _followsContract = options.FollowsJsonContract;
        _preservesReferences = options.PreserveReferences;
        _layout = json is { WriteIndented: true } ? json : null;
        _escaper = JsonEscaper.For(json?.Encoder ?? (_followsContract ? JavaScriptEncoder.Default : null));
        _freeDepth = _preservesReferences ? 0 : _freeDepth;
        _blockLength = _preservesReferences || _layout is not null ? 0 : _blockLength;
    }

    private Form BeginObject(Identifier identifier)
    {
        if (!_context.CheckDepth(_place.Depth))
        {
            return Form.Failed;
        }

        Enter((byte)'{');
        if (_place.SharedId != 0)
        {
            WriteId("\"$id\":"u8, _place.SharedId);
            _place.SharedId = 0;
        }

        if (identifier.Value is not null)
        {
            Scalar value = Scalar.FromObject(identifier.Value);
            if (value.Kind == ScalarKind.None)
            {
                _context.Fail($"A type identifier must be a scalar, such as a string or a number, but it is a {Faults.Name(identifier.Value.GetType())}.");
                return Form.Failed;
            }

            WriteKey(identifier.Name);
            return WriteScalar(value, ScalarStyle.Plain) ? Form.Named : Form.Failed;
        }

        return Form.Named;
    }

    private Form BeginOtherSequence(bool isBase64)
    {
        // A string has nowhere to carry an id, so shared bytes are written as numbers.
        bool isShared = _place.SharedId != 0;
        if (isShared)
        {
            if (BeginObject(default) == Form.Failed)
            {
                return Form.Failed;
            }

            WriteMetadataName("\"$values\":"u8);
        }
        else if (isBase64)
        {
            Put((byte)'"');
            return Form.Block;
        }

        if (!_context.CheckDepth(_place.Depth))
        {
            return Form.Failed;
        }

        Enter((byte)'[');
        return isShared ? Form.Wrapped : Form.Open;
    }

    private void EndOtherSequence(Form form)
    {
        if (form == Form.Block)
        {
            EndBase64();
            return;
        }

        Leave((byte)']');
        Leave((byte)'}');
    }

    private void WriteId(scoped ReadOnlySpan<byte> name, int id)
    {
        WriteMetadataName(name);
        Put((byte)'"');
        TryWrite(id);
        Put((byte)'"');
    }

    private void WriteMetadataName(scoped ReadOnlySpan<byte> name)
    {
        Separate();
        WriteJson(name);
        PadName();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void WriteOtherName(in EncodedName name)
    {
        Separate();
        if (_preservesReferences && JsonNames.IsMetadata(name.Bytes.AsSpan(1, name.Length - 3)))
        {
            WriteJson(JsonNames.EscapedDollar);
            WriteJson(name.Bytes.AsSpan(2));
        }
        else if (name.Length <= EncodedName.HeadLength)
        {
            Raw.Store(ref _output.Reserve(), 0, name.Head);
            _output.Advance(name.Length);
        }
        else
        {
            WriteJson(name.Bytes);
        }

        PadName();
    }

    private void WriteKey(scoped ReadOnlySpan<char> name)
    {
        Separate();
        if (_preservesReferences && name is "$id" or "$ref" or "$values")
        {
            WriteJson(JsonNames.EscapedDollar);
            WriteEscaped(name[1..]);
        }
        else
        {
            WriteText(name);
        }

        Put((byte)':');
        PadName();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void PadName()
    {
        if (_layout is not null)
        {
            Put((byte)' ');
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Separate()
    {
        ref byte target = ref _output.Reserve();
        target = (byte)',';
        _output.MoveTo(ref Unsafe.Add(ref target, _place.Comma));
        _place.Comma = 1;
        if (_layout is not null)
        {
            BreakLine();
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool TryEnter(byte bracket)
    {
        if (_place.Depth >= _freeDepth)
        {
            return false;
        }

        Enter(bracket);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Enter(byte bracket)
    {
        Put(bracket);
        _place.Depth++;
        _place.Comma = 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Leave(byte bracket)
    {
        _place.Depth--;
        if (_layout is not null && _place.Comma != 0)
        {
            BreakLine();
        }

        Put(bracket);
        _place.Comma = 1;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void BreakLine()
    {
        int newLine = _layout!.NewLine.Length;
        int indent = _place.Depth * _layout.IndentSize;
        ref byte target = ref _output.Reserve(indent);
        target = (byte)'\r';
        Raw.At(ref target, newLine - 1) = (byte)'\n';
        var blanks = Vector128.Create((byte)_layout.IndentCharacter);
        for (int done = 0; done < indent; done += Vector128<byte>.Count)
        {
            Raw.Store(ref target, newLine + done, blanks);
        }

        _output.Advance(newLine + indent);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Put(byte value)
    {
        ref byte target = ref _output.Reserve();
        target = value;
        _output.MoveTo(ref Unsafe.Add(ref target, 1));
    }

    /// <summary>All that a pause has to keep.</summary>
    private struct Place
    {
        /// <summary>1 if the open container has an item already, otherwise 0: the length of the comma that comes next.</summary>
        public nint Comma;
        public int Depth;

        /// <summary>The id of the container that is begun next, or 0.</summary>
        public int SharedId;

        /// <summary>The bytes that do not yet make up a Base64 group of three, first in the lowest, and their number.</summary>
        public uint Carry;
        public int CarryLength;
    }

    private sealed class Paused : FormatState
    {
        public Place Place { get; set; }

        public override void Reset() => Place = default;
    }
}
