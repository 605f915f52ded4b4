using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Surrogates;

/// <summary>Binds a type to the conversion of one of its ancestors, which then has to give back this type.</summary>
internal abstract class DerivedSurrogateBinding : Binding
{
    public override Outline Describe(Rules rules, Type type) => Conversion.Describe(rules, type);

    protected SurrogateBinding Conversion { get; private set; } = null!;

    public static Binding Of(Type type, SurrogateBinding conversion)
    {
        var binding = (DerivedSurrogateBinding)Create(typeof(DerivedSurrogateBinding<>), type);
        binding.Conversion = conversion;
        return binding;
    }
}

internal sealed class DerivedSurrogateBinding<T> : DerivedSurrogateBinding
{
    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new BoxedEncoder<TWriter, T>(Conversion.CreateEncoder<TWriter>(rules));

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new NarrowingDecoder<TReader>(rules, Conversion);

    private sealed class NarrowingDecoder<TReader>(Rules rules, SurrogateBinding conversion) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        private readonly Decoder<TReader> _ancestors = conversion.CreateDecoder<TReader>(rules);
        private StrongBox<string[]?>? _stored;

        private ObjectDecoder<TReader, T> Members => field ??= new(rules);

        /// <summary>The names of an object that holds the type's members: any at all if this is empty, and none if it is null.</summary>
        private string[]? Stored => (_stored ??= new(FindStoredNames())).Value;

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            if (kind is TokenKind.Stop or TokenKind.Null)
            {
                return ReadOther(ref reader, kind, ref value);
            }

            if (kind == TokenKind.Object && HasOwnMembers(ref reader))
            {
                return Members.Read(ref reader, ref value);
            }

            (ReadContext context, long offset) = (reader.Context, reader.Offset);
            object? read = null;
            return _ancestors.ReadBoxed(ref reader, ref read) ? Narrow(context, read, offset, ref value) : NarrowLater(context, offset);
        }

        private static string[] NamesOf(ObjectContract contract) => [.. contract.Members.Where(static member => member.Omission != Omission.Always).Select(static member => member.Name)];

        /// <summary>Release 5.0 stored such a type as its members. That is told from a surrogate that is no object, or has other names.</summary>
        private bool HasOwnMembers(ref TReader reader) => Stored is { } names && (names.Length == 0 || reader.PeekShape()?.Names.SequenceEqual(names) == true);

        private string[]? FindStoredNames()
        {
            Type surrogate = conversion.SurrogateType;
            if (rules.FollowsJsonContract || BinaronRules.BindBuiltIn(typeof(T)) is not ObjectBinding)
            {
                return null;
            }

            if (rules.BindingOf(surrogate) is not ObjectBinding)
            {
                return ScalarKinds.Of(surrogate) != ScalarKind.None || surrogate.IsArray ? [] : null;
            }

            string[] own = NamesOf(rules.ContractOf(typeof(T)));
            return own.Length == 0 || own.SequenceEqual(NamesOf(rules.ContractOf(surrogate))) ? null : own;
        }

        private bool Narrow(ReadContext context, object? read, long offset, ref T value)
        {
            if (read is not T && (read is not null || default(T) is not null))
            {
                string given = read is null ? "null" : $"a {Faults.Name(read.GetType())}";
                return context.Mismatch($"The surrogate of {Faults.Name(conversion.ModelType)} gave {given} where a {Faults.Name(typeof(T))} is declared. Give that type a surrogate of its own.", offset);
            }

            value = (T)read!;
            return true;
        }

        private bool NarrowLater(ReadContext context, long offset) =>
            context.Defer(default, (ref TReader _, ref T value) => context.TryTake(out object? read) ? Narrow(context, read, offset, ref value) : context.Drop());
    }
}
