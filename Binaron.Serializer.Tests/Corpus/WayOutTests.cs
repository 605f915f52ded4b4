using Binaron.Serializer.Tests.Corpus.State;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>An error's advice can be taken, and what is forgiven stays narrow.</summary>
public class WayOutTests
{
    [Theory, BothFormats]
    public void ADerivedExceptionIsNotSentToFindAnIdentifier(WireFormat format)
    {
        string message = Trip.WriteFails<Exception>(new TimeoutException(), format).Message;
        Assert.Contains("Surrogate", message);
        Assert.DoesNotContain("TypeMap", message);
    }

    [Theory, BothFormats]
    public void AGetterThatKeepsMakingObjectsIsSentToASurrogate(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format };
        Assert.Contains("Surrogate", Assert.Throws<BinaronException>(() => serializer.SerializeToBytes(new Offset(2))).Message);

        serializer = serializer with { Surrogates = [Surrogate.Fields(typeof(Offset))] };
        Assert.Equal(-2, serializer.Deserialize<Offset>(serializer.SerializeToBytes(new Offset(2)))!.Opposite.Steps);
    }

    [Theory, BothFormats]
    public void ATypeWithLocksTravelsAsItsFields(WireFormat format)
    {
        var serializer = new BinaronSerializer { Format = format, Surrogates = [Surrogate.Fields(typeof(Counter))] };
        var counter = new Counter();
        counter.Next();
        Assert.Equal(2, serializer.Deserialize<Counter>(serializer.SerializeToBytes(counter))!.Next());
    }

    [Fact]
    public void AGetterThatThrowsIsLeftOutOnlyWhileItsFieldHoldsNothing()
    {
        Assert.Equal("""{"IsFailure":true,"Error":"no"}""", Trip.WriteJson(GetterSamples.Attempt.Failed("no")));
        Assert.Throws<InvalidOperationException>(() => BinaronConvert.ToJson(new Envelope { IsSealed = true, Letter = "Dear" }));
    }

    [Theory, BothFormats]
    public void PopulatingReplacesASharedDefaultInsideAnInitialObject(WireFormat format)
    {
        var site = new Site();
        new BinaronSerializer { Format = format }.Populate(site, new MemoryStream(Trip.Write(new { Page = new { Theme = new { Colour = "dark" } } }, format)));
        Assert.Equal(("dark", 80, "light"), (site.Page.Theme!.Colour, site.Page.Width, Themes.Light.Colour));
    }

    private static class Themes
    {
        public static Theme Light { get; } = new();
    }

    private sealed class Theme
    {
        public string Colour { get; set; } = "light";
    }

    private sealed class Page
    {
        public int Width { get; set; }

        public Theme? Theme { get; set; }
    }

    private sealed class Site
    {
        public Page Page { get; set; } = new() { Width = 80, Theme = Themes.Light };
    }

    private sealed record Offset(int Steps)
    {
        public Offset Opposite => new(-Steps);
    }

    private sealed class Envelope
    {
        public bool IsSealed { get; set; }

        public string? Letter { get => IsSealed ? throw new InvalidOperationException() : field; set => field = value?.Trim(); }
    }

    private sealed class Counter : IDisposable
    {
        private readonly ReaderWriterLockSlim _lock = new();
        private readonly SemaphoreSlim _turns = new(1);
        private int _count;

        public int Next() => _lock.IsWriteLockHeld ? 0 : _count += _turns.CurrentCount;

        public void Dispose()
        {
            _lock.Dispose();
            _turns.Dispose();
        }
    }
}
