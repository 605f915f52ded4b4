using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Dynamic;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Finds the <see cref="JsonConverter"/> or number handling that applies to a type or a member.</summary>
internal static class ConverterBindings
{
    /// <summary>Binds a type to a converter in the options, or else to the one that its attribute names.</summary>
    public static Binding? TryBind(Type type, JsonSerializerOptions? options) => MayBind(type, options) ? Find(type, options) : null;

    /// <summary>False if the type certainly has no converter. It runs no user code.</summary>
    public static bool MayBind(Type type, JsonSerializerOptions? options) =>
        options is not null ? type != typeof(KeptValue) : type.Assembly != typeof(object).Assembly && HasAttribute(type);

    /// <summary>Binds a member to its own converter or number handling.</summary>
    public static Binding? TryBind(MemberContract member, Type type, JsonSerializerOptions? options)
    {
        if (member.Converter is { } converter)
        {
            Type part = converter.CanConvert(type) ? type : PartBinding.PartOf(type);
            return PartBinding.Of(type, part, Bind(part, converter, options));
        }

        if (member.NumberHandling is { } handling && PartBinding.PartOf(type) is var number && QuotedNumberBinding.IsNumber(number) && FindConverter(number, options) is null)
        {
            return PartBinding.Of(type, number, Quotes(handling) ? QuotedNumberBinding.Of(number) : Scalars.ScalarBindings.TryBind(number)!);
        }

        return member.HasForeignConverter ? new ForeignConverterBinding(type) : null;
    }

    /// <summary>Binds a type to a converter or converter factory.</summary>
    public static Binding Bind(Type type, JsonConverter converter, JsonSerializerOptions? options)
    {
        JsonSerializerOptions frozen = Frozen.Of(options);
        LoadKeyFallback(type);
        JsonConverter? own = !converter.CanConvert(type) ? null : converter is JsonConverterFactory factory ? factory.CreateConverter(type, frozen) : converter;
        return own?.Type is { } converted && (converted.IsAssignableFrom(type) || type.IsAssignableFrom(converted))
            ? BridgeBinding.Of(type, own, frozen)
            : Refusal.Of(type, $"its converter {Faults.Name(converter.GetType())} does not convert it");
    }

    /// <summary>The converter that an attribute names, or null if it names none that can be created.</summary>
    public static JsonConverter? Create(JsonConverterAttribute attribute, Type type) =>
        attribute.ConverterType is not { } named ? attribute.CreateConverter(type)
        : named.ContainsGenericParameters || named.IsAbstract ? null
        : named.GetConstructor(Type.EmptyTypes)?.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null) as JsonConverter;

    /// <summary>
    /// A converter that spells no keys leaves them to System.Text.Json's built-in one, which that library finds only
    /// after something in the process has asked it for one by reflection.
    /// </summary>
    [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Reflection is used only where System.Text.Json has it switched on.")]
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
    private static void LoadKeyFallback(Type type)
    {
        if (JsonSerializer.IsReflectionEnabledByDefault && type.Namespace == "System")
        {
            _ = JsonSerializerOptions.Default.GetConverter(typeof(int));
        }
    }

    private static bool Quotes(JsonNumberHandling handling) => (handling & JsonNumberHandling.WriteAsString) != 0;

    private static bool HasAttribute(Type type) => type.IsDefined(typeof(JsonConverterAttribute), inherit: false);

    private static JsonConverter? FindConverter(Type type, JsonSerializerOptions? options) => options?.Converters.FirstOrDefault(converter => converter.CanConvert(type));

    private static Binding? Find(Type type, JsonSerializerOptions? options)
    {
        if (FindConverter(type, options) is { } converter)
        {
            return Bind(type, converter, options);
        }

        if (type.GetCustomAttributes<JsonConverterAttribute>(inherit: false).FirstOrDefault() is { } attribute)
        {
            return Create(attribute, type) is { } named
                ? Bind(type, named, options)
                : Refusal.Of(type, "its [JsonConverter] names no converter with a public parameterless constructor");
        }

        return Quotes(options!.NumberHandling) && QuotedNumberBinding.IsNumber(type) ? QuotedNumberBinding.Of(type) : null;
    }

    /// <summary>The options that converters are given: read-only, and able to serialize other types.</summary>
    private static class Frozen
    {
        private static readonly ConditionalWeakTable<JsonSerializerOptions, JsonSerializerOptions> Copies = [];
        private static readonly JsonSerializerOptions Plain = new();

        public static JsonSerializerOptions Of(JsonSerializerOptions? options) =>
            options is { IsReadOnly: true, TypeInfoResolver: not null } ? options : Copies.GetValue(options ?? Plain, Copy);

        [UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "Reflection is used only where System.Text.Json has it switched on.")]
        [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "As above.")]
        private static JsonSerializerOptions Copy(JsonSerializerOptions options)
        {
            var copy = new JsonSerializerOptions(options);
            copy.TypeInfoResolver ??= JsonSerializer.IsReflectionEnabledByDefault ? JsonSerializerOptions.Default.TypeInfoResolver : JsonTypeInfoResolver.Combine();
            copy.MakeReadOnly();
            return copy;
        }
    }
}
