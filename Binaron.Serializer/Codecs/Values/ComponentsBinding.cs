using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Values;

/// <summary>
/// A vector, matrix or complex number as an object of its components, without the properties that merely restate
/// them. The names, separated by spaces, are in the order in which the type's documented layout holds them.
/// </summary>
internal abstract class ComponentsBinding(string spacedNames, Type component) : Binding
{
    public Type Component => component;

    public string[] Names(Rules rules) =>
        rules.JsonOptions?.PropertyNamingPolicy is { } policy ? Array.ConvertAll(spacedNames.Split(' '), policy.ConvertName) : spacedNames.Split(' ');

    public override Outline Describe(Rules rules, Type type) => new ObjectOutline(Array.ConvertAll(Names(rules), name => new MemberOutline(name, new(rules, component))));
}

/// <inheritdoc cref="ComponentsBinding"/>
internal sealed class ComponentsBinding<T, TComponent>(string spacedNames) : ComponentsBinding(spacedNames, typeof(TComponent))
    where T : struct
    where TComponent : struct
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new ComponentsEncoder<TWriter>(rules, Names(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new ComponentsDecoder<TReader>(rules, Names(rules));

    private static Span<TComponent> Components(ref T value) => MemoryMarshal.Cast<T, TComponent>(new Span<T>(ref value));

    /// <summary>Whether no converter or surrogate has a say in the components.</summary>
    private static bool ArePlain(Rules rules) => rules.BindingOf(typeof(TComponent)) is ScalarBinding;

    private static bool IsUsualVector(Rules rules, string[] names) => Vectors.Has<T>() && ArePlain(rules) && names.SequenceEqual(Vectors.NamesOf<T>());

    private sealed class ComponentsEncoder<TWriter>(Rules rules, string[] names) : Encoder<TWriter, T>, IRunEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly Shape _shape = TWriter.CreateShape(names);
        private readonly EncodedName[] _encoded = Array.ConvertAll(names, name => TWriter.EncodeName(name, rules.NameEncoder));
        private readonly bool _arePlain = ArePlain(rules);

        public override bool AllowsShortcut { get; } = TWriter.IsPositional && IsUsualVector(rules, names);

        private Encoder<TWriter, TComponent> Inner => field ??= rules.Encoder<TWriter, TComponent>();

        public override bool Write(ref TWriter writer, T value) =>
            (_arePlain && writer.TryWriteComponents<T, TComponent>(_shape, new ReadOnlySpan<T>(in value)) != 0) || WriteAny(ref writer, value);

        public int TryWriteRun(ref TWriter writer, scoped ReadOnlySpan<T> values) => _arePlain ? writer.TryWriteComponents<T, TComponent>(_shape, values) : 0;

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool WriteAny(ref TWriter writer, T value)
        {
            Form form = writer.BeginObject(_shape, default);
            return form != Form.Failed && WriteFrom(ref writer, value, form, 0);
        }

        private bool WriteFrom(ref TWriter writer, T value, Form form, int start)
        {
            Span<TComponent> components = Components(ref value);
            for (int i = start; i < components.Length; i++)
            {
                if (form == Form.Named)
                {
                    writer.WriteName(_encoded[i]);
                }

                if (!(_arePlain && writer.TryWrite(components[i])) && !Inner.Write(ref writer, components[i]))
                {
                    return Defer(writer.Context, value, form, i);
                }
            }

            writer.EndObject(form);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool Defer(WriteContext context, T value, Form form, int at) =>
            context.Defer(PathStep.Member(_shape.Names[at]), (ref TWriter writer) => WriteFrom(ref writer, value, form, at + 1));
    }

    private sealed class ComponentsDecoder<TReader>(Rules rules, string[] names) : Decoder<TReader, T>, IRunDecoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        private const int None = -1;

        private readonly Shape _shape = TReader.CreateShape(names);
        private readonly EncodedName[] _encoded = Array.ConvertAll(names, TReader.EncodeName);
        private readonly bool _arePlain = ArePlain(rules);

        public override bool AllowsShortcut { get; } = TReader.IsPositional && IsUsualVector(rules, names);

        private Decoder<TReader, TComponent> Inner => field ??= rules.Decoder<TReader, TComponent>();

        public override bool Read(ref TReader reader, ref T value) =>
            (_arePlain && reader.TryReadComponents<T, TComponent>(_shape, new Span<T>(ref value)) != 0) || ReadAny(ref reader, ref value);

        public int TryReadRun(ref TReader reader, scoped Span<T> values) => _arePlain ? reader.TryReadComponents<T, TComponent>(_shape, values) : 0;

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool ReadAny(ref TReader reader, ref T value)
        {
            if (_arePlain && reader.TryBeginObject(_shape))
            {
                return ReadInOrder(ref reader, ref value);
            }

            TokenKind kind = reader.Peek();
            if (kind is not (TokenKind.Object or TokenKind.Map))
            {
                return ReadOther(ref reader, kind, ref value);
            }

            value = default;
            return reader.Begin(out Container container) ? ReadRest(ref reader, container, ref value) : Retry(ref reader, value);
        }

        /// <summary>Takes the components for as long as they come as this type writes them.</summary>
        private bool ReadInOrder(ref TReader reader, ref T value)
        {
            value = default;
            Span<TComponent> components = Components(ref value);
            var container = new Container { Kind = TokenKind.Object, Shape = TReader.IsPositional ? _shape : null, Count = TReader.IsPositional ? components.Length : -1 };
            for (int i = 0; i < components.Length; i++)
            {
                if (TReader.IsPositional ? reader.MayBeAbsent : !reader.TryReadName(in _encoded[i], isFirst: i == 0))
                {
                    return ReadRest(ref reader, container, ref value);
                }

                container.Index++;
                if (!reader.TryRead(out TComponent component) && !Inner.Read(ref reader, ref component))
                {
                    return Defer(reader.Context, container, value, i);
                }

                components[i] = component;
            }

            return reader.TryEndObject() || ReadRest(ref reader, container, ref value);
        }

        private bool ReadRest(ref TReader reader, Container container, ref T value)
        {
            Step step;
            while ((step = reader.NextName(ref container, out Scalar name)) == Step.Item)
            {
                int at = IndexOf(name);
                TComponent component = default;
                if (!(at == None ? Skipper<TReader>.Skip(ref reader) : Inner.Read(ref reader, ref component)))
                {
                    return Defer(reader.Context, container, value, at);
                }

                if (at != None)
                {
                    Components(ref value)[at] = component;
                }
            }

            return step == Step.End || Defer(reader.Context, container, value, None);
        }

        private int IndexOf(scoped in Scalar name)
        {
            int at = name.Kind == ScalarKind.String ? names.Length - 1 : None;
            while (at != None && !name.Chars.Equals(names[at], StringComparison.OrdinalIgnoreCase))
            {
                at--;
            }

            return at;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private bool Defer(ReadContext context, Container container, T partial, int at) =>
            context.Defer(at == None ? default : PathStep.Member(names[at]), (ref TReader reader, ref T value) =>
            {
                value = partial;
                if (at != None && context.TryTake(out TComponent component))
                {
                    Components(ref value)[at] = component;
                }

                return ReadRest(ref reader, container, ref value);
            });
    }
}
