using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Leaves whole values to System.Text.Json, or to a converter that it calls. Any format carries the JSON that results.</summary>
internal abstract class BridgeBinding : Binding
{
    /// <summary>Binds a type to a converter that is not a factory.</summary>
    public static BridgeBinding Of(Type type, JsonConverter converter, JsonSerializerOptions options, JsonNumberHandling? numberHandling = null)
    {
        var bridge = (BridgeBinding)Create(typeof(BridgeBinding<>), type);
        bridge.Info = bridge.CreateInfo(converter, options);
        bridge.Info.PolymorphismOptions = null;
        bridge.Info.NumberHandling = numberHandling;
        bridge.Info.MakeReadOnly();
        return bridge;
    }

    public static BridgeBinding Of(JsonTypeInfo info)
    {
        var bridge = (BridgeBinding)Create(typeof(BridgeBinding<>), info.Type);
        bridge.Info = info;
        return bridge;
    }

    public JsonTypeInfo Info { get; private set; } = null!;

    /// <summary>Whether the converter is System.Text.Json's own, and so gives the same answer every time.</summary>
    public bool IsBuiltIn => Info.Converter.GetType().Assembly == typeof(JsonConverter).Assembly;

    /// <summary>The binding of a scalar in the keys of a map whose values have this converter.</summary>
    public abstract Binding AsKey(Rules usual);

    protected abstract JsonTypeInfo CreateInfo(JsonConverter converter, JsonSerializerOptions options);
}

internal sealed class BridgeBinding<T> : BridgeBinding
{
    private JsonTypeInfo<T> TypedInfo => (JsonTypeInfo<T>)Info;

    /// <summary>What a built-in converter says about each of an enum's values is asked once.</summary>
    private EnumNameCodecs<T>? Names => field ??= typeof(T).IsEnum && IsBuiltIn ? new(NameOf) : null;

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules)
    {
        var bridge = new BridgeEncoder<TWriter, T>(TypedInfo);
        return Names?.Encoder(rules, bridge) ?? bridge;
    }

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules)
    {
        var bridge = new BridgeDecoder<TReader, T>(TypedInfo);
        return Names?.Decoder(bridge) ?? bridge;
    }

    public override Outline Describe(Rules rules, Type type)
    {
        if (!IsBuiltIn)
        {
            return new OpaqueOutline(Info.Converter.GetType()) { HasNull = Nullable.GetUnderlyingType(type) is not null };
        }

        if (!type.IsEnum)
        {
            return ModelOutlines.Of(rules, Info) with { HasNull = Nullable.GetUnderlyingType(type) is not null };
        }

        bool hasNames = Enum.GetValuesAsUnderlyingType(type) is { Length: > 0 } values && NameOf((T)values.GetValue(0)!) is not null;
        return new EnumOutline(hasNames ? number => NameOf((T)number) : null, ReadsNumbers());
    }

    public override Binding AsKey(Rules usual) => new UnconvertedKeyBinding<T>(usual, TypedInfo);

    protected override JsonTypeInfo CreateInfo(JsonConverter converter, JsonSerializerOptions options) => JsonMetadataServices.CreateValueInfo<T>(options, converter);

    /// <summary>The converter does not show its settings.</summary>
    private bool ReadsNumbers()
    {
        try
        {
            JsonSerializer.Deserialize("0"u8, TypedInfo);
            return true;
        }
        catch (JsonException)
        {
            return false;
        }
    }

    private string? NameOf(T value) =>
        JsonSerializer.SerializeToUtf8Bytes(value, TypedInfo) is [(byte)'"', ..] json ? JsonTokens.Unescape(json.AsSpan(1..^1)) : null;
}
