using System.Runtime.Serialization;
using System.Text.Json;
using Binaron.Serializer.Tests.Corpus.State;
using Binaron.Serializer.Tests.Support;
using static Binaron.Serializer.Tests.Corpus.Messages;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Private state is restored, or is not data, or a call throws. The models are in the folder State.</summary>
public class StateTests
{
    public static TheoryData<string> Names => [.. Sample.All.Select(named => named.Name)];

    [Theory, MemberData(nameof(Names))]
    public void ASampleEndsAsItSays(string name)
    {
        Sample sample = Sample.All.Single(named => named.Name == name).Sample;
        Assert.Null(sample.Check(WireFormat.Binary));
        Assert.Null(sample.Check(WireFormat.Json));
    }

    [Fact]
    public void TheModelsHaveProbesWhenTheyAreMeantTo()
    {
        Assert.SkipWhen(Environment.GetEnvironmentVariable("BINARON_EXPECT_PROBES") is null, "Only one step of .ci/run instruments the models.");
        const int LoadFieldAndReturn = 7;
        Assert.True(typeof(Aggregate).GetProperty(nameof(Aggregate.Lines))!.GetMethod!.GetMethodBody()!.GetILAsByteArray()!.Length > LoadFieldAndReturn);
    }

    [Theory, BothFormats]
    public void AnErrorHasItsPathAtEveryEntryPointAndHoldsNoPrivateValue(WireFormat format)
    {
        BinaronException written = Trip.WriteFails(new Box<LossSamples.Card> { Value = new("4242 secret") }, format);
        Assert.Equal(("$.Value", BinaronErrorKind.Unsupported), (written.Path, written.Kind));
        Assert.DoesNotContain("secret", written.Message);
        Assert.Equal("$.Value.Amount", Fails<Box<LossSamples.Money>>(new { Value = LossSamples.Money.Of(5) }, format).Path);
    }

    [Theory, BothFormats]
    public void AMessageWithoutTheDoubtfulMemberIsRead(WireFormat format) => Assert.Equal(0, As<LossSamples.Money>(new { Other = 1 }, format).Amount);

    [Theory, BothFormats]
    public void AComputedMemberOfRestoredStateIsNotCompared(WireFormat format) =>
        Assert.Equal("A!", As<NotDataSamples.Derived>(new { Id = 1, Text = "a", Upper = "stale" }, format).Upper);

    [Theory, BothFormats]
    public void AOneOfThatWasStoredWithAllItsMembersIsRead(WireFormat format)
    {
        Assert.Equal("x", As<SharingSamples.OneOfTwo>(new { Text = "x", Numbers = (int[]?)null }, format).Text);
        Assert.Equal("x", As<SharingSamples.Message>(new { Text = "x", Count = 0, Size = 0, Case = 1 }, format).Text);
        Assert.Contains("_held", Fails<SharingSamples.OneOfTwo>(new { Text = "x", Numbers = new List<int> { 1 } }, format).Message);
    }

    [Theory, BothFormats]
    public void AVerifiedMemberIsComparedByItsContent(WireFormat format)
    {
        Assert.Equal(0, Trip.Convert<Report, Report>(new(), format).Total.Age);
        foreach (string part in new[] { "Total", "Parts", "Untyped", "Bytes", "Names" })
        {
            var changed = new Report();
            changed.Add();
            object value = typeof(Report).GetProperty(part)!.GetValue(changed)!;
            Assert.Equal("$." + part, Fails<Report>(new Dictionary<string, object> { [part] = value }, format).Path);
        }
    }

    [Theory, BothFormats]
    public void PopulatingReplacesASharedDefault(WireFormat format)
    {
        var site = new Site { Assigned = Theme.Default };
        Theme own = site.Own;
        var dark = new { Colour = "dark" };
        new BinaronSerializer { Format = format }.Populate(site, new MemoryStream(Trip.Write(new { Shared = dark, Own = dark, Assigned = dark, First = dark }, format)));
        Assert.Equal(["dark", "dark", "dark", "dark", "light"], new[] { site.Shared, site.Own, site.Assigned, site.First, site.Second }.Select(theme => theme.Colour));
        Assert.Equal(["light", "light"], new[] { Theme.Default, Themes.Fallback }.Select(theme => theme.Colour));
        Assert.Same(own, site.Own);
    }

    [Theory, BothFormats]
    public void AnOptInTypeLeavesOutWhatIsNotMarked(WireFormat format) => Assert.Equal(1, Trip.Convert<Marked, Marked>(new Marked(5) { Id = 1 }, format).Id);

    [Fact]
    public void ACheckThatPassesAllocatesNothing()
    {
        var idle = new Idle();
        var buffer = new System.Buffers.ArrayBufferWriter<byte>(1000);
        long allocated = 0;
        for (int i = 0; i < 10; i++)
        {
            buffer.ResetWrittenCount();
            long before = GC.GetAllocatedBytesForCurrentThread();
            BinaronConvert.Serialize(idle, buffer);
            allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        }

        Assert.Equal(0, allocated);
        idle.Run();
        Assert.Throws<BinaronException>(() => BinaronConvert.Serialize(idle, buffer));
    }

    private sealed class Idle
    {
        private readonly HashSet<int> _seen = [];
        private int _tries = 3;
        private string _mode = "idle";
        private Guid? _run;

        public int Id { get; set; }

        public void Run() => (_tries, _mode, _run) = (_seen.Add(Id) ? 2 : 1, "busy", Guid.NewGuid());

        public override string ToString() => $"{_seen.Count} {_tries} {_mode} {_run}";
    }

    private sealed class Report
    {
        private int _count;

        public Person Total => new("all", _count);

        public Dictionary<string, List<int>> Parts => new() { ["a"] = [_count] };

        public object Untyped => new { Count = _count, Day = DayOfWeek.Friday, When = DateTime.UnixEpoch, Price = 1.5m, Map = new Dictionary<int, Guid> { [1] = Guid.Empty } };

        public ReadOnlyMemory<byte> Bytes => new[] { (byte)_count };

        public HashSet<string> Names => ["a", $"{_count}"];

        public JsonElement Element => JsonSerializer.SerializeToElement(_count);

        public void Add() => _count++;
    }

    private static class Themes
    {
        public static Theme Fallback { get; } = new();
    }

    private sealed class Theme
    {
        public static readonly Theme Default = new();

        public string Colour { get; set; } = "light";
    }

    private sealed class Site
    {
        public Site() => First = Second = new();

        public Theme Shared { get; set; } = Themes.Fallback;

        public Theme Own { get; set; } = new();

        public Theme Assigned { get; set; } = new();

        public Theme First { get; set; }

        public Theme Second { get; set; }
    }

    [DataContract]
    private sealed class Marked(int scratch = 0)
    {
        [DataMember]
        public int Id { get; set; }

        public override string ToString() => $"{scratch}";
    }
}
