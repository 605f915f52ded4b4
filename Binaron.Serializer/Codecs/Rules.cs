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
    private static int s_lastPlace;

    private readonly TypeTable<Entry> _entries = new();

    /// <summary>The codecs that were asked for by their type arguments, each at its <see cref="Place{TCodec}"/>.</summary>
    private object?[] _placed = [];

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

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Encoder<TWriter, T> Encoder<TWriter, T>()
        where TWriter : struct, IWireWriter, allows ref struct => Placed<Encoder<TWriter, T>>() ?? Put((Encoder<TWriter, T>)Encoder<TWriter>(typeof(T)));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Decoder<TReader, T> Decoder<TReader, T>()
        where TReader : struct, IWireReader, allows ref struct => Placed<Decoder<TReader, T>>() ?? Put((Decoder<TReader, T>)Decoder<TReader>(typeof(T)));

    public Encoder<TWriter> Encoder<TWriter>(Type type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        Entry entry = EntryOf(type);
        return entry.Find<Encoder<TWriter>>() ?? entry.Add(WriterOf(type) is var writer && writer == this ? entry.Binding.CreateEncoder<TWriter>(this) : writer.Encoder<TWriter>(type));
    }

    public Decoder<TReader> Decoder<TReader>(Type type)
        where TReader : struct, IWireReader, allows ref struct
    {
        Entry entry = EntryOf(type);
        return entry.Find<Decoder<TReader>>() ?? entry.Add(entry.Binding.CreateDecoder<TReader>(this));
    }

    /// <summary>The contract of a type where it is declared as this interface.</summary>
    public virtual ObjectContract CreateView(Type type, Type declared) => ContractBuilder.Build(type, JsonOptions, Key.RuleSet, Key.Adapter, declared, Key.KeepsJsonMembers);

    /// <summary>The encoder for a call that is given its type at run time.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Encoder<TWriter, object?> RootEncoder<TWriter>(Type type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        Entry entry = EntryOf(type);
        return entry.LastRootEncoder as Encoder<TWriter, object?> ?? (Encoder<TWriter, object?>)(entry.LastRootEncoder = Encoder<TWriter>(type).Boxed);
    }

    /// <summary>The decoder for a call that is given its type at run time.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Decoder<TReader, object?> RootDecoder<TReader>(Type type)
        where TReader : struct, IWireReader, allows ref struct
    {
        Entry entry = EntryOf(type);
        return entry.LastRootDecoder as Decoder<TReader, object?> ?? (Decoder<TReader, object?>)(entry.LastRootDecoder = Decoder<TReader>(type).Boxed);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Knows(Type type) => _entries.Find(type) is not null;

    /// <summary>Lets go of the codecs of collectible types, which would otherwise keep dropped rules alive.</summary>
    public virtual void Clear() => _entries.Clear();

    public Binding BindingOf(Type type) => EntryOf(type).Binding;

    /// <summary>The contract of a type that is bound as an object.</summary>
    public ObjectContract ContractOf(Type type)
    {
        Entry entry = EntryOf(type);
        return entry.Find<ObjectContract>() ?? entry.Add(Surrogates?.TravelsAsFields(type) == true ? FieldContracts.Build(type, JsonOptions) : CreateContract(type));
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

    /// <summary>Invariant: only <see cref="Put"/> stores at a place, and only a codec of that place's type.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private TCodec? Placed<TCodec>()
        where TCodec : class
    {
        object?[] placed = _placed;
        int place = Place<TCodec>.Index;
        return (uint)place < (uint)placed.Length ? Unsafe.As<TCodec>(placed[place]) : null;
    }

    /// <summary>A store that another thread's growing loses is only made again.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private TCodec Put<TCodec>(TCodec codec)
        where TCodec : class
    {
        int place = Place<TCodec>.Index;
        if (place >= 0)
        {
            object?[] placed = _placed;
            Array.Resize(ref placed, place < placed.Length ? placed.Length : place + 16);
            placed[place] = codec;
            _placed = placed;
        }

        return codec;
    }

    /// <summary>A plug-in's type has none, since the rules may outlive it.</summary>
    private static class Place<TCodec>
    {
        public static readonly int Index = typeof(TCodec).IsCollectible ? -1 : Interlocked.Increment(ref s_lastPlace);
    }

    private sealed class Entry(Binding binding)
    {
        private object[] _items = [];

        public Binding Binding { get; } = binding;

        public object? LastRootEncoder { get; set; }

        public object? LastRootDecoder { get; set; }

        public T? Find<T>()
            where T : class
        {
            foreach (object item in _items)
            {
                if (item is T found)
                {
                    return found;
                }
            }

            return null;
        }

        public T Add<T>(T item)
            where T : class
        {
            lock (this)
            {
                if (Find<T>() is { } earlier)
                {
                    return earlier;
                }

                _items = [.. _items, item];
                return item;
            }
        }
    }
}
