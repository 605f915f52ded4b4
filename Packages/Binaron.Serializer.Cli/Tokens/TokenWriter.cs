using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>Writes tokens in any format, one message for each root. The output is synchronous, so a writer that stops has found a fault.</summary>
internal static class TokenWriter<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>JSON's roots each end with a line feed.</summary>
    public static void Write(IEnumerable<Token> tokens, Stream output, BinaronSerializer options)
    {
        Stack<Form> open = [];
        using IEnumerator<Token> source = tokens.GetEnumerator();
        while (source.MoveNext())
        {
            WriteMessage(source, open, output, options);
            output.Write(TWriter.IsText ? "\n"u8 : default);
        }
    }

    private static void WriteMessage(IEnumerator<Token> source, Stack<Form> open, Stream output, BinaronSerializer options)
    {
        WriteContext context = ContextPool.Writing();
        context.Begin(options);
        try
        {
            TWriter writer = default;
            writer.Open(context, context.OpenBuffer(output));
            do
            {
                if (!Write(ref writer, source.Current, open))
                {
                    throw Faults.ToException(new(Wording.Of(context.Fault!.Problem, options), null, null), source.Current.Path(), source.Current.Start, null);
                }
            }
            while (!source.Current.EndsRoot && source.MoveNext());
            writer.Close();
        }
        finally
        {
            context.End();
        }
    }

    private static bool Write(ref TWriter writer, Token token, Stack<Form> open)
    {
        Form form = token.Parent is null ? default : open.Peek();
        if (token.Mark == Mark.End)
        {
            End(ref writer, token.Parent!, open.Pop());
            EndEntry(ref writer, token.Parent!, open);
            return true;
        }

        if (token.Mark == Mark.Block)
        {
            return form == Form.Block ? WriteBlock(ref writer, token.Kind, token.Elements) : WriteSingly(ref writer, token, form);
        }

        if (form == Form.Block)
        {
            UInt128 bits = token.Value.As<UInt128>();
            return WriteBlock(ref writer, token.Kind, MemoryMarshal.AsBytes(new ReadOnlySpan<UInt128>(in bits))[..token.Kind.Width()]);
        }

        if (token.IsKey && form == Form.Named)
        {
            return token.Mark == Mark.Scalar && token.Kind != ScalarKind.None
                ? writer.WriteScalar(token.Value, ScalarStyle.Key)
                : writer.Context.Fail("JSON cannot name an entry by this key, and too many entries came before it to write the map in another way.");
        }

        if (!BeginItem(ref writer, token, form) || !WriteValue(ref writer, token, open))
        {
            return false;
        }

        if (token.Header is null)
        {
            EndEntry(ref writer, token, open);
        }

        return true;
    }

    /// <summary>Whether a map is written as a sequence of objects with a Key and a Value.</summary>
    private static bool IsPairs(Token container, Form form) => TWriter.IsText && container.Mark == Mark.Map && form != Form.Named;

    private static bool BeginItem(ref TWriter writer, Token token, Form form)
    {
        if (token.Parent is not { } parent)
        {
            return true;
        }

        bool isPairs = IsPairs(parent, form);
        if (parent.Mark == Mark.Sequence || (isPairs && token.IsKey))
        {
            writer.BeginElement(form);
        }

        return !isPairs ? parent.Mark != Mark.Object || form != Form.Named || writer.WriteName(token.Name!)
            : token.IsKey ? writer.BeginObject((Shape?)null, default) != Form.Failed && writer.WriteName("Key")
            : writer.WriteName("Value");
    }

    private static void EndEntry(ref TWriter writer, Token value, Stack<Form> open)
    {
        if (!value.IsKey && value.Parent is { } parent && IsPairs(parent, open.Peek()))
        {
            writer.EndObject(Form.Named);
        }
    }

    private static bool WriteValue(ref TWriter writer, Token token, Stack<Form> open)
    {
        switch (token.Mark)
        {
            case Mark.Scalar when token.Kind == ScalarKind.None:
                writer.WriteNull();
                return true;
            case Mark.Scalar:
                return writer.WriteScalar(token.Value, ScalarStyle.Plain);
            case Mark.Reference:
                writer.WriteReference(token.Id);
                return true;
            default:
                open.Push(token.Id == 0 || writer.MarkShared(token.Id) ? Begin(ref writer, token, token.Header!) : Form.Failed);
                return open.Peek() != Form.Failed;
        }
    }

    private static Form Begin(ref TWriter writer, Token token, Header header)
    {
        if (header.Comparer is { } comparer)
        {
            writer.MarkComparer(comparer);
        }

        var identifier = new Identifier(Identifier.DefaultName, header.Identifier);
        return token.Mark switch
        {
            Mark.Object => header.Names is { } names ? writer.BeginObject(names, identifier) : writer.BeginObject((Shape?)null, identifier),
            Mark.Map when !TWriter.IsText || !header.HasCompositeKeys => writer.BeginMap(header.Count),
            _ => writer.BeginSequence(
                header.Count,
                new(token.Kind, IsEnum: false, IsCollection: true, IsTyped: true, OffersBlock: token.Kind != ScalarKind.None, IsBytes: token.Kind == ScalarKind.Byte)),
        };
    }

    private static void End(ref TWriter writer, Token container, Form form)
    {
        if (container.Mark == Mark.Sequence || IsPairs(container, form))
        {
            writer.EndSequence(form);
        }
        else
        {
            writer.EndObject(form);
        }
    }

    private static bool WriteSingly(ref TWriter writer, Token block, Form form)
    {
        bool isWritten = true;
        for (int i = 0; isWritten && i < block.Elements.Length / block.Kind.Width(); i++)
        {
            writer.BeginElement(form);
            isWritten = writer.WriteScalar(block.ElementAt(i), ScalarStyle.Plain);
        }

        return isWritten;
    }

    private static bool WriteBlock(ref TWriter writer, ScalarKind kind, scoped ReadOnlySpan<byte> bytes) => kind.Width() switch
    {
        1 => writer.WriteBlock(bytes),
        2 => writer.WriteBlock(MemoryMarshal.Cast<byte, ushort>(bytes)),
        4 => writer.WriteBlock(MemoryMarshal.Cast<byte, uint>(bytes)),
        8 => writer.WriteBlock(MemoryMarshal.Cast<byte, ulong>(bytes)),
        _ => writer.WriteBlock(MemoryMarshal.Cast<byte, UInt128>(bytes)),
    } > 0;
}
