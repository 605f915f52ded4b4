using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>
/// A value for which a model asks Json.NET for <c>$id</c> or <c>$type</c>. It travels as usual where the serializer keeps references
/// or has an identifier for it. Otherwise it is not written, and JSON that has such a member is not read as if it had none.
/// </summary>
internal abstract class MetadataGuard : Binding
{
    protected const string NeedsReferences = "Json.NET keeps its identity (IsReference). Set PreserveReferences, for the writer and the reader";
    protected const string NeedsIdentifier = "Json.NET writes its type's name (TypeNameHandling), and no type is ever loaded by name here. List the types with [JsonDerivedType] or a TypeMap";

    protected Rules Rules { get; private set; } = null!;

    protected Binding Usual { get; private set; } = null!;

    protected bool LacksReferences { get; private set; }

    protected TypeNames TypeNames { get; private set; }

    public static Binding Of(Rules rules, Type type, JsonNetForm form, Binding usual)
    {
        bool lacksReferences = form.IsReference == true && !rules.Key.PreservesReferences;
        if (!lacksReferences && form.TypeNames is null or TypeNames.None)
        {
            return usual;
        }

        var guard = (MetadataGuard)Create(typeof(MetadataGuard<>), type);
        (guard.Rules, guard.Usual, guard.LacksReferences, guard.TypeNames) = (rules, usual, lacksReferences, form.TypeNames ?? TypeNames.None);
        return guard;
    }
}

internal sealed class MetadataGuard<T> : MetadataGuard
{
    private bool IsListed => Rules.BindingOf(typeof(T)) is ObjectBinding && Rules.ContractOf(typeof(T)).Polymorphism is not null;

    public override Outline Describe(Rules rules, Type type) =>
        !type.IsAbstract && Objection(type) is { } reason ? new RefusedOutline(Describe(type, reason)) : Outline.As(rules, type, Usual);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new GuardingEncoder<TWriter>(this, (Encoder<TWriter, T>)Usual.CreateEncoder<TWriter>(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        TReader.IsText ? new GuardingDecoder<TReader>(this, (Decoder<TReader, T>)Usual.CreateDecoder<TReader>(rules)) : Usual.CreateDecoder<TReader>(rules);

    private static string Describe(Type type, string reason) => $"The {Faults.Name(type)} cannot be serialized: {reason}.";

    /// <summary>Why a value of this type cannot be written, or null.</summary>
    private string? Objection(Type type)
    {
        if (type == typeof(string) || (type.IsValueType && Rules.BindingOf(type) is not ObjectBinding))
        {
            return null;
        }

        if (LacksReferences && !type.IsValueType)
        {
            return NeedsReferences;
        }

        bool isObject = Rules.BindingOf(type) is ObjectBinding;
        bool isNamed = TypeNames.HasFlag(isObject ? TypeNames.Objects : TypeNames.Arrays)
            || (TypeNames.HasFlag(TypeNames.Auto) && type != typeof(T) && (isObject || typeof(T) == typeof(object)));
        bool isIdentified = isObject && (IsListed || Array.Exists(Rules.Key.ProviderBases.Types, type.IsAssignableTo));
        return isNamed && !isIdentified ? NeedsIdentifier : null;
    }

    private sealed class GuardingEncoder<TWriter>(MetadataGuard<T> guard, Encoder<TWriter, T> inner) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool Write(ref TWriter writer, T value) => (value is null || Admit(writer.Context, value.GetType())) && inner.Write(ref writer, value);

        public override bool WriteUntyped(ref TWriter writer, object value) => Admit(writer.Context, value.GetType()) && inner.WriteUntyped(ref writer, value);

        public override bool WriteAs(ref TWriter writer, object value, EncodedIdentifier? identifier) =>
            Admit(writer.Context, value.GetType()) && inner.WriteAs(ref writer, value, identifier);

        private bool Admit(WriteContext context, Type type) => guard.Objection(type) is not { } reason || context.Refuse(Describe(type, reason));
    }

    private sealed class GuardingDecoder<TReader>(MetadataGuard<T> guard, Decoder<TReader, T> inner) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        /// <summary>The members that would be lost on the usual decoder. An object can do without its own <c>$id</c>.</summary>
        private string[] Names => field ??=
        [
            .. guard.LacksReferences ? ["$ref"] : (string[])[],
            .. guard.LacksReferences && inner is not IObjectDecoder<TReader> ? ["$id"] : (string[])[],
            .. guard.TypeNames != TypeNames.None && !guard.IsListed && !Array.Exists(guard.Rules.Key.FactoryBases.Types, IsRelated) ? ["$type"] : (string[])[],
        ];

        public override bool WantsInitial => inner.WantsInitial;

        public override bool CanFill(object instance) => inner.CanFill(instance);

        public override Decoder<TReader> Filler(FillMode mode) => new GuardingDecoder<TReader>(guard, (Decoder<TReader, T>)inner.Filler(mode));

        public override object Transfer(ReadContext context, object read, object existing, FillMode? mode) => inner.Transfer(context, read, existing, mode);

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind == TokenKind.Stop)
            {
                return Retry(ref reader, value);
            }

            foreach (string name in kind == TokenKind.Object ? Names : [])
            {
                if (!reader.ReadIdentifier(name, out Scalar found))
                {
                    return Retry(ref reader, value);
                }

                if (found.Kind != ScalarKind.None)
                {
                    return reader.Context.Refuse(Describe(typeof(T), name == "$type" ? NeedsIdentifier : NeedsReferences));
                }
            }

            return inner.Read(ref reader, ref value);
        }

        private static bool IsRelated(Type factoryBase) => factoryBase.IsAssignableFrom(typeof(T)) || (typeof(T).IsAbstract && factoryBase.IsAssignableTo(typeof(T)));
    }
}
