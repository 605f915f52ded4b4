using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs;

/// <summary>A type that cannot be carried. Null still can; any other value is an error with its path.</summary>
internal abstract class Refusal : Binding
{
    public const string Pointer = "a pointer means nothing outside its process";

    protected string Message { get; private set; } = "";

    public override (string? Unwritable, string? Unreadable) FindFaults(Rules rules) => (Message, null);

    /// <summary>Refuses a type. The reason completes "The type X cannot be serialized: ".</summary>
    public static Binding Of(Type type, string reason) => Saying(type, Describe(type, reason));

    public static Binding Saying(Type type, string message)
    {
        var refusal = (Refusal)Create(typeof(Refusal<>), type);
        refusal.Message = message;
        return refusal;
    }

    public static string Describe(Type type, string reason) =>
        $"The type {Faults.Name(type)} cannot be serialized: {reason}. Leave the member out with [IgnoreDataMember], or convert it with a Surrogate or a JsonConverter.";
}

internal sealed class Refusal<T> : Refusal
{
    /// <summary>A shortcut would carry such a value past its refusal.</summary>
    private static bool IsScalar => typeof(T).IsValueType || typeof(T) == typeof(string);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) => new RefusingEncoder<TWriter>(Message);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) => new RefusingDecoder<TReader>(Message);

    private sealed class RefusingEncoder<TWriter>(string message) : Encoder<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override bool AllowsShortcut => !IsScalar;

        public override bool Write(ref TWriter writer, T value)
        {
            if (value is not null)
            {
                return writer.Context.Refuse(message);
            }

            writer.WriteNull();
            return true;
        }
    }

    private sealed class RefusingDecoder<TReader>(string message) : Decoder<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override bool AllowsShortcut => !IsScalar;

        public override bool Read(ref TReader reader, ref T value)
        {
            TokenKind kind = reader.Peek();
            return kind is TokenKind.Stop or TokenKind.Null ? ReadOther(ref reader, kind, ref value) : reader.Context.Refuse(message);
        }
    }
}
