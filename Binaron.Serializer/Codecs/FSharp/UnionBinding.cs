using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.FSharp;

/// <summary>
/// An F# union, or the class of one of its cases. A case without fields travels as its name; any other as an object
/// of its fields, whose identifier is the name.
/// </summary>
internal sealed class UnionBinding<T> : Binding
{
    private readonly UnionCase[] _cases;
    private readonly Func<object, int> _tagOf;

    public UnionBinding()
    {
        Type union = FSharpShapes.UnionOf(typeof(T))!;
        (_cases, _tagOf) = (FSharpShapes.CasesOf(union), FSharpShapes.TagReader(union));
    }

    public override Outline Describe(Rules rules, Type type) => new CasesOutline(
        Identifier.DefaultName,
        Array.ConvertAll(_cases, item => new CaseOutline(
            item.Name,
            null,
            item.FieldTypes.Length == 0 ? null : [.. Names(rules, item).Zip(item.FieldTypes, (name, field) => new MemberOutline(name, new(rules, field)))])));

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) =>
        new UnionEncoder<TWriter>(Array.ConvertAll(_cases, item => new CaseEncoder<TWriter>(rules, item, Names(rules, item))), _tagOf);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        new UnionDecoder<TReader>(Array.ConvertAll(_cases, item => new CaseDecoder<TReader>(rules, item, Names(rules, item))), Array.ConvertAll(_cases, static item => item.Name));

    private static string[] Names(Rules rules, UnionCase item) =>
        rules.JsonOptions?.PropertyNamingPolicy is { } policy ? Array.ConvertAll(item.FieldNames, policy.ConvertName) : item.FieldNames;

    /// <summary>The exact name's place, or else that of one which differs only in case, or -1.</summary>
    private static int IndexOf(string[] names, scoped in Scalar name)
    {
        int found = -1;
        for (int i = 0; name.Kind == ScalarKind.String && i < names.Length; i++)
        {
            if (name.Chars.Equals(names[i], found < 0 ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal))
            {
                found = i;
            }
        }

        return found;
    }

    private sealed class UnionEncoder<TWriter>(CaseEncoder<TWriter>[] cases, Func<object, int> tagOf) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool Write(ref TWriter writer, T value)
        {
            if ((object?)value is { } boxed)
            {
                return cases[tagOf(boxed)].Write(ref writer, boxed);
            }

            writer.WriteNull();
            return true;
        }
    }

    private sealed class CaseEncoder<TWriter>(Rules rules, UnionCase item, string[] names)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly Shape _shape = TWriter.CreateShape(names);
        private readonly EncodedName[] _encoded = Array.ConvertAll(names, name => TWriter.EncodeName(name, rules.NameEncoder));
        private readonly Encoder<TWriter>?[] _fields = new Encoder<TWriter>?[names.Length];

        public bool Write(ref TWriter writer, object value)
        {
            if (_fields.Length == 0)
            {
                return writer.WriteString(item.Name);
            }

            if (!typeof(T).IsValueType && writer.Context.TracksReferences && writer.Context.Track(ref writer, value) is not Step.Item and var step)
            {
                return step == Step.End;
            }

            Form form = writer.BeginObject(_shape, new Identifier(Identifier.DefaultName, item.Name));
            return form != Form.Failed && WriteFrom(ref writer, value, form, 0);
        }

        private bool WriteFrom(ref TWriter writer, object value, Form form, int start)
        {
            for (int i = start; i < _fields.Length; i++)
            {
                // A recursive union has no collection in it that would stop for a flush.
                if (writer.Context.IsFull)
                {
                    return Defer(writer.Context, value, form, default, i);
                }

                if (form == Form.Named)
                {
                    writer.WriteName(_encoded[i]);
                }

                if (!(_fields[i] ??= rules.Encoder<TWriter>(item.FieldTypes[i])).WriteBoxed(ref writer, item.GetField(value, i)))
                {
                    writer.Context.Fault?.NoteMember(typeof(T), item.FieldNames[i]);
                    return Defer(writer.Context, value, form, PathStep.Member(_shape.Names[i]), i + 1);
                }
            }

            writer.EndObject(form);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool Defer(WriteContext context, object value, Form form, PathStep at, int next) =>
            context.Defer(at, (ref TWriter writer) => WriteFrom(ref writer, value, form, next));
    }

    private sealed class UnionDecoder<TReader>(CaseDecoder<TReader>[] cases, string[] names) : CaseChooser<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool ReadRest(ref TReader reader, in Container container, scoped in Scalar identifier, in Initial initial, ref object? value, ref string? mismatch)
        {
            int at = IndexOf(names, identifier);
            T read = default!;
            bool isDone = at >= 0 && cases[at].ReadRest(ref reader, container, cases[at].NewArguments(), reader.Offset, ref read);
            (value, mismatch) = (read, at < 0 ? Unknown(in identifier) : null);
            return isDone;
        }

        private static string Unknown(scoped in Scalar name) =>
            Faults.Mismatch($"a case of {Faults.Name(typeof(T))}", name.Kind == ScalarKind.None ? "an object with no identifier" : ScalarText.Describe(name));

        protected override bool Read(ref TReader reader, ref T value, bool isRespelled)
        {
            TokenKind kind = reader.Peek();
            if (kind is not (TokenKind.Scalar or TokenKind.Object))
            {
                return ReadOther(ref reader, kind, ref value);
            }

            long offset = reader.Offset;
            if (!(kind == TokenKind.Scalar ? reader.ReadScalar(out Scalar name) : reader.ReadIdentifier(Identifier.DefaultName, out name)))
            {
                return Retry(ref reader, value);
            }

            if (name.Kind == ScalarKind.None && !isRespelled && MemberIdentifiers<TReader>.MayCome(ref reader, Identifier.DefaultName, typeof(T)))
            {
                return new MemberIdentifiers<TReader>(this, Identifier.DefaultName, default).Read(ref reader, ref value);
            }

            int at = IndexOf(names, name);
            if (at < 0)
            {
                string message = Unknown(in name);
                return kind == TokenKind.Scalar ? reader.Context.Mismatch(message, offset) : Skipper<TReader>.Mismatch(ref reader, message);
            }

            CaseDecoder<TReader> decoder = cases[at];
            return kind == TokenKind.Scalar ? decoder.Create(reader.Context, decoder.NewArguments(), 0, offset, ref value)
                : reader.Begin(out Container container) ? decoder.ReadRest(ref reader, container, decoder.NewArguments(), offset, ref value)
                : Retry(ref reader, value);
        }
    }

    private sealed class CaseDecoder<TReader>(Rules rules, UnionCase item, string[] names)
        where TReader : struct, IWireReader, allows ref struct
    {
        private readonly Decoder<TReader>?[] _fields = new Decoder<TReader>?[names.Length];

        public object?[] NewArguments() => _fields.Length == 0 ? [] : new object?[_fields.Length];

        public bool ReadRest(ref TReader reader, Container container, object?[] arguments, long offset, ref T value)
        {
            Step step;
            while ((step = reader.NextName(ref container, out Scalar name)) == Step.Item)
            {
                int at = IndexOf(names, name);
                if (!(at < 0 ? Skipper<TReader>.Skip(ref reader) : (_fields[at] ??= rules.Decoder<TReader>(item.FieldTypes[at])).ReadBoxed(ref reader, ref arguments[at])))
                {
                    return Defer(reader.Context, container, arguments, offset, at);
                }
            }

            return step == Step.End ? Create(reader.Context, arguments, container.Id, offset, ref value) : Defer(reader.Context, container, arguments, offset, -1);
        }

        public bool Create(ReadContext context, object?[] arguments, int id, long offset, ref T value)
        {
            object? created = item.Create(arguments);
            context.Share(id, created);
            if (created is not (T or null))
            {
                return context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), $"the case {item.Name}"), offset);
            }

            value = (T)created!;
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool Defer(ReadContext context, Container container, object?[] arguments, long offset, int at) =>
            context.Defer(at < 0 ? default : PathStep.Member(names[at]), (ref TReader reader, ref T value) =>
            {
                if (at >= 0 && context.TryTake(out object? argument))
                {
                    arguments[at] = argument;
                }

                return ReadRest(ref reader, container, arguments, offset, ref value);
            });
    }
}
