using System.Runtime.Serialization;
using System.Text.Json;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>Honours or refuses what a model asks of Json.NET for a value. An adapter's answer comes first.</summary>
internal static class JsonNetBindings
{
    private const string Package = "Reference the package Binaron.Serializer.JsonNet and call WithJsonNet()";

    /// <summary>Binds a type, given the binding that it would have without all this.</summary>
    public static Binding Bind(BinaronRules rules, Type type, Binding usual)
    {
        // Only the usual decoder of an object slot knows identifiers and references.
        bool isKept = type == typeof(object) && (rules.Key.PreservesReferences || rules.Key.FactoryBases.Types.Contains(type));
        if (rules.Key.Adapter is { } adapter && !isKept && Adapt(adapter, new() { Type = type, JsonOptions = rules.JsonOptions }, usual) is { } adapted)
        {
            return adapted;
        }

        if (type.Assembly == typeof(object).Assembly || type.IsArray)
        {
            return usual;
        }

        if (type.Namespace == "Newtonsoft.Json.Linq" && typeof(System.Collections.IEnumerable).IsAssignableFrom(type) && rules.Key.RuleSet != RuleSet.WebClient)
        {
            return Refusal.Saying(type, $"The type {Faults.Name(type)} cannot be serialized: it is a node of Json.NET's. {Package}, or use JsonNode.");
        }

        var annotations = Annotations.OfType(type);
        if (OptionBindings.TryHandOver(type, annotations, rules.JsonOptions) is { } classified)
        {
            return classified;
        }

        // System.Text.Json, in a server or in what we take the place of, knows nothing of all this.
        if (rules.Key.RuleSet == RuleSet.WebClient || rules.Key.KeepsJsonMembers)
        {
            return usual;
        }

        bool isObject = usual is ObjectBinding;
        if (annotations.Form?.Converter is null && WhyForeign(type, annotations, isObject) is { } reason)
        {
            return Refuse(type, usual, $"The type {Faults.Name(type)} cannot be serialized: {reason}.");
        }

        if (usual is ICollectionBinding && rules.Key.RuleSet == RuleSet.Binaron)
        {
            usual = CallbackBinding.Over(type, usual);
        }

        // An object's item settings are those of its members.
        return annotations is { Form: null, ItemForm: null } ? usual : Apply(rules, type, annotations.Form, isObject ? null : annotations.ItemForm, usual, null);
    }

    /// <summary>Null if the member's value travels as any other of its type.</summary>
    public static Binding? TryBind(BinaronRules rules, MemberContract member, Type type)
    {
        if (member.Form is null && member.ItemForm is null)
        {
            return null;
        }

        var site = new ValueSite { Type = type, Owner = member.Owner, Member = member.Model.Info, JsonOptions = rules.JsonOptions };
        Binding usual = ConverterBindings.TryBind(member, type, rules.JsonOptions) ?? new RulesBinding(rules, type);
        return (rules.Key.Adapter is { } adapter ? Adapt(adapter, site, usual) : null) ?? Apply(rules, type, member.Form, member.ItemForm, usual, site);
    }

    private static SplitBinding? Adapt(SerializerAdapter adapter, ValueSite site, Binding usual)
    {
        Binding? For(bool isJson, bool isReading)
        {
            ValueSite asked = site with { IsJson = isJson, IsReading = isReading };
            if (adapter.FindConverter(asked) is { } converter)
            {
                return ConverterBindings.Bind(site.Type, converter, Lenient.Options);
            }

            if (adapter.FindSurrogate(asked) is not { } surrogate)
            {
                return null;
            }

            Binding values = SurrogateBinding.Fixed(surrogate);
            return isReading && site.Type != typeof(object) && adapter.FindConverter(asked with { IsJson = true }) is { } forNulls
                ? NullReadingBinding.Of(site.Type, values, ConverterBindings.Bind(site.Type, forNulls, Lenient.Options))
                : values;
        }

        Binding?[] found = [For(false, false), For(false, true), For(true, false), For(true, true)];
        return Array.TrueForAll(found, static binding => binding is null) ? null : new SplitBinding(found[0] ?? usual, found[1] ?? usual, found[2] ?? usual, found[3] ?? usual);
    }

    private static string? WhyForeign(Type type, Annotations annotations, bool isObject)
    {
        if (!isObject)
        {
            if (annotations.UnknownToUs is { } unknown)
            {
                return $"it has {unknown}, which may change what travels and is newer than this library. Convert it with a Surrogate or a JsonConverter";
            }

            return annotations.NamingStrategy?.Processes("ProcessDictionaryKeys") == true ? $"a naming strategy of Json.NET's changes its keys. {Package}" : null;
        }

        if (annotations.NamingStrategy?.Processes("ProcessExtensionDataNames") == true && TypeModel.Of(type).Members.Exists(static member => Annotations.Of(member).IsExtensionData))
        {
            return "its naming strategy changes the names of its extension data, which would not read back as they were. Switch ProcessExtensionDataNames off";
        }

        if (annotations.TravelsAsFields)
        {
            return $"Json.NET writes it as its fields. {Package}, or use Surrogate.Fields";
        }

#pragma warning disable SYSLIB0050 // The flag is how [Serializable] is stored.
        bool writesItself = type.IsSerializable && type.IsAssignableTo(typeof(ISerializable)) && !annotations.IsMarkedObject && !type.IsAssignableTo(typeof(Exception));
#pragma warning restore SYSLIB0050
        return writesItself ? $"it writes itself through ISerializable. {Package}, convert it with a Surrogate, or list its members with [DataContract]" : null;
    }

    private static Binding Apply(BinaronRules rules, Type type, JsonNetForm? form, JsonNetForm? itemForm, Binding usual, ValueSite? member)
    {
        if (form?.Converter is { } converter)
        {
            return Convert(rules, type, converter, usual, member);
        }

        if (itemForm is not null && PartBinding.PartOf(type) is var item && item != (Nullable.GetUnderlyingType(type) ?? type))
        {
            var plain = new RulesBinding(rules, item);
            Binding? adapted = rules.Key.Adapter is { } adapter && member is { } site ? Adapt(adapter, site with { Type = item, IsItem = true }, plain) : null;
            usual = PartBinding.Of(type, item, adapted ?? Apply(rules, item, itemForm, null, plain, member), member is null ? usual : null);
        }
        else if (itemForm?.Converter is { } stray)
        {
            // The items of an object are its members, whose contract is shared by all who hold one.
            return Refuse(type, usual, $"{Subject(type, member)} cannot be serialized: its ItemConverterType {stray.Type.Name} is for the members of an object. Put it on that object's [JsonObject].");
        }

        // A struct has no identity and no derived types.
        bool asksForMetadata = form is { IsReference: true } or { TypeNames: not (null or TypeNames.None) };
        bool takesMetadata = rules.Key.RuleSet != RuleSet.WebClient && !type.IsValueType && type != typeof(string);
        return asksForMetadata && takesMetadata ? MetadataGuard.Of(rules, type, form!, usual) : usual;
    }

    private static Binding Convert(BinaronRules rules, Type type, JsonNetPart converter, Binding usual, ValueSite? member)
    {
        if (converter.IsStringEnumConverter && PartBinding.PartOf(type) is { IsEnum: true } enumType)
        {
            // A server reads numbers.
            if (rules.Key.RuleSet == RuleSet.WebClient)
            {
                return usual;
            }

            if (EnumTextBinding.TryBind(enumType, converter.Arguments) is { } names)
            {
                return PartBinding.Of(type, enumType, names, member is null ? usual : null);
            }
        }

        // What the user gave the member's type takes the converter's place. One for all strings knows nothing of this member, which may be masked.
        if (member is not null && type != typeof(string) && type != typeof(object) && rules.IsConverted(Nullable.GetUnderlyingType(type) ?? type))
        {
            return usual;
        }

        return Refuse(
            type,
            usual,
            $"{Subject(type, member)} cannot be serialized: it has Json.NET's converter {converter.Type.Name}. {Package}, or put a System.Text.Json converter beside it.");
    }

    /// <summary>Release 5.0 wrote such a value as usual, and no other program wrote binary.</summary>
    private static SplitBinding Refuse(Type type, Binding usual, string message)
    {
        Binding refusal = Refusal.Saying(type, message);
        return new(refusal, usual, refusal, refusal);
    }

    private static string Subject(Type type, ValueSite? member) =>
        member?.Member is { } info ? $"The member {Faults.Name(info.DeclaringType!)}.{info.Name}" : $"The type {Faults.Name(type)}";

    /// <summary>The format's reader has judged a value's syntax and depth before a converter gets it.</summary>
    private static class Lenient
    {
        public static readonly JsonSerializerOptions Options = new() { MaxDepth = int.MaxValue, AllowTrailingCommas = true, ReadCommentHandling = JsonCommentHandling.Skip };
    }
}
