using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Json;

/// <summary>An enum as a map's key. Version 5 has the name that System.Text.Json gives it, and a number is read too.</summary>
internal sealed class EnumKeyBinding<T> : Binding
{
    private readonly JsonTypeInfo<T> _info;
    private readonly Binding _usual;
#pragma warning disable CS8714 // An enum is never null.
    private readonly Dictionary<T, string> _names = [];
#pragma warning restore CS8714
    private readonly Dictionary<string, T> _values = [];

    public EnumKeyBinding(JsonTypeInfo<T> info, Binding usual)
    {
        (_info, _usual) = (info, usual);
        foreach (T value in Enum.GetValuesAsUnderlyingType(typeof(T)))
        {
            _values[_names[value] = Spell(value)] = value;
        }
    }

    public override Outline Describe(Rules rules, Type type) => new EnumOutline(number => _names[(T)number]);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => TWriter.IsPositional ? new NameEncoder<TWriter>(this) : _usual.CreateEncoder<TWriter>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new NameDecoder<TReader>(this);

    private string Spell(T value)
    {
        using JsonScratch scratch = JsonScratch.Rent();
        Utf8JsonWriter json = scratch.OpenWriter(null);
        json.WriteStartObject();
        ((JsonConverter<T>)_info.Converter).WriteAsPropertyName(json, value!, _info.Options);
        json.Flush();
        return JsonTokens.Unescape(scratch.Text["{\"".Length..^"\":".Length]);
    }

    private sealed class NameEncoder<TWriter>(EnumKeyBinding<T> binding) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value) => writer.WriteString(binding._names.GetValueOrDefault(value) ?? binding.Spell(value));
    }

    private sealed class NameDecoder<TReader>(EnumKeyBinding<T> binding) : ConvertingDecoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        private readonly BridgeDecoder<TReader, T> _converter = new(binding._info);

        public override bool AllowsShortcut => false;

        protected override bool Convert(ReadContext context, scoped in Scalar scalar, long offset, ref T value) =>
            TryReadKey(context, scalar, out value) || context.Mismatch(Faults.Mismatch($"a key of type {Faults.Name(typeof(T))}", ScalarText.Describe(scalar)), offset);

        /// <summary>The table also knows the names that a key policy has changed, which System.Text.Json writes but cannot read.</summary>
        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key) =>
            (name.Kind == ScalarKind.String && binding._values.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(name.Chars, out key!))
            || _converter.TryReadKey(context, name, out key);
    }
}
