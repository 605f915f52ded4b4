using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs;

/// <summary>
/// Decides how each type travels, and caches the codecs that follow. Entries are keyed weakly by type, so a
/// collectible assembly can unload. Two threads may create the same codec; one of the two is kept.
/// </summary>
internal abstract class Rules
{
    private readonly ConditionalWeakTable<Type, Entry> _entries = [];

    /// <summary>A private, unchanging copy of the call's JSON options, if it has any.</summary>
    public virtual JsonSerializerOptions? JsonOptions => null;

    /// <summary>How names are escaped in JSON; null for JSON mode's own rule.</summary>
    public virtual JavaScriptEncoder? NameEncoder => null;

    /// <summary>Whether a value is written by its declared type, whatever its runtime type, unless that is <see cref="object"/>.</summary>
    public virtual bool WritesDeclaredTypes => false;

    /// <summary>Whether a provider identifies only objects that are declared as exactly its base type.</summary>
    public virtual bool IdentifiesDeclaredBaseOnly => false;

    public Encoder<TWriter, T> Encoder<TWriter, T>()
        where TWriter : struct, IWireWriter, allows ref struct => (Encoder<TWriter, T>)Encoder<TWriter>(typeof(T));

    public Decoder<TReader, T> Decoder<TReader, T>()
        where TReader : struct, IWireReader, allows ref struct => (Decoder<TReader, T>)Decoder<TReader>(typeof(T));

    public Encoder<TWriter> Encoder<TWriter>(Type type)
        where TWriter : struct, IWireWriter, allows ref struct
    {
        Entry entry = EntryOf(type);
        return entry.Find<Encoder<TWriter>>() ?? entry.Add(entry.Binding.CreateEncoder<TWriter>(this));
    }

    public Decoder<TReader> Decoder<TReader>(Type type)
        where TReader : struct, IWireReader, allows ref struct
    {
        Entry entry = EntryOf(type);
        return entry.Find<Decoder<TReader>>() ?? entry.Add(entry.Binding.CreateDecoder<TReader>(this));
    }

    public Binding BindingOf(Type type) => EntryOf(type).Binding;

    /// <summary>The contract of a type that is bound as an object.</summary>
    public ObjectContract ContractOf(Type type)
    {
        Entry entry = EntryOf(type);
        return entry.Find<ObjectContract>() ?? entry.Add(CreateContract(type));
    }

    /// <summary>A binding for one member, or for the parameter of type <paramref name="type"/> that takes its value; null if the type's own applies.</summary>
    public virtual Binding? BindMember(MemberContract member, Type type) => null;

    /// <summary>Never throws for a type that cannot be carried: that gets a <see cref="Refusal"/>.</summary>
    protected abstract Binding Bind(Type type);

    protected abstract ObjectContract CreateContract(Type type);

    private Entry EntryOf(Type type) => _entries.TryGetValue(type, out Entry? entry) ? entry : _entries.GetOrAdd(type, new Entry(Bind(type)));

    private sealed class Entry(Binding binding)
    {
        private object[] _items = [];

        public Binding Binding { get; } = binding;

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
