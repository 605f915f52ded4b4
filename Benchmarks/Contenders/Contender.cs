using System.Buffers;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Unicode;

namespace Benchmarks.Contenders;

/// <summary>A serializer in one configuration. Creating one must not touch its library, so that a first call can be timed.</summary>
/// <param name="name">Its name on the command line.</param>
/// <param name="title">Its name in tables.</param>
internal abstract class Contender(string name, string title)
{
    /// <summary>The escaping of JSON mode, which every JSON writer is given: HTML's characters, but not text outside ASCII.</summary>
    public static JavaScriptEncoder Escaping => field ??= JavaScriptEncoder.Create(UnicodeRanges.All);

    public string Name { get; } = name;

    public string Title { get; } = title;

    public virtual bool IsJson => false;

    public virtual bool IsOurs => false;

    public abstract Serializer<T> For<T>();

    /// <summary>A JSON document in this contender's format.</summary>
    public virtual byte[] FromJson(byte[] json) => IsJson ? json : throw new NotSupportedException($"{Title} needs a type.");
}

/// <summary>A contender's calls for one type, each in the fastest way that the library offers.</summary>
internal abstract class Serializer<T>
{
    private readonly ArrayBufferWriter<byte> _text = new();

    public abstract void Write(T value, ArrayBufferWriter<byte> output);

    public abstract T Read(byte[] message);

    public abstract void Write(T value, Stream output);

    public abstract T Read(Stream input);

    public virtual string WriteString(T value)
    {
        _text.ResetWrittenCount();
        Write(value, _text);
        return Encoding.UTF8.GetString(_text.WrittenSpan);
    }

    public virtual T ReadString(string json) => Read(Encoding.UTF8.GetBytes(json));

    public byte[] ToBytes(T value)
    {
        var output = new ArrayBufferWriter<byte>();
        Write(value, output);
        return output.WrittenSpan.ToArray();
    }
}
