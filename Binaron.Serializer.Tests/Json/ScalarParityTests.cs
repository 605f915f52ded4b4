using System.Globalization;
using System.Numerics;
using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Unicode;
using Binaron.Serializer.Json;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Json.JsonCalls;

namespace Binaron.Serializer.Tests.Json;

/// <summary>Seeded comparisons with the base library.</summary>
public class ScalarParityTests
{
    private const int Count = 3000;

    private readonly Random _random = new(2025);

    private enum Level : short
    {
        Low = -1,
    }

    [Fact]
    public void Integers()
    {
        Compare(() => (sbyte)Bits());
        Compare(() => (byte)Bits());
        Compare(() => (short)Bits());
        Compare(() => (ushort)Bits());
        Compare(() => (int)Bits(), int.MinValue, int.MaxValue);
        Compare(() => (uint)Bits(), uint.MaxValue);
        Compare(Bits, [long.MinValue, long.MaxValue, .. Enumerable.Range(0, 19).Select(n => (long)BigInteger.Pow(10, n)).SelectMany(n => new[] { n, n - 1, -n })]);
        Compare(() => (ulong)Bits(), ulong.MaxValue);
        Compare(() => (Int128)Bits() * Bits(), Int128.MinValue);
        Compare(() => (UInt128)Bits(), UInt128.MaxValue);
        Compare(() => (Level)Bits(), Level.Low);
        Compare(() => Bits() < 0);
    }

    [Fact]
    public void Fractions()
    {
        Compare(() => Finite(BitConverter.Int64BitsToDouble(_random.NextInt64())), -0.0, 0, double.Epsilon, double.MaxValue, 1e-4, 9.9e-5, 1e9, 1e15, 999999999.999999);
        Compare(() => (_random.NextDouble() - 0.5) * Math.Pow(10, _random.Next(-20, 20)));
        Compare(() => Bits() / Math.Pow(10, _random.Next(9)));
        Compare(() => float.Clamp((float)Finite(BitConverter.Int32BitsToSingle((int)Bits())), float.MinValue, float.MaxValue), -0f, float.Epsilon);
        Compare(() => (Half)(_random.NextDouble() * 1000));
        Compare(() => new decimal((int)Bits(), (int)(Bits() >> 40), _random.Next(9) / 8, Bits() < 0, (byte)_random.Next(_random.Next(29))), decimal.MinValue, -0.00m, 0.000m, 1e-28m);
    }

    [Fact]
    public void DatesAndGuids()
    {
        Compare(() => new DateTime(Ticks(), (DateTimeKind)_random.Next(2)), DateTime.MinValue, DateTime.MaxValue, new DateTime(2024, 2, 29));
        Compare(() => new DateTime(Ticks(), DateTimeKind.Utc).ToLocalTime());
        Compare(() => new DateTimeOffset(Ticks(), TimeSpan.FromMinutes(_random.Next(-840, 841))), DateTimeOffset.MinValue, DateTimeOffset.MaxValue);
        Compare(() => new TimeSpan(Bits()), TimeSpan.MinValue);
        Compare(() => DateOnly.FromDateTime(new DateTime(Ticks())));
        Compare(() => TimeOnly.FromDateTime(new DateTime(Ticks())));
        Compare(() => new Guid((int)Bits(), (short)Bits(), (short)Bits(), BitConverter.GetBytes(Bits())));
    }

    [Fact]
    public void Bytes() => Compare(() => _random.GetItems<byte>([0, 1, 0x7F, 0xFB, 0xFF], _random.Next(12)), _random.GetItems<byte>([3, 0xFE], 100_000));

    [Fact]
    public void NumbersOfAnySpellingAreRoundedAsTheBaseLibraryDoes()
    {
        string[] texts =
        [
            "9007199254740993", "9007199254740992.5", "16777217", "16777217.000000001", "1e23", "0e9999", "-0", "1E+2", "1e-0005", "1e-97", "2.2250738585072011e-308",
            .. Enumerable.Range(0, 20_000).Select(_ => Spelling()),
        ];
        string json = $"[{string.Join(',', texts)}]";
        Assert.Equal(texts.Select(text => BitConverter.DoubleToInt64Bits(Parse<double>(text))), BinaronConvert.FromJson<double[]>(json).Select(BitConverter.DoubleToInt64Bits));

        texts = [.. texts.Where(text => Math.Abs(Parse<double>(text)) < 1e28)];
        json = $"[{string.Join(',', texts)}]";
        Assert.Equal(texts.Select(Parse<float>), BinaronConvert.FromJson<float[]>(json));
        Assert.Equal(texts.Select(text => (Parse<decimal>(text), Parse<decimal>(text).Scale)), BinaronConvert.FromJson<decimal[]>(json).Select(value => (value, value.Scale)));
    }

    [Theory]
    [InlineData("128")]
    [InlineData("-129")]
    [InlineData("18446744073709551617")]
    [InlineData("1.5")]
    public void AnIntegerNeverWrapsAround(string number)
    {
        Refuse<sbyte[]>($"[{number},0,0,0,0]");
        Refuse<byte[]>($"[{number}00,0,0,0,0]");
    }

    [Fact]
    public void ADateWithOneWrongByteIsNeverMisread()
    {
        foreach (string sound in new[] { "2024-02-29T23:59:58.1234567+13:45", "0001-01-01T00:10:00-00:00", "9999-11-30T20:00:00.5Z", "2023-02-28T10:00:00" })
        {
            for (int at = 0; at < sound.Length; at++)
            {
                foreach (char wrong in "012349:-+/TZ.;a")
                {
                    // The escape keeps the second text off the fast path.
                    string text = sound.Remove(at, 1).Insert(at, wrong.ToString());
                    string escaped = $"\\u{(int)text[0]:X4}{text[1..]}";
                    Assert.Equal(Again<DateTime>(escaped), Again<DateTime>(text));
                    Assert.Equal(Again<DateTimeOffset>(escaped), Again<DateTimeOffset>(text));
                }
            }
        }

        static string Again<T>(string text) =>
            BinaronConvert.ToJson(BinaronConvert.FromJson<T[]>($"[\"{text}\"]          ", new() { SkipMismatchedValues = true }));
    }

    [Theory]
    [InlineData("none")]
    [InlineData("relaxed")]
    [InlineData("cyrillic")]
    [InlineData("all")]
    [InlineData("custom")]
    public void StringsAreEscapedAsTheFrameworkDoes(string encoder)
    {
        var options = new JsonSerializerOptions
        {
            Encoder = encoder switch
            {
                "relaxed" => JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
                "cyrillic" => JavaScriptEncoder.Create(UnicodeRanges.Cyrillic),
                "all" => JavaScriptEncoder.Create(UnicodeRanges.All),
                "custom" => new VowelEncoder(),
                _ => null,
            },
        };
        string[] texts = Texts(allowsLoneSurrogates: true);
        Assert.Equal(JsonSerializer.Serialize(texts, options), JsonJitSerializer<string[]>.Compile(options).Serialize(texts));

        Dictionary<string, int> keys = texts.Distinct().ToDictionary(text => text, text => text.Length);
        Assert.Equal(JsonSerializer.Serialize(keys, options), JsonJitSerializer<Dictionary<string, int>>.Compile(options).Serialize(keys));

        string own = BinaronConvert.ToJson(texts, new() { JsonOptions = options });
        Assert.Equal(texts, BinaronConvert.FromJson<string[]>(own), StringComparer.Ordinal);
    }

    [Fact]
    public void StringsAreReadAndWrittenAsTheFrameworkUnderstandsThem()
    {
        string[] texts = Texts(allowsLoneSurrogates: false);
        byte[] json = BinaronConvert.SerializeToBytes(texts, new() { Format = WireFormat.Json });
        Assert.Equal(texts, JsonSerializer.Deserialize<string[]>(json), StringComparer.Ordinal);
        Assert.Equal(texts, BinaronConvert.Deserialize<string[]>(new ChunkedStream(json, 23), Reading()), StringComparer.Ordinal);
        Assert.Equal(texts, BinaronConvert.FromJson<string[]>(JsonSerializer.Serialize(texts)), StringComparer.Ordinal);
    }

    [Fact]
    public void ExactlyTheValidUtf8IsAccepted()
    {
        byte[] edges = [0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF4, 0xF5, 0xFF];
        for (int round = 0; round < 6000; round++)
        {
            byte[] text = [.. Encoding.UTF8.GetBytes(_random.GetItems<char>("aя€", _random.Next(20))), .. _random.GetItems(edges, _random.Next(1, 4)), .. "яz"u8[..(round % 2 * 3)]];
            byte[] json = [(byte)'"', .. text, .. "\"                  "u8];
            if (Utf8.IsValid(text))
            {
                Assert.Equal(Encoding.UTF8.GetString(text), BinaronConvert.Deserialize<string>(json, Reading()));
            }
            else
            {
                Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<string>(json, Reading()));
            }
        }
    }

    private static T Parse<T>(string text)
        where T : INumberBase<T> => T.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture);

    private static double Finite(double value) => double.IsFinite(value) ? value : 1;

    private static void Compare<T>(Func<T> next, params T[] edges)
    {
        T[] values = [.. edges, .. Enumerable.Range(0, Count).Select(_ => next())];
        string expected = JsonSerializer.Serialize(values);
        Assert.Equal(expected, BinaronConvert.ToJson(values));
        Assert.Equal(expected, JsonSerializer.Serialize(BinaronConvert.FromJson<T[]>(expected)));

        Holder<T>[] members = [.. values.Take(100).Select(value => new Holder<T> { Value = value })];
        Assert.Equal(JsonSerializer.Serialize(members), BinaronConvert.ToJson(BinaronConvert.FromJson<Holder<T>[]>(BinaronConvert.ToJson(members))));
        if (typeof(T).IsValueType && !typeof(T).IsEnum)
        {
            Dictionary<T, int> keys = values.Take(50).Distinct().ToDictionary(value => value, _ => 1);
            Assert.Equal(JsonSerializer.Serialize(keys), BinaronConvert.ToJson(keys));
        }
    }

    private long Bits() => _random.NextInt64(long.MinValue, long.MaxValue) >> _random.Next(64);

    private long Ticks()
    {
        long ticks = _random.NextInt64(2 * TimeSpan.TicksPerDay, DateTime.MaxValue.Ticks - TimeSpan.TicksPerDay);
        return ticks - (ticks % (long)Math.Pow(10, _random.Next(9)));
    }

    private string Spelling()
    {
        string Digits(int most) => new(_random.GetItems<char>(_random.Next(4) == 0 ? "09" : "0123456789", _random.Next(1, most)));
        return (_random.Next(2) == 0 ? "-" : "")
            + (_random.Next(4) == 0 ? "0" : _random.Next(1, 10) + Digits(_random.Next(2, 22))[1..])
            + (_random.Next(3) == 0 ? "" : "." + Digits(20))
            + (_random.Next(2) == 0 ? "" : $"e{_random.Next(-110, 110)}");
    }

    private string[] Texts(bool allowsLoneSurrogates) =>
        [.. Enumerable.Range(0, 2000).Select(n => Text(_random, n % 70, allowsLoneSurrogates)), Text(_random, 100_000, allowsLoneSurrogates)];

    /// <summary>Escapes the letter a, and otherwise what the relaxed encoder does.</summary>
    private sealed unsafe class VowelEncoder : JavaScriptEncoder
    {
        public override int MaxOutputCharactersPerInputCharacter => 12;

        public override bool WillEncode(int unicodeScalar) => unicodeScalar == 'a' || UnsafeRelaxedJsonEscaping.WillEncode(unicodeScalar);

        public override int FindFirstCharacterToEncode(char* text, int textLength)
        {
            for (int i = 0; i < textLength; i++)
            {
                if (char.IsSurrogate(text[i]) || WillEncode(text[i]))
                {
                    return i;
                }
            }

            return -1;
        }

        public override bool TryEncodeUnicodeScalar(int unicodeScalar, char* buffer, int bufferLength, out int numberOfCharactersWritten) =>
            unicodeScalar == 'a'
                ? new Span<char>(buffer, bufferLength).TryWrite($"\\u00{61}", out numberOfCharactersWritten)
                : UnsafeRelaxedJsonEscaping.TryEncodeUnicodeScalar(unicodeScalar, buffer, bufferLength, out numberOfCharactersWritten);
    }
}
