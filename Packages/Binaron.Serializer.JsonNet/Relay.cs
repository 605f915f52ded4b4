using System.Text;
using System.Text.Json;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Linq;
using JsonSerializer = Newtonsoft.Json.JsonSerializer;
using Stj = System.Text.Json.Serialization;

namespace Binaron.Serializer.JsonNet;

/// <summary>
/// Has Json.NET write and read one value, through a converter or by its contract. The value passes as JSON text, so a
/// converter meets the very reader and writer that it was written for.
/// </summary>
internal class Relay<T>(Settings settings, ValueSite site, JsonConverter? converter) : Stj.JsonConverter<T>
{
    private readonly StoredMembers<T>? _stored = site is { IsJson: false, IsReading: true } ? StoredMembers<T>.Create() : null;

    /// <summary>Release 5.0 stored a date itself, where the converter has a number or another spelling.</summary>
    private readonly bool _mayBeStoredDate = !site.IsJson && (Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T)) is var type && (type == typeof(DateTime) || type == typeof(DateTimeOffset));

    /// <summary>And so it stored a Boolean or a number, where the converter expects text.</summary>
    private readonly bool _mayBeStoredScalar = !site.IsJson && (Nullable.GetUnderlyingType(typeof(T)) ?? typeof(T)) is var type && Type.GetTypeCode(type) is >= TypeCode.Boolean and <= TypeCode.Decimal;

    private readonly Func<object?>? _existing = site is { IsReading: true, IsItem: false, Member: not null } ? ExistingValue.Of(settings, site) : null;

    private readonly GuardedResolver _resolver = ModifiedMembers.Of(site.JsonOptions) is { } modified ? new(settings.Resolver.NamingStrategy, modified) : settings.Resolver;

    /// <summary>Json.NET lets a converter read a null, and never write one.</summary>
    public override bool HandleNull => true;

    protected Settings Settings => settings;

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
    {
        if (value is null)
        {
            writer.WriteNullValue();
            return;
        }

        // The serializer checks the text as it spells it anew.
        TextOutput output = WriteText(value);
        writer.WriteRawValue(output.Text, skipInputValidation: true);
        output.Return();
    }

    public override T? Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
    {
        bool mayBeStored = _stored?.MayBegin(reader) == true;
        ReadOnlySpan<byte> json = TextInput.Take(ref reader);
        if (mayBeStored && _stored!.TryRead(JsonElement.Parse(json), this, out T? stored))
        {
            return stored;
        }

        try
        {
            return ReadText(json);
        }
        catch (System.Text.Json.JsonException error) when (reader.TokenType == JsonTokenType.String ? _mayBeStoredDate : _mayBeStoredScalar && error.InnerException is InvalidCastException)
        {
            return System.Text.Json.JsonSerializer.Deserialize<T>(json);
        }
    }

    public TextOutput WriteText(object value)
    {
        var output = TextOutput.Rent(settings);
        try
        {
            // A derived object may have a converter of its own, unless the member names one.
            JsonSerializer serializer = settings.CreateSerializer(_resolver);
            if (converter is { CanWrite: true } && (site.Member is not null || typeof(T).IsValueType || value.GetType() == typeof(T)))
            {
                converter.WriteJson(output.Writer, value, serializer);
            }
            else
            {
                // At the root, Json.NET would look for the converter of the boxed scalar.
                if (converter is null && Nullable.GetUnderlyingType(typeof(T)) is not null)
                {
                    serializer.Converters.Clear();
                }

                serializer.Serialize(output.Writer, value, typeof(T));
            }

            return output;
        }
        catch (Newtonsoft.Json.JsonException error)
        {
            throw Wrap(error);
        }
    }

    protected static System.Text.Json.JsonException Wrap(Exception error) => new(error.Message, error);

    /// <summary>What a converter throws at a value that it did not expect. Anything else is the converter's own fault, and passes.</summary>
    protected static bool IsBadData(Exception error) =>
        error is Newtonsoft.Json.JsonException or FormatException or InvalidCastException or OverflowException or ArgumentException or System.Runtime.Serialization.SerializationException;

    protected T? ReadText(ReadOnlySpan<byte> json)
    {
        using JsonTextReader reader = TextInput.Open(json, settings);
        try
        {
            JsonSerializer serializer = settings.CreateSerializer(_resolver);
            if (converter is not { CanRead: true })
            {
                return serializer.Deserialize<T>(reader);
            }

            reader.Read();
            return converter.ReadJson(reader, typeof(T), _existing?.Invoke(), serializer) switch
            {
                T value => value,
                null when default(T) is null => default,
                var other => throw new InvalidCastException($"{converter.GetType().Name} gave {other?.GetType().Name ?? "null"}."),
            };
        }
        catch (Exception error) when (IsBadData(error))
        {
            throw Wrap(error);
        }
    }
}

/// <summary>For the types that Json.NET can read back from a dictionary's key. It gives no key to a converter.</summary>
internal sealed class KeyRelay<T> : Relay<T>
    where T : notnull
{
    /// <summary>What <see cref="StringEnumConverter"/> says about each declared value is asked once.</summary>
    private readonly Dictionary<T, byte[]> _texts = [];
    private readonly Dictionary<string, T> _values = [];

    public KeyRelay(Settings settings, ValueSite site, JsonConverter? converter)
        : base(settings, site, converter)
    {
        if (typeof(T).IsEnum && converter?.GetType() == typeof(StringEnumConverter))
        {
            foreach (T value in Enum.GetValues(typeof(T)))
            {
                Remember(value);
            }
        }
    }

    public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options)
    {
        if (typeof(T).IsEnum && _texts.TryGetValue(value, out byte[]? text))
        {
            writer.WriteRawValue(text, skipInputValidation: true);
        }
        else
        {
            base.Write(writer, value, options);
        }
    }

    public override T? Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
        _values.Count > 0 && reader is { TokenType: JsonTokenType.String, ValueIsEscaped: false } && _values.TryGetValue(reader.GetString()!, out T? value)
            ? value
            : base.Read(ref reader, typeToConvert, options);

    public override void WriteAsPropertyName(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
        writer.WritePropertyName(JObject.FromObject(new Dictionary<T, object?> { [value] = null }, ForKeys()).Properties().Single().Name);

    public override T ReadAsPropertyName(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
    {
        try
        {
            return new JObject { [reader.GetString()!] = null }.ToObject<Dictionary<T, object?>>(ForKeys())!.Keys.Single();
        }
        catch (Exception error) when (IsBadData(error))
        {
            throw Wrap(error);
        }
    }

    private JsonSerializer ForKeys()
    {
        JsonSerializer serializer = Settings.CreateSerializer();
        serializer.Converters.Clear();
        serializer.MetadataPropertyHandling = MetadataPropertyHandling.Ignore;
        return serializer;
    }

    private void Remember(T value)
    {
        try
        {
            string json = WriteText(value).Text.ToString();
            _texts[value] = Encoding.UTF8.GetBytes(json);
            _values[json.Trim('"')] = ReadText(_texts[value])!;
        }
        catch (System.Text.Json.JsonException)
        {
            // The same error comes with its path when the value is met.
        }
    }
}
