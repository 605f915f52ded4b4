using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs;

/// <summary>
/// Decides how each type travels, and caches the codecs that follow. It keeps no collectible assembly loaded.
/// Two threads may create the same codec; one of the two is kept.
/// </summary>
internal abstract class Rules(RulesKey key, SurrogateSet? surrogates = null)
{
    private static int s_places;

    private readonly TypeTable<Entry> _entries = new();

    public RulesKey Key { get; } = key;

    /// <summary>Null for rules that only pass on to others.</summary>
    protected SurrogateSet? Surrogates { get; } = surrogates;

    /// <summary>The JSON options that have a say, which are read-only.</summary>
    public virtual JsonSerializerOptions? JsonOptions => Key.JsonOptions;

    /// <summary>How names are escaped in JSON; null for JSON mode's own rule.</summary>
    public virtual JavaScriptEncoder? NameEncoder => null;

    /// <summary>Whether these are System.Text.Json's rules, under which a value is written by its declared type unless that is <see cref="object"/>.</summary>
    public bool FollowsJsonContract => Key.RuleSet == RuleSet.SystemTextJson;

    /// <summary>Whether a provider identifies only objects that are declared as exactly its base type.</summary>
    public virtual bool IdentifiesDeclaredBaseOnly => false;

    /// <summary>Whether an interface's attributes have a say where an object is declared as that interface.</summary>
    public virtual bool HasViews => Key.RuleSet == RuleSet.Binaron;

    /// <summary>The rules for a map's keys, which a converter on the map's member does not reach.</summary>
    public virtual Rules ForKeys => this;

    public Encoder<TWriter, T> Encoder<TWriter, T>()
        where TWriter : struct, IWireWriter, allows ref struct => (Encoder<TWriter, T>)Encoder<TWriter>(typeof(T));

    public Decoder<TReader, T> Decoder<TReader, T>()
        where TReader : struct, IWireReader, allows ref struct => (Decoder<TReader, T>)Decoder<TReader>(typeof(T));

    public Encoder<TWriter> Encoder<TWriter>(Type type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        Entry entry = EntryOf(type);
        return (Encoder<TWriter>)(entry.Codec<TWriter>() ?? Keep(ref entry.Codec<TWriter>(),
            WriterOf(type) is var writer && writer == this ? entry.Binding.CreateEncoder<TWriter>(this) : writer.Encoder<TWriter>(type)));
    }

    public Decoder<TReader> Decoder<TReader>(Type type)
        where TReader : struct, IWireReader, allows ref struct
    {
        Entry entry = EntryOf(type);
        return (Decoder<TReader>)(entry.Codec<TReader>() ?? Keep(ref entry.Codec<TReader>(), entry.Binding.CreateDecoder<TReader>(this)));
    }

    /// <summary>The contract of a type where it is declared as this interface.</summary>
    public virtual ObjectContract CreateView(Type type, Type declared) => ContractBuilder.Build(type, JsonOptions, Key.RuleSet, Key.Adapter, declared, Key.KeepsJsonMembers);

    /// <summary>The encoder or decoder of a type for one writer or reader, if it has been made and the type is not collectible.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public object? FindCodec<TWire>(nint handle)
        where TWire : struct, allows ref struct => _entries.Find(handle)?.Codec<TWire>();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Knows(Type type) => _entries.Find(type) is not null;

    /// <summary>Lets go of the codecs of collectible types, which would otherwise keep dropped rules alive.</summary>
    public virtual void Clear() => _entries.Clear();

    public Binding BindingOf(Type type) => EntryOf(type).Binding;

    /// <summary>The contract of a type that is bound as an object.</summary>
    public ObjectContract ContractOf(Type type)
    {
        Entry entry = EntryOf(type);
        return entry.Contract ?? Keep(ref entry.Contract, Surrogates?.TravelsAsFields(type) == true ? FieldContracts.Build(type, JsonOptions) : CreateContract(type));
    }

    /// <summary>A binding for one member, or for the parameter of type <paramref name="type"/> that takes its value; null if the type's own applies.</summary>
    public virtual Binding? BindMember(MemberContract member, Type type) => null;

    /// <summary>A type as it is written.</summary>
    public Site WrittenSite(Type type) => new(WriterOf(type), type);

    /// <summary>The rules that write a type and all that is inside it.</summary>
    protected virtual Rules WriterOf(Type type) => this;

    /// <summary>Never throws for a type that cannot be carried: that gets a <see cref="Refusal"/>.</summary>
    protected abstract Binding Bind(Type type);

    protected abstract ObjectContract CreateContract(Type type);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private Entry EntryOf(Type type) => _entries.Find(type) ?? AddEntry(type);

    private Entry AddEntry(Type type) => _entries.Add(type, new Entry(Bind(type)));

    private static T Keep<T>(ref T? place, T made)
        where T : class => Interlocked.CompareExchange(ref place, made, null) ?? made;

    private static class Place<TWire>
        where TWire : allows ref struct
    {
        public static readonly int Index = Interlocked.Increment(ref s_places) - 1;
    }

    private sealed class Entry(Binding binding)
    {
        public ObjectContract? Contract;

        /// <summary>One for each writer and reader.</summary>
        private InlineArray6<object?> _codecs;

        public Binding Binding { get; } = binding;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ref object? Codec<TWire>()
            where TWire : struct, allows ref struct => ref _codecs[Place<TWire>.Index];
    }
}
