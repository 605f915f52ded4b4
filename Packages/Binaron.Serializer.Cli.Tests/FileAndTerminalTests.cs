using static Binaron.Serializer.Cli.Tests.Tool;

namespace Binaron.Serializer.Cli.Tests;

public sealed class FileAndTerminalTests : IDisposable
{
    private readonly TemporaryFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Theory]
    [InlineData(null)]
    [InlineData("")]
    [InlineData("earlier content")]
    public void The_output_file_changes_only_if_the_run_succeeds(string? before)
    {
        if (before is not null)
        {
            File.WriteAllText(_folder["out"], before);
        }

        Run("[1] [2] [", "from-json", "-o", _folder["out"]).Failed(1, "ends before");
        Assert.Equal(before is null ? [] : [before], _folder.Names.Select(name => File.ReadAllText(_folder[name])));

        Assert.Empty(Run("1", "from-json", "-", "-o", _folder["out"]).Succeeded().Bytes);
        Assert.Equal(["out"], _folder.Names);
        Assert.Equal("1\n", Run("", "to-json", _folder["out"], "-o", "-").Succeeded().Text);
    }

    [Fact]
    public void The_input_is_never_the_output()
    {
        File.WriteAllBytes(_folder["data"], Version4(1));
        List<string> aliases = [_folder["data"], Path.Combine(_folder.Path, ".", "data")];
        if (!OperatingSystem.IsWindows())
        {
            aliases.Add(File.CreateSymbolicLink(_folder["link"], "data").FullName);
            aliases.Add(Path.Combine(Directory.CreateSymbolicLink(_folder["here"], _folder.Path).FullName, "data"));
        }

        Assert.All(aliases, alias => Run("", "upgrade", _folder["data"], "-o", alias).Failed(2, "would replace the input"));
        Assert.All(aliases, alias => Run(new MemoryStream(Version4(1)), host => host with { InputLink = alias }, "to-json", "-o", _folder["data"]).Failed(2, "would replace the input"));
        Assert.Equal(Version4(1), File.ReadAllBytes(_folder["data"]));
    }

    [Theory]
    [InlineData(UnixFileMode.UserRead | UnixFileMode.UserWrite)]
    [InlineData(UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.GroupRead | UnixFileMode.GroupWrite | UnixFileMode.OtherWrite)]
    public void A_replaced_file_keeps_its_permissions_and_a_link_stays_a_link(UnixFileMode mode)
    {
        if (OperatingSystem.IsWindows())
        {
            Assert.Skip("Unix permissions.");
            return;
        }

        File.WriteAllText(_folder["secret"], "old");
        File.SetUnixFileMode(_folder["secret"], mode);
        File.CreateSymbolicLink(_folder["link"], "secret");
        Run(Version5(1), "to-json", "-o", _folder["link"]).Succeeded();
        Assert.Equal(("1\n", mode), (File.ReadAllText(_folder["secret"]), File.GetUnixFileMode(_folder["secret"])));
    }

    [Fact]
    public void Misuse_is_explained_on_standard_error()
    {
        Outcome[] outcomes =
        [
            Run("").Failed(2, "command"),
            Run("", "convert").Failed(2, "convert"),
            Run("", "validate", "--fast").Failed(2, "no option --fast"),
            Run("", "validate", "--fast", _folder["data"]).Failed(2, "no option --fast"),
            Run("", "validate", "--max-depth", "0").Failed(2, "at least 1"),
            Run("", "validate", "").Failed(2, "empty"),
            Run("", "validate", _folder["missing"]).Failed(2, "missing"),
            Run("", "validate", _folder.Path).Failed(2, "is a folder"),
            Run("1", "from-json", "-o", _folder.Path).Failed(2, "is a folder"),
            Run("1", "from-json", "-o", _folder["no/such"]).Failed(2, "folder does not exist"),
            Run(Stream.Null, host => host with { InputIsTerminal = true }, "to-json").Failed(2, "no input"),
            Run(Stream.Null, host => host with { OutputIsTerminal = true }, "from-json").Failed(2, "not written to a terminal"),
            Run(Stream.Null, host => host with { OutputIsTerminal = true }, "upgrade").Failed(2, "not written to a terminal"),
        ];
        Assert.All(outcomes, outcome => Assert.Empty(outcome.Bytes));
    }

    [Fact]
    public void Help_lists_the_commands() =>
        Assert.All(["to-json", "from-json", "inspect", "validate", "upgrade"], command => Assert.Contains(command, Run("", "--help").Succeeded().Text));

    [Theory]
    [InlineData("--help")]
    [InlineData("validate")]
    public void An_output_that_fails_is_reported_and_one_whose_reader_has_gone_is_not(string argument)
    {
        Run(new MemoryStream(Version5(1)), host => host with { Output = new Failing(new("The disk is full.")) }, argument).Failed(2, "disk is full");
        Outcome outcome = Run(new MemoryStream(Version5(1)), host => host with { Output = new Failing(new("Broken pipe", 32)) }, argument);
        Assert.Equal((141, ""), (outcome.Code, outcome.Error));
    }

    [Fact]
    public void A_long_run_shows_progress_on_a_terminal_and_wipes_it()
    {
        byte[] message = Version5(new byte[1_000_000]);
        string shown = Run(new MemoryStream(message), host => host with { ErrorIsTerminal = true, Clock = new Ticking(300) }, "validate").Error;
        Assert.Matches(@"^\r0\.\d of 1\.0 MB \(\d+%\)\r.*\r +\r$", shown);
        Run(new MemoryStream(message), host => host with { ErrorIsTerminal = true, Clock = new Ticking(1) }, "validate").Succeeded();
        Run(new MemoryStream(message), host => host with { Clock = new Ticking(300) }, "validate").Succeeded();
    }

    [Fact]
    public void A_finished_message_does_not_wait_for_the_next()
    {
        var output = new MemoryStream();
        var input = new Watching(Version5(1), output);
        Run(input, host => host with { Output = output }, "to-json").Succeeded();
        Assert.Equal("1\n".Length, input.WrittenBeforeLastRead);
    }

    private sealed class Ticking(int milliseconds) : TimeProvider
    {
        private long _now;

        public override long TimestampFrequency => 1000;

        public override long GetTimestamp() => _now += milliseconds;
    }

    private sealed class Failing(IOException error) : MemoryStream
    {
        public override void Write(byte[] buffer, int offset, int count) => throw error;
    }

    private sealed class Watching(byte[] bytes, Stream output) : MemoryStream(bytes)
    {
        public long WrittenBeforeLastRead { get; private set; }

        public override int Read(Span<byte> buffer)
        {
            WrittenBeforeLastRead = output.Length;
            return base.Read(buffer);
        }
    }
}
