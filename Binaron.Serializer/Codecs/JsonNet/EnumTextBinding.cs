using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text.Json;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>An enum as Json.NET's <c>StringEnumConverter</c> spells it: a name, a list of flags, or else the number.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "The fields of an enum are kept with it.")]
internal abstract class EnumTextBinding : Binding
{
    private readonly Dictionary<ulong, (string Value, string Key)> _names = [];
    private readonly Dictionary<string, ulong> _exact = new(StringComparer.Ordinal);
    private readonly Dictionary<string, ulong> _anyCase = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>The declared values of a flags enum, largest first.</summary>
    private ulong[] _flags = [];

    protected bool AllowsNumbers { get; private set; }

    /// <summary>Binds an enum as the converter with these constructor arguments would. Null if its naming strategy cannot be created.</summary>
    public static Binding? TryBind(Type type, object?[] arguments)
    {
        Func<string, bool, string>? strategy = arguments switch
        {
            [] or [false] => static (name, _) => name,
            [true] => static (name, isSpecified) => isSpecified ? name : JsonNamingPolicy.CamelCase.ConvertName(name),
            [Type named, .. var rest] => new JsonNetPart(named, rest.FirstOrDefault() as object?[] ?? []).AsNamingStrategy(),
            _ => null,
        };
        if (strategy is null)
        {
            return null;
        }

        var binding = (EnumTextBinding)Create(typeof(EnumTextBinding<>), type);
        binding.AllowsNumbers = arguments is not [_, _, false];
        binding.AddNames(type, strategy);
        return binding;
    }

    /// <summary>Null if the value has no name, and is no sum of flags that have. No naming strategy applies to a key.</summary>
    protected string? NameOf(ulong bits, bool isKey)
    {
        if (_names.TryGetValue(bits, out (string Value, string Key) name))
        {
            return isKey ? name.Key : name.Value;
        }

        string? list = null;
        foreach (ulong flag in _flags)
        {
            if (flag != 0 && (bits & flag) == flag)
            {
                bits -= flag;
                list = list is null ? NameOf(flag, isKey) : $"{NameOf(flag, isKey)}, {list}";
            }
        }

        return bits == 0 ? list : null;
    }

    protected bool TryParse(ReadOnlySpan<char> text, out ulong bits)
    {
        if (TryFind(text, out bits))
        {
            return true;
        }

        foreach (Range part in text.Split(','))
        {
            if (!TryFind(text[part].Trim(), out ulong flag) || (_flags.Length == 0 && part.Start.Value > 0))
            {
                return false;
            }

            bits |= flag;
        }

        return true;
    }

    private bool TryFind(ReadOnlySpan<char> name, out ulong bits) =>
        _exact.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(name, out bits) || _anyCase.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(name, out bits);

    private void AddNames(Type type, Func<string, bool, string> strategy)
    {
        string[] names = Enum.GetNames(type);
        Array values = Enum.GetValuesAsUnderlyingType(type);
        for (int i = 0; i < names.Length; i++)
        {
            string? given = type.GetField(names[i])?.GetCustomAttribute<EnumMemberAttribute>()?.Value;
            string name = strategy(given ?? names[i], given is not null);
            ulong bits = Scalar.FromObject(values.GetValue(i)!).As<ulong>();
            _names.TryAdd(bits, (name, given ?? names[i]));
            _exact[name] = _anyCase[name] = bits;
        }

        if (type.IsDefined(typeof(FlagsAttribute), false))
        {
            _flags = [.. _names.Keys.OrderDescending()];
        }
    }

    public override Outline Describe(Rules rules, Type type) =>
        new EnumOutline(number => NameOf(Scalar.FromObject(number).As<ulong>(), isKey: false), AllowsNumbers);
}

internal sealed class EnumTextBinding<T> : EnumTextBinding
    where T : struct
{
    private readonly ScalarKind _kind = ScalarKinds.Of(typeof(T));

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new TextEncoder<TWriter>(this, rules.JsonOptions?.DictionaryKeyPolicy);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new TextDecoder<TReader>(this);

    private bool TryConvert(scoped in Scalar scalar, BinaronSerializer options, out T value)
    {
        if (scalar.Kind == ScalarKind.String && TryParse(scalar.Chars, out ulong bits))
        {
            value = Scalar.From(_kind, bits).As<T>();
            return true;
        }

        return ScalarFit.TryConvert(scalar, options, out value);
    }

    private sealed class TextEncoder<TWriter>(EnumTextBinding<T> names, JsonNamingPolicy? keyPolicy) : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => false;

        public override bool Write(ref TWriter writer, T value)
        {
            var number = Scalar.From(names._kind, value);
            if (names.NameOf(number.As<ulong>(), isKey: false) is { } name)
            {
                return writer.WriteString(name);
            }

            return names.AllowsNumbers
                ? writer.WriteScalar(number, ScalarStyle.Plain)
                : writer.Context.Fail($"The {Faults.Name(typeof(T))} {value} has no name, and its StringEnumConverter allows no numbers.");
        }

        public bool WriteKey(ref TWriter writer, T key)
        {
            var number = Scalar.From(names._kind, key);
            return names.NameOf(number.As<ulong>(), isKey: true) is { } name
                ? writer.WriteName(keyPolicy?.ConvertName(name) ?? name)
                : writer.WriteScalar(number, ScalarStyle.Key);
        }
    }

    private sealed class TextDecoder<TReader>(EnumTextBinding<T> names) : ConvertingDecoder<TReader, T>, IKeyDecoder<T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => false;

        protected override bool Convert(ReadContext context, scoped in Scalar scalar, long offset, ref T value)
        {
            // Binary numbers are what release 5.0 stored, whatever the converter allowed.
            bool isNumber = scalar.Kind == ScalarKind.Number || (scalar.Kind == ScalarKind.String && long.TryParse(scalar.Chars, out _) && !names.TryParse(scalar.Chars, out _));
            if (isNumber && !names.AllowsNumbers)
            {
                return context.Mismatch(Faults.Mismatch($"a name of {Faults.Name(typeof(T))}", ScalarText.Describe(scalar)), offset);
            }

            return names.TryConvert(scalar, context.Options, out value) || context.Mismatch(ScalarFit.Explain(scalar, typeof(T), context.Options), offset);
        }

        public bool TryReadKey(ReadContext context, scoped in Scalar name, out T key) => names.TryConvert(name, context.Options, out key);
    }
}
