using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer;

/// <summary>The settings and converters of JSON options, without their resolvers. Options that can still change are compared for every call, so it is spelled out.</summary>
internal readonly struct JsonOptionsValue(JsonSerializerOptions options)
{
    private readonly long _choices = ChoicesOf(options);
    private readonly int _switches = SwitchesOf(options);
    private readonly int _maxDepth = options.MaxDepth;
    private readonly JsonNamingPolicy? _names = options.PropertyNamingPolicy;
    private readonly JsonNamingPolicy? _keys = options.DictionaryKeyPolicy;
    private readonly JavaScriptEncoder? _encoder = options.Encoder;
    private readonly ReferenceHandler? _references = options.ReferenceHandler;
    private readonly JsonConverter[] _converters = [.. options.Converters];

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Matches(JsonSerializerOptions other) =>
        _switches == SwitchesOf(other) && _choices == ChoicesOf(other) && _maxDepth == other.MaxDepth
        && _names == other.PropertyNamingPolicy && _keys == other.DictionaryKeyPolicy && _encoder == other.Encoder && _references == other.ReferenceHandler
        && HasConverters(other.Converters);

#pragma warning disable SYSLIB0020 // The obsolete option still takes effect.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int SwitchesOf(JsonSerializerOptions options) =>
        Bit(options.WriteIndented, 0) | Bit(options.IgnoreNullValues, 1) | Bit(options.IgnoreReadOnlyFields, 2) | Bit(options.IgnoreReadOnlyProperties, 3)
        | Bit(options.IncludeFields, 4) | Bit(options.AllowDuplicateProperties, 5) | Bit(options.AllowOutOfOrderMetadataProperties, 6)
        | Bit(options.AllowTrailingCommas, 7) | Bit(options.PropertyNameCaseInsensitive, 8) | Bit(options.RespectNullableAnnotations, 9)
        | Bit(options.RespectRequiredConstructorParameters, 10);
#pragma warning restore SYSLIB0020

    /// <summary>Each fits in its bits, since the options accept no other values. The two kinds of new line differ in length.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static long ChoicesOf(JsonSerializerOptions options) =>
        (long)options.DefaultIgnoreCondition | ((long)options.NumberHandling << 6) | ((long)options.ReadCommentHandling << 12)
        | ((long)options.PreferredObjectCreationHandling << 18) | ((long)options.UnknownTypeHandling << 24) | ((long)options.UnmappedMemberHandling << 30)
        | ((long)options.IndentCharacter << 36) | ((long)options.IndentSize << 44) | ((long)options.NewLine.Length << 52);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Bit(bool isOn, int place) => Unsafe.BitCast<bool, byte>(isOn) << place;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool HasConverters(IList<JsonConverter> converters)
    {
        bool areSame = converters.Count == _converters.Length;
        for (int i = 0; areSame && i < _converters.Length; i++)
        {
            areSame = converters[i] == _converters[i];
        }

        return areSame;
    }
}
