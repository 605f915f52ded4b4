using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Trees;

/// <summary>A place among the items of a document's object or array, at first before them. A copy moves by itself.</summary>
internal interface IDocumentItems
{
    int Count { get; }

    /// <summary>The name of the current member.</summary>
    string Name { get; }

    /// <summary>Moves to an object's next member, which has this index.</summary>
    void MoveToMember(int index);

    /// <summary>Moves to an array's next element, which has this index.</summary>
    void MoveToElement(int index);

    /// <summary>Writes the current item's value; a container through <see cref="DocumentWriter{TWriter, TItems}"/>.</summary>
    bool WriteValue<TWriter>(ref TWriter writer)
        where TWriter : struct, IWireWriter, allows ref struct;
}

/// <summary>Writes the containers of any document in any format, as that format's own objects and sequences.</summary>
internal static class DocumentWriter<TWriter, TItems>
    where TWriter : struct, IWireWriter, allows ref struct
    where TItems : struct, IDocumentItems
{
    private const int FewNames = 16;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool WriteArray(ref TWriter writer, TItems items)
    {
        int count = items.Count;
        Form form = writer.BeginSequence(count, new SequenceInfo { IsCollection = true });
        return form != Form.Failed && WriteElements(ref writer, items, 0, count, form);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool WriteObject(ref TWriter writer, TItems items, Identifier identifier = default)
    {
        int count = items.Count;
        Form form = TWriter.IsPositional ? BeginShaped(ref writer, items, count, identifier) : BeginNamed(ref writer, count, identifier);
        return form != Form.Failed && WriteMembers(ref writer, items, 0, count, form);
    }

    /// <summary>In JSON a map is an object too, and is quicker to begin.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Form BeginNamed(ref TWriter writer, int count, Identifier identifier) =>
        TWriter.IsText && identifier.Value is null ? writer.BeginMap(count) : writer.BeginObject(names: [], identifier);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Form BeginShaped(ref TWriter writer, TItems items, int count, Identifier identifier)
    {
        Names few = default;
        string[]? many = count > FewNames ? Names.Scratch.Rent(count) : null;
        Span<string> names = (many is null ? few : many.AsSpan())[..count];
        for (int i = 0; i < names.Length; i++)
        {
            items.MoveToMember(i);
            names[i] = items.Name;
        }

        Form form = writer.BeginObject(names, identifier);
        if (many is not null)
        {
            Names.Scratch.Return(many, count, null);
        }

        return form;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool WriteElements(ref TWriter writer, TItems items, int next, int count, Form form)
    {
        for (; next < count; next++)
        {
            items.MoveToElement(next);
            writer.BeginElement(form);
            if (!items.WriteValue(ref writer) || writer.Context.IsFull)
            {
                return DeferElements(writer.Context, items, next, count, form);
            }
        }

        writer.EndSequence(form);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool WriteMembers(ref TWriter writer, TItems items, int next, int count, Form form)
    {
        for (; next < count; next++)
        {
            items.MoveToMember(next);
            bool hasName = form != Form.Named || writer.WriteName(items.Name);
            if (!hasName || !items.WriteValue(ref writer) || writer.Context.IsFull)
            {
                return DeferMembers(writer.Context, items, next, count, form, valueFollows: !hasName);
            }
        }

        writer.EndObject(form);
        return true;
    }

    private static bool IsUnchanged(WriteContext context, TItems items, int count) => items.Count == count || context.Fail("The document was changed while it was being written.");

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferElements(WriteContext context, TItems items, int index, int count, Form form) =>
        context.Defer(PathStep.Element(index), (ref TWriter writer) => IsUnchanged(context, items, count) && WriteElements(ref writer, items, index + 1, count, form));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool DeferMembers(WriteContext context, TItems items, int index, int count, Form form, bool valueFollows) =>
        context.Defer(PathStep.Member(items.Name), (ref TWriter writer) =>
            !valueFollows || items.WriteValue(ref writer)
                ? IsUnchanged(context, items, count) && WriteMembers(ref writer, items, index + 1, count, form)
                : DeferMembers(context, items, index, count, form, valueFollows: false));

    [InlineArray(FewNames)]
    private struct Names
    {
        public static readonly Scratch<string> Scratch = new();

        private string _first;
    }
}
