namespace Binaron.Serializer.Libraries.Tests;

/// <summary>Sends a value as a member, in binary and in JSON, and compares what a caller can see of it.</summary>
internal static class Check
{
    private static readonly WireFormat[] Formats = [WireFormat.Binary, WireFormat.Json];

    /// <summary>The value reads back showing the same, with default settings or with these.</summary>
    public static void Carries<T>(T value, BinaronSerializer? serializer = null, Func<T, object?>? show = null)
    {
        foreach (WireFormat format in Formats)
        {
            T copy = Copy(value, (serializer ?? BinaronSerializer.Default) with { Format = format });
            Assert.Equal(Shown.Of(show is null ? value : show(value)), Shown.Of(show is null ? copy : show(copy)));
            Assert.True(show is not null || Shown.AreEqual(value, copy), $"{format}: the copy is not equal.");
        }
    }

    /// <summary>Default settings refuse the value with an error that says <paramref name="advice"/>, and the recipe carries it.</summary>
    public static void Needs<T>(T value, BinaronSerializer recipe, string advice = "Surrogate", Func<T, object?>? show = null)
    {
        foreach (WireFormat format in Formats)
        {
            Assert.Contains(advice, Assert.Throws<BinaronException>(() => Copy(value, new BinaronSerializer { Format = format })).Message);
        }

        Carries(value, recipe, show);
    }

    public static BinaronSerializer With(params Surrogate[] surrogates) => new() { Surrogates = [.. surrogates] };

    public static BinaronSerializer FieldsOf(params Type[] types) => With([.. types.Select(Surrogate.Fields)]);

    public static T Copy<T>(T value, BinaronSerializer serializer) =>
        serializer.Deserialize<Holder<T>>(serializer.SerializeToBytes(new Holder<T>(value)))!.Held;

    private sealed record Holder<T>(T Held);
}
