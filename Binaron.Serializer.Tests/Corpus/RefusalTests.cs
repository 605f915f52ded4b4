using System.Runtime.CompilerServices;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

public class RefusalTests
{
    [Theory, BothFormats]
    public void WhatIsNotDataIsRefused(WireFormat format)
    {
        Refused<Func<int>>(() => 1, "Func<Int32>", format);
        Refused<Stream>(new MemoryStream(), "Stream", format);
        Refused(typeof(int), "Type", format);
        Refused(Task.CompletedTask, "Task", format);
    }

    [Theory, BothFormats]
    public void AFrameworkTypeWithPrivateStateIsRefused(WireFormat format)
    {
        Refused(System.Drawing.Color.Red, "Color", format);
        Refused(new Lazy<int>(1), "Lazy<Int32>", format);
        Refused(new Random(1), "Random", format);
        Refused(new Regex("a"), "Regex", format);
        Refused(new InvalidOperationException(), "InvalidOperationException", format);
        Refused(new Dice(), "Dice", format);
        Refused(System.Reflection.Missing.Value, "Missing", format);
    }

    [Theory, BothFormats]
    public void AFrameworkBaseClassWithNothingHiddenIsFine(WireFormat format)
    {
        Trip.Check(new Arguments { Cancel = true, Reason = "r" }, format);
        Assert.Equal(3, Trip.Convert<StrongBox<int>, StrongBox<int>>(new(3), format).Value);
    }

    [Theory, BothFormats]
    public void ARefusedValueInAnObjectSlotIsFoundToo(WireFormat format) =>
        Assert.Equal("$.More[1]", Trip.WriteFails(new Box<object> { More = { 1, new Random(1) } }, format).Path);

    [Theory, BothFormats]
    public void ACollectionWithMembersThatWouldBeLostIsRefused(WireFormat format)
    {
        string message = Trip.WriteFails(new Page { 1 }, format).Message;
        Assert.Contains(nameof(Page), message);
        Assert.Contains(nameof(Page.Total), message);
    }

    [Theory, BothFormats]
    public void MemoryThatIsNotInMembersIsRefused(WireFormat format)
    {
        Refused(new Inline(), "inline array", format);
        Refused(new Spanning(), "Bytes", format);
        Refused(new Pointing(), "Address", format);
        Assert.Equal("$.Buffer", Trip.WriteFails(new Fixed(), format).Path);
    }

    [Theory, BothFormats]
    public void ContradictoryAttributesAreRefused(WireFormat format)
    {
        Refused(new Clash(), "both named 'B'", format);
        Refused(new TwoBags(), "more than one", format);
        Refused(new WrongBag(), "[JsonExtensionData] member Rest", format);
        Refused(new WrongConverter(), "[JsonConverter] on its member Value", format);
        Refused(new Unrelated(), "names String", format);
        Refused(new Repeated(), "repeats", format);
    }

    [Theory, BothFormats]
    public void ATypeThatExpandsForEverWorksAsFarAsItsData(WireFormat format) =>
        Trip.Check(new Expanding<int> { Value = 1, Next = new() { Value = [2], Next = new() { Value = [[3]] } } }, format);

    private static void Refused<T>(T value, string mention, WireFormat format)
    {
        foreach (BinaronException error in new[] { Trip.WriteFails(new Holder<T>(value), format), Fails<Holder<T>>(new { Held = new { } }, format) })
        {
            Assert.Equal("$.Held", error.Path);
            Assert.Contains(mention, error.Message);
            Assert.Contains(">.Held", error.Message);
            Assert.Contains(nameof(Surrogate), error.Message);
        }

        if (default(T) is null)
        {
            Trip.Check(new Holder<T>(default!), format);
        }
    }

    private record Holder<T>(T Held);

    private class Dice : Random;

    private class Arguments : System.ComponentModel.CancelEventArgs
    {
        public string? Reason { get; set; }
    }

    private class Page : List<int>
    {
        public int Total { get; set; }
    }

    [InlineArray(4)]
    private struct Inline
    {
        private int _first;
    }

    private unsafe struct Fixed
    {
        public fixed int Buffer[4];
    }

    private class Spanning
    {
        public ReadOnlySpan<byte> Bytes => [1];
    }

    private unsafe class Pointing
    {
        public int* Address { get; set; }
    }

    private class Clash
    {
        [JsonPropertyName("B")]
        public int A { get; set; }

        public int B { get; set; }
    }

    private class TwoBags : Open
    {
        [JsonExtensionData]
        public Dictionary<string, object>? More { get; set; }
    }

    private class WrongBag
    {
        [JsonExtensionData]
        public List<int>? Rest { get; set; }
    }

    private class WrongConverter
    {
        [JsonConverter(typeof(Plain))]
        public int Value { get; set; }
    }

    [JsonDerivedType(typeof(string), "text")]
    private class Unrelated;

    [JsonDerivedType(typeof(Repeated), 1)]
    [JsonDerivedType(typeof(Again), 1)]
    private class Repeated;

    private class Again : Repeated;

    private class Expanding<T>
    {
        public T? Value { get; set; }

        public Expanding<List<T>>? Next { get; set; }
    }
}
