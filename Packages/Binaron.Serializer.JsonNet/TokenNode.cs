using System.Buffers.Text;
using System.Dynamic;
using System.Globalization;
using System.Numerics;
using System.Text;
using Binaron.Serializer.Trees;
using Newtonsoft.Json.Linq;

namespace Binaron.Serializer.JsonNet;

/// <summary>A <see cref="JToken"/> as a tree that the binary format carries. While it is read, a scalar is its bare value until a container takes it.</summary>
internal readonly struct TokenNode(object? content) : ITreeNode<TokenNode>
{
    private static readonly Dictionary<Type, Surrogate> Surrogates = new()
    {
        [typeof(JToken)] = For<JToken>(),
        [typeof(JContainer)] = For<JContainer>(),
        [typeof(JObject)] = For<JObject>(),
        [typeof(JArray)] = For<JArray>(),
        [typeof(JValue)] = For<JValue>(),
    };

    private static readonly Surrogate Untyped = Surrogate.Create<object, TokenNode>(static value => new(value), static node => node.Content!);

    private static readonly Surrogate Expando = Surrogate.Create<ExpandoObject, TokenNode>(
        static value => new(value), static node => node.Content is null ? null! : Expand(node.Token) as ExpandoObject ?? throw NotA(nameof(ExpandoObject)));

    public TreeKind Kind => content switch
    {
        JObject => TreeKind.Object,
        JArray => TreeKind.Array,
        JValue { Type: not JTokenType.Comment } value => value.Value switch
        {
            null => TreeKind.Null,
            bool isTrue => isTrue ? TreeKind.True : TreeKind.False,
            string or Uri => TreeKind.String,
            _ => TreeKind.Scalar,
        },
        _ => throw new BinaronException($"A {Token.Type} inside a JToken is no value, and cannot be serialized.") { Kind = BinaronErrorKind.Unsupported, Path = "$" },
    };

    public string Text => Scalar is Uri uri ? uri.OriginalString : (string)Scalar;

    public object Scalar => ((JValue)content!).Value!;

    public decimal Decimal => (decimal)Scalar;

    public double Double => (double)Scalar;

    public int Count => ((JContainer)content!).Count;

    public bool KeepsScalars => true;

    private object? Content => content;

    /// <summary>Integers are widened as Json.NET's reader does, and what a JValue cannot hold is spelled as in JSON.</summary>
    private JToken Token => content switch
    {
        JToken token => token,
        null => JValue.CreateNull(),
        sbyte or byte or short or ushort or int or uint => new JValue(Convert.ToInt64(content, CultureInfo.InvariantCulture)),
        char letter => new JValue(letter),
        Half half => new JValue((double)half),
        Int128 wide => new JValue((object)(BigInteger)wide),
        UInt128 wide => new JValue((object)(BigInteger)wide),
        DateOnly or TimeOnly => new JValue(((IFormattable)content).ToString("O", CultureInfo.InvariantCulture)),
        _ => new JValue(content),
    };

    /// <summary>An <see cref="object"/> slot and an <see cref="ExpandoObject"/> are written as usual, and only read as Json.NET would.</summary>
    public static Surrogate? SurrogateFor(Type type, bool isReading) => Surrogates.GetValueOrDefault(type) ?? (isReading, type) switch
    {
        (true, _) when type == typeof(object) => Untyped,
        (true, _) when type == typeof(ExpandoObject) => Expando,
        _ => null,
    };

    public TreeItem<TokenNode> GetMember(int index)
    {
        var property = (JProperty)((IList<JToken>)content!)[index];
        return new(property.Name, Of(property.Value));
    }

    public TokenNode GetElement(int index) => Of(((JArray)content!)[index]);

    public TokenNode CreateNull() => default;

    public TokenNode CreateBoolean(bool value) => new(value);

    public TokenNode CreateString(string value) => new(value);

    public TokenNode CreateDecimal(decimal value) => new(value);

    public TokenNode CreateDouble(double value) => new(value);

    public TokenNode CreateScalar(object value) => new(value);

    public TokenNode CreateNumber(ReadOnlySpan<byte> text) =>
        new(Utf8Parser.TryParse(text, out long whole, out int length) && length == text.Length ? whole : BinaronConvert.FromJson<object>(Encoding.ASCII.GetString(text)));

    public TokenNode CreateObject(ReadOnlySpan<TreeItem<TokenNode>> members)
    {
        var created = new JObject();
        foreach (TreeItem<TokenNode> member in members)
        {
            created[member.Name!] = member.Value.Token;
        }

        return new(created);
    }

    public TokenNode CreateArray(ReadOnlySpan<TreeItem<TokenNode>> elements)
    {
        var created = new JArray();
        foreach (TreeItem<TokenNode> element in elements)
        {
            created.Add(element.Value.Token);
        }

        return new(created);
    }

    private static TokenNode Of(JToken token) => new(token is JRaw { Value: string json } ? JToken.Parse(json) : token);

    private static Surrogate For<T>()
        where T : JToken =>
        Surrogate.Create<T, TokenNode>(Of, static node => node.Token as T ?? (node.Content is null ? null! : throw NotA(typeof(T).Name)));

    private static FormatException NotA(string type) => new($"The value is no {type}.");

    private static object? Expand(JToken token)
    {
        if (token is not JObject members)
        {
            return token is JArray elements ? elements.Select(Expand).ToList() : ((JValue)token).Value;
        }

        IDictionary<string, object?> expando = new ExpandoObject();
        foreach (JProperty member in members.Properties())
        {
            expando[member.Name] = Expand(member.Value);
        }

        return expando;
    }
}
