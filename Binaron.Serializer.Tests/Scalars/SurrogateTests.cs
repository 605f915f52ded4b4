using System.Drawing;
using System.Numerics;

namespace Binaron.Serializer.Tests.Scalars;

public class SurrogateTests
{
    private static readonly Surrogate Colour = Surrogate.Create<Color, int>(colour => colour.ToArgb(), Color.FromArgb);
    private static readonly Surrogate Lines = Surrogate.Create<Secret, string[]>(secret => secret.Reveal().Split(' '), words => new Secret(string.Join(' ', words)));

    public static TheoryData<WireFormat> Formats => [WireFormat.Binary, WireFormat.Json, WireFormat.Binaron4];

    [Theory, MemberData(nameof(Formats))]
    public async Task A_type_travels_as_its_surrogate_wherever_it_stands(WireFormat format)
    {
        Color red = Color.FromArgb(1, 2, 3, 4);
        var palette = new Palette { Main = red, Spare = red, Others = [red, red], Notes = [new Secret("a b"), null] };

        byte[] bytes = Write(palette, format, Colour, Lines);
        Palette read = await Trip.Trickle<Palette>(bytes, new() { Format = format, Surrogates = [Lines, Colour] });

        Assert.Equal([red, red, red, red], [read.Main, read.Spare.Value, .. read.Others]);
        Assert.Equal(["a b", null], read.Notes.Select(note => note?.Reveal()));
        Assert.Equal([0x01020304], Trip.Read<int[]>(Write(new object[] { red }, format, Colour), format));
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_surrogate_replaces_a_built_in_form_and_belongs_to_its_call(WireFormat format)
    {
        foreach (int step in new[] { 1, 2 })
        {
            var shift = Surrogate.Create<int, long>(number => number + step, number => (int)number - step);
            byte[] bytes = Write(new Counts { One = 10, Maybe = 20, Many = [30] }, format, shift);

            Counts raw = Trip.Read<Counts>(bytes, format);
            Counts read = BinaronConvert.Deserialize<Counts>(bytes, new DeserializerOptions { Format = format, Surrogates = [shift] });

            Assert.Equal((10 + step, 20 + step, 30 + step), (raw.One, raw.Maybe.Value, raw.Many[0]));
            Assert.Equal((10, 20, 30), (read.One, read.Maybe.Value, read.Many[0]));
        }
    }

    [Theory, MemberData(nameof(Formats))]
    public void A_mismatched_surrogate_is_an_error_or_is_dropped(WireFormat format)
    {
        byte[] bytes = Trip.Write(new object[] { 1, "two", null, 4 }, format);
        var options = new DeserializerOptions { Format = format, Surrogates = [Colour] };
        Assert.Equal("$[1]", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<List<Color>>(bytes, options)).Path);

        options.SkipMismatchedValues = true;
        Assert.Equal([1, 4], BinaronConvert.Deserialize<List<Color>>(bytes, options).Select(colour => colour.B));
    }

    [Fact]
    public void What_the_functions_throw_passes_through()
    {
        var failing = Surrogate.Create<Secret, int>(_ => throw new NotSupportedException(), _ => throw new FormatException());
        Assert.Throws<NotSupportedException>(() => Write(new Secret(""), WireFormat.Binary, failing));
        Assert.Throws<FormatException>(() => BinaronConvert.FromJson<Secret>("1", new DeserializerOptions { Surrogates = [failing] }));
    }

    [Fact]
    public void A_surrogate_that_leads_back_to_its_type_is_an_error()
    {
        var circular = Surrogate.Create<Secret, Secret>(secret => secret, secret => secret);
        Assert.Contains("lead back", Assert.Throws<BinaronException>(() => Write(new Secret(""), WireFormat.Binary, circular)).Message);
        Assert.Contains("lead back", Assert.Throws<BinaronException>(() => BinaronConvert.FromJson<Secret>("1", new DeserializerOptions { Surrogates = [circular] })).Message);
    }

    [Fact]
    public async Task A_large_surrogate_is_written_in_pieces()
    {
        var wordy = Surrogate.Create<float, string[]>(number => [.. Enumerable.Repeat("word", (int)number)], words => words.Length);
        using var stream = new MemoryStream();
        await BinaronConvert.SerializeAsync(new Vector2(20_000, 30_000), stream, new SerializerOptions { Surrogates = [wordy] });
        Assert.Equal(new Vector2(20_000, 30_000), BinaronConvert.Deserialize<Vector2>(stream.ToArray(), new DeserializerOptions { Surrogates = [wordy] }));
    }

    private static byte[] Write<T>(T value, WireFormat format, params List<Surrogate> surrogates) =>
        BinaronConvert.SerializeToBytes(value, new SerializerOptions { Format = format, Surrogates = surrogates });

    private sealed class Secret(string text)
    {
        public string Reveal() => text;
    }

    private sealed class Palette
    {
        public Color Main { get; set; }

        public Color? Spare { get; set; }

        public Color[] Others { get; set; }

        public List<Secret> Notes { get; set; }
    }

    private sealed class Counts
    {
        public int One { get; set; }

        public int? Maybe { get; set; }

        public int[] Many { get; set; }
    }
}
