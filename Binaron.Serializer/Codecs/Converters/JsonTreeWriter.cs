using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Writes a JSON value in any format, as that format's own objects, sequences and scalars.</summary>
internal static class JsonTreeWriter<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    public static bool Write(ref TWriter writer, JsonTree tree, JsonGuide guide)
    {
        if (tree.Text is { } text)
        {
            return writer.WriteString(text);
        }

        if (tree.IsObject)
        {
            return WriteObject(ref writer, tree, guide);
        }

        if (tree.IsArray)
        {
            JsonTree[] elements = tree.Elements();
            Form form = writer.BeginSequence(elements.Length, new SequenceInfo { IsCollection = true });
            return form != Form.Failed && WriteItems(ref writer, new Items(null, elements, form, guide), 0);
        }

        return tree.Element.ValueKind == JsonValueKind.Undefined
            ? writer.Context.Refuse("A default JsonElement holds no value. Declare it as JsonElement? and use null.")
            : JsonTokens.Write(ref writer, JsonMarshal.GetRawUtf8Value(tree.Element));
    }

    private static bool WriteObject(ref TWriter writer, JsonTree tree, JsonGuide guide)
    {
        (string[] names, JsonTree[] values) = tree.Members();
        var identifier = new Identifier(guide.IdentifierName ?? Identifier.DefaultName, null);
        if (names.Length > 0 && names[0] == guide.IdentifierName && values[0].Element is { ValueKind: JsonValueKind.String or JsonValueKind.Number } first)
        {
            identifier = identifier with { Value = first.ValueKind == JsonValueKind.String ? first.GetString() : first.GetInt32() };
            (names, values, guide) = (names[1..], values[1..], guide.Derived(identifier.Value!));
        }

        Form form = writer.BeginObject(names, identifier);
        return form != Form.Failed && WriteItems(ref writer, new Items(names, values, form, guide), 0);
    }

    /// <summary>Each item takes two steps, its name or separator and then its value, since a writer can stop after either.</summary>
    private static bool WriteItems(ref TWriter writer, in Items items, long step)
    {
        for (; step < 2L * items.Values.Length; step++)
        {
            string? name = items.Names?[step / 2];
            bool isWritten = true;
            if (step % 2 == 1)
            {
                isWritten = Write(ref writer, items.Values[step / 2], items.Guide.Child(name)) && !writer.Context.IsFull;
            }
            else if (name is null)
            {
                writer.BeginElement(items.Form);
            }
            else if (items.Form == Form.Named)
            {
                isWritten = writer.WriteName(name);
            }

            if (!isWritten)
            {
                return Defer(writer.Context, name is null ? PathStep.Element(step / 2) : PathStep.Member(name), items, step + 1);
            }
        }

        if (items.Names is null)
        {
            writer.EndSequence(items.Form);
        }
        else
        {
            writer.EndObject(items.Form);
        }

        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool Defer(WriteContext context, PathStep at, Items items, long step) =>
        context.Defer(at, (ref TWriter writer) => WriteItems(ref writer, items, step));

    private readonly record struct Items(string[]? Names, JsonTree[] Values, Form Form, JsonGuide Guide);
}
