using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Unicode;
using Binaron.Serializer.Json;

namespace Binaron.Serializer.Tests.Scalars;

/// <summary>Text is copied by vectors that overlap in ways that depend on its length and its scripts.</summary>
public class TextCopyTests
{
    private static readonly string[] Scripts = ["abc xyz", "\"\\<\n", "äéßÿ", "Жщλ\u07FF", "\u0800あ日\uD7FF\uE000\uFFFF", "\u2027\u2028\u2029\u3000\u3040", "😀𝄞"];

    [Theory]
    [InlineData(WireFormat.Binary)]
    [InlineData(WireFormat.Json)]
    public void Each_character_of_each_length_comes_back_in_its_place(WireFormat format)
    {
        (SerializerOptions writing, DeserializerOptions reading) = (new() { Format = format }, new() { Format = format });
        for (int length = 0; length <= 100; length++)
        {
            string plain = string.Concat(Enumerable.Range(0, length).Select(i => (char)('A' + ((i * 7) % 26))));
            string[] texts = [plain, .. from place in Enumerable.Range(0, length) from other in "ÿĀ\u8041" select plain.Remove(place, 1).Insert(place, other.ToString())];
            Assert.Equal(texts, BinaronConvert.Deserialize<string[]>(BinaronConvert.SerializeToBytes(texts, writing), reading));
        }
    }

    [Fact]
    public void Mixed_scripts_are_the_same_text_in_bytes_and_in_a_string()
    {
        foreach (string text in Texts())
        {
            byte[] bytes = BinaronConvert.SerializeToBytes(text, new() { Format = WireFormat.Json });
            string json = new UTF8Encoding(false, throwOnInvalidBytes: true).GetString(bytes);
            Assert.Equal(text, JsonSerializer.Deserialize<string>(bytes));
            Assert.False(json.AsSpan(1, json.Length - 2).ContainsAny("<\n\u2028\u2029"));
            Assert.Equal(json, BinaronConvert.ToJson(text));
            Assert.Equal(text, BinaronConvert.FromJson<string>(json));
        }
    }

    [Fact]
    public void Mixed_scripts_are_escaped_as_each_encoder_would()
    {
        JavaScriptEncoder[] encoders =
            [JavaScriptEncoder.Default, JavaScriptEncoder.UnsafeRelaxedJsonEscaping, JavaScriptEncoder.Create(UnicodeRanges.BasicLatin, UnicodeRanges.Hiragana)];
        foreach (JsonSerializerOptions options in encoders.Select(encoder => new JsonSerializerOptions { Encoder = encoder }))
        {
            var serializer = JsonJitSerializer<string>.Compile(options);
            Assert.All(Texts(), text => Assert.Equal(JsonSerializer.Serialize(text, options), serializer.Serialize(text)));
        }
    }

    [Fact]
    public void A_lone_surrogate_in_JSON_text_is_refused_where_it_stands()
    {
        for (int place = 0; place < 40; place++)
        {
            foreach (char lone in "\uD800\uDC00")
            {
                string json = $"\"{new string('Ж', place)}{lone}{new string('日', 40 - place)}\"";
                Assert.Equal(1 + (2 * place), Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<string>(json)).Offset);
            }
        }
    }

    private static IEnumerable<string> Texts()
    {
        var random = new Random(9);
        for (int round = 0; round < 3000; round++)
        {
            Rune[] alphabet = [.. random.GetItems(Scripts, 1 + (round % 3)).SelectMany(script => script.EnumerateRunes())];
            yield return string.Concat(random.GetItems(alphabet, round % 70));
        }
    }
}
