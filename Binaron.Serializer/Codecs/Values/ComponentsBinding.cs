using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Values;

/// <summary>
/// A vector, matrix or complex number as an object of its components, without the properties that merely restate
/// them. The names, separated by spaces, are in the order in which the type's documented layout holds them.
/// </summary>
internal sealed class ComponentsBinding<T, TComponent>(string spacedNames) : Binding
    where T : struct
    where TComponent : struct
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new ComponentsEncoder<TWriter>(rules, Names(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new ComponentsDecoder<TReader>(rules, Names(rules));

    private static Span<TComponent> Components(ref T value) => MemoryMarshal.Cast<T, TComponent>(new Span<T>(ref value));

    private string[] Names(Rules rules) =>
        rules.JsonOptions?.PropertyNamingPolicy is { } policy ? Array.ConvertAll(spacedNames.Split(' '), policy.ConvertName) : spacedNames.Split(' ');

    private sealed class ComponentsEncoder<TWriter>(Rules rules, string[] names) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly Shape _shape = TWriter.CreateShape(names);
        private readonly EncodedName[] _encoded = Array.ConvertAll(names, name => TWriter.EncodeName(name, rules.NameEncoder));

        private Encoder<TWriter, TComponent> Inner => field ??= rules.Encoder<TWriter, TComponent>();

        public override bool Write(ref TWriter writer, T value)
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

                if (!Inner.Write(ref writer, components[i]))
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

    private sealed class ComponentsDecoder<TReader>(Rules rules, string[] names) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        private const int None = -1;

        private Decoder<TReader, TComponent> Inner => field ??= rules.Decoder<TReader, TComponent>();

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is not (TokenKind.Object or TokenKind.Map))
            {
                return ReadOther(ref reader, kind, ref value);
            }

            value = default;
            return reader.Begin(out Container container) ? ReadRest(ref reader, container, ref value) : Retry(ref reader, value);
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
