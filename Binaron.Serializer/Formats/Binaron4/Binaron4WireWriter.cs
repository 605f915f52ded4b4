using System.Buffers;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Text.Encodings.Web;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>
/// Writes the format of Binaron.Serializer 4.1.
/// Invariant: every store follows a <c>Reserve</c>, and stays within what was reserved and the cursor's slack.
/// </summary>
internal ref partial struct Binaron4WireWriter : IWireWriter
{
    private const int CommitLength = 32 * 1024;
    private const int CopyLength = 16 * 1024;

    private OutputCursor _output;

    /// <summary>Set inside a homogeneous sequence, whose elements are scalars and so cannot nest.</summary>
    private Binaron4Tag _implied;

    public static bool IsPositional => false;

    public static bool IsText => false;

    public WriteContext Context { get; private set; }

    public int Depth { get; private set; }

    public static EncodedName EncodeName(string name, JavaScriptEncoder? encoder) => Binaron4Tags.EncodeName(name);

    public static EncodedName EncodeText(string text, JavaScriptEncoder? encoder) => default;

    public static Shape CreateShape(string[] names) => new(names, null);

    public void Open(WriteContext context, IBufferWriter<byte> destination)
    {
        Context = context;
        _output.Open(context.Output, destination, CommitLength);
    }

    public void Close() => _output.Commit();

    public void Pause(bool commitAll)
    {
        Binaron4State state = Context.FormatState<Binaron4State>();
        (state.Depth, state.Implied) = (Depth, _implied);
        _output.Commit();
    }

    public void Resume(WriteContext context, IBufferWriter<byte> destination)
    {
        Binaron4State state = context.FormatState<Binaron4State>();
        (Depth, _implied) = (state.Depth, state.Implied);
        Open(context, destination);
    }

    public void WriteNull()
    {
        if (_implied == Binaron4Tag.String)
        {
            Put(Binaron4Tags.NullLength);
        }
        else
        {
            Put(Binaron4Tag.Null);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryWrite<T>(T value)
    {
        Binaron4Tag tag = Binaron4Tags.Of<T>();
        if (typeof(T) == typeof(decimal))
        {
            PutValue(tag, new Decimal128(Raw.Cast<T, decimal>(value)));
        }
        else if (typeof(T) == typeof(DateTime))
        {
            PutValue(tag, Raw.Cast<T, DateTime>(value).ToUniversalTime().Ticks);
        }
        else if (tag != Binaron4Tag.Null)
        {
            PutValue(tag, value);
        }

        return tag != Binaron4Tag.Null;
    }

    public bool WriteString(string value) => WriteText(Binaron4Tag.String, value);

    public bool WriteScalar(scoped in Scalar value, ScalarStyle style)
    {
        switch (value.Kind)
        {
            case ScalarKind.String:
                return WriteText(Binaron4Tag.String, value.Chars);
            case ScalarKind.Decimal:
                return TryWrite(value.As<decimal>());
            case ScalarKind.DateTime:
                return TryWrite(value.As<DateTime>());
            case ScalarKind.Number:
                return WriteNumber(value);
            case ScalarKind.TimeSpan or ScalarKind.DateTimeOffset or ScalarKind.DateOnly or ScalarKind.TimeOnly:
                return PropertyWriter<Binaron4WireWriter>.Write(ref this, value);
            case ScalarKind.Half or ScalarKind.Int128 or ScalarKind.UInt128 or ScalarKind.BigInteger:
                return Context.Refuse($"The version 4 format cannot hold the type {value.Kind}. Write version 5, or convert it with a Surrogate.");
            default:
                // All sixteen bytes are stored, and the position is then taken back to the end of the value's own.
                PutValue(value.Kind.Tag(), value.As<UInt128>());
                _output.Advance(value.Kind.Width() - Unsafe.SizeOf<UInt128>());
                return true;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool TryBeginObject(Shape shape) => Depth < Context.FreeDepth && Enter(Binaron4Tag.Object);

    public Form BeginObject(Shape? shape, Identifier identifier) => BeginObject(identifier.Value);

    public Form BeginObject(scoped ReadOnlySpan<string> names, Identifier identifier) => BeginObject(identifier.Value);

    public Form BeginMap(long count)
    {
        if (!Begin(Binaron4Tag.Dictionary))
        {
            return Form.Failed;
        }

        Put(checked((int)count));
        return Form.Counted;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void WriteName(in EncodedName name)
    {
        if (name.Length <= EncodedName.HeadLength)
        {
            name.Head.StoreUnsafe(ref _output.Reserve());
            _output.Advance(name.Length);
        }
        else
        {
            Copy<byte>(name.Bytes);
        }
    }

    public bool WriteName(string name) => WriteText((Binaron4Tag)Binaron4Tags.More, name);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void EndObject(Form form)
    {
        Depth--;
        if (form == Form.Named)
        {
            Put(Binaron4Tags.End);
        }
    }

    public readonly bool TryBeginSequence(int count) => false;

    /// <summary>As in 4.1, the declared type picks the form, and one that is not an <c>ICollection</c> gets no count.</summary>
    public Form BeginSequence(long count, in SequenceInfo info)
    {
        bool isCounted = (info.IsCollection || info.IsBytes) && count is >= 0 and <= int.MaxValue;
        Binaron4Tag elements = info.IsEnum || (isCounted && !info.IsTyped && !info.IsBytes) ? Binaron4Tag.Null : info.Elements.Tag();
        Binaron4Tag tag = elements == Binaron4Tag.Null
            ? isCounted ? Binaron4Tag.List : Binaron4Tag.Enumerable
            : isCounted ? Binaron4Tag.HList : Binaron4Tag.HEnumerable;
        if (!Begin(tag))
        {
            return Form.Failed;
        }

        if (isCounted)
        {
            Put((int)count);
        }

        if (elements != Binaron4Tag.Null)
        {
            Put(_implied = elements);
        }

        return !isCounted ? Form.Open : info.OffersBlock && elements.IsRaw() ? Form.Block : Form.Counted;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void BeginElement(Form form)
    {
        if (form == Form.Open)
        {
            Put(Binaron4Tags.More);
        }
    }

    public int WriteBlock<T>(scoped ReadOnlySpan<T> elements)
    {
        int written = 0;
        do
        {
            written += CopySome(elements[written..]);
        }
        while (written < elements.Length && !Context.IsFull);
        return written;
    }

    public void EndSequence(Form form)
    {
        Depth--;
        _implied = Binaron4Tag.Null;
        if (form == Form.Open)
        {
            Put(Binaron4Tags.End);
        }
    }

    public readonly bool MarkShared(int id) => Context.Fail("The version 4 format has no references. Write version 5, or turn PreserveReferences off.");

    public readonly int TryWriteComponents<T, TComponent>(Shape shape, scoped ReadOnlySpan<T> values) => 0;

    public readonly void MarkComparer(StringRule rule)
    {
    }

    [ExcludeFromCodeCoverage]
    public readonly void WriteReference(int id) => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public readonly void WriteAbsent() => throw new UnreachableException();

    [ExcludeFromCodeCoverage]
    public readonly bool TryWriteText(in EncodedName text) => false;

    public readonly bool TryWriteJson(scoped ReadOnlySpan<byte> value) => false;

    public readonly void WriteJson(scoped ReadOnlySpan<byte> value) => throw new UnreachableException();

    private Form BeginObject(object? identifier)
    {
        if (identifier is null)
        {
            return Begin(Binaron4Tag.Object) ? Form.Named : Form.Failed;
        }

        Scalar scalar = Scalar.FromObject(identifier);
        bool isWritten = scalar.Kind.Tag() == Binaron4Tag.Null
            ? Context.Fail($"The version 4 format cannot hold an identifier of type {Faults.Name(identifier.GetType())}.")
            : Begin(Binaron4Tag.CustomObject) && WriteScalar(scalar, ScalarStyle.Plain);
        return isWritten ? Form.Named : Form.Failed;
    }

    /// <summary>A number from a JSON document takes the first type that holds it.</summary>
    private bool WriteNumber(scoped in Scalar number) =>
        ScalarFit.TryBox(number, BinaronSerializer.Default, out object? boxed) && boxed is long or double or decimal
            ? WriteScalar(Scalar.FromObject(boxed), ScalarStyle.Plain)
            : ScalarFit.TryConvert(number, BinaronSerializer.Default, out decimal wide)
                ? TryWrite(wide)
                : Context.Fail($"The version 4 format cannot hold {ScalarText.Describe(number)}.");

    private bool Begin(Binaron4Tag tag) => (Depth < Context.FreeDepth || Context.CheckDepth(Depth)) && Enter(tag);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Enter(Binaron4Tag tag)
    {
        Depth++;
        Put(tag);
        return true;
    }

    private bool WriteText(Binaron4Tag lead, scoped ReadOnlySpan<char> text)
    {
        PutValue(lead, text.Length);
        Copy(text);
        return true;
    }

    private void Copy<T>(scoped ReadOnlySpan<T> items)
    {
        while (!items.IsEmpty)
        {
            items = items[CopySome(items)..];
        }
    }

    private int CopySome<T>(scoped ReadOnlySpan<T> items)
    {
        int count = Math.Min(items.Length, CopyLength / Unsafe.SizeOf<T>());
        ReadOnlySpan<byte> bytes = Raw.Bytes(items[..count]);
        bytes.CopyTo(Raw.Span(ref _output.Reserve(bytes.Length), bytes.Length));
        _output.Advance(bytes.Length);
        return count;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void PutValue<T>(Binaron4Tag tag, T payload)
    {
        ref byte target = ref _output.Reserve();
        int start = _implied == Binaron4Tag.Null ? 1 : 0;
        target = (byte)tag;
        Raw.Store(ref target, start, payload);
        _output.Advance(start + Unsafe.SizeOf<T>());
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Put<T>(T value)
    {
        Raw.Store(ref _output.Reserve(), 0, value);
        _output.Advance(Unsafe.SizeOf<T>());
    }
}
