using System.IO.Compression;

namespace Binaron.Serializer.Cli.Tests;

public sealed class StorageTests : IDisposable
{
    private static readonly Entry[] Entries = [.. Enumerable.Range(0, 5000).Select(id => new Entry(id, "the same text"))];
    private static readonly BinaronSerializer Both = new() { Checksum = true, Compression = CompressionLevel.Optimal };

    private readonly TemporaryFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Theory]
    [InlineData("--checksum")]
    [InlineData("--compress")]
    [InlineData("--checksum", "--compress")]
    public void Every_command_writes_and_reads_checksums_and_compression(params string[] options)
    {
        (bool hasChecksum, bool isCompressed) = (options.Contains("--checksum"), options.Contains("--compress"));
        string json = Tool.ToJson(Tool.Version5(Entries));
        byte[][] messages =
        [
            Tool.FromJson(json, options),
            Tool.Run(Tool.Version4(Entries), ["upgrade", .. options]).Succeeded().Bytes,
            Tool.Run(Tool.Version5(Entries), ["upgrade", .. options]).Succeeded().Bytes,
        ];
        foreach (byte[] message in messages)
        {
            Assert.Equal(Entries, new BinaronSerializer { Checksum = hasChecksum }.Deserialize<Entry[]>(message));
            Assert.Equal(isCompressed, message.Length < Tool.Version5(Entries).Length / 2);
            Assert.Equal(json + json, Tool.ToJson([.. message, .. message]));
            Assert.Equal(message, Tool.Run(message, "upgrade").Succeeded().Bytes);
            Assert.Equal(Entries, Both.Deserialize<Entry[]>(Tool.Run(message, "upgrade", "--checksum", "--compress").Succeeded().Bytes));
            Tool.Run(message[..^1], "validate").Failed(1, "ends before");
        }
    }

    [Fact]
    public void A_changed_letter_is_noticed_under_a_checksum()
    {
        byte[] message = Tool.FromJson("\"text\"", "--checksum");
        message[^1]++;
        Tool.Run(message, "validate").Failed(1, "checksum is wrong");
    }

    [Fact]
    public void Inspect_shows_a_compressed_message_expanded()
    {
        byte[] first = Both.SerializeToBytes(Entries[..30]);
        string text = Tool.Run([.. first, .. Tool.Version5(7)], "inspect").Succeeded().Text;
        Assert.Contains("Message 1, version 5, with checksums, compressed", text);
        Assert.Matches(@"4D 74 68 65 20 73 61 6D \+6 +String +\$\[29\]\.Text +'the same text'", text);
        Assert.Matches($@" {first.Length + 3}  07 +Int32", text);
        Assert.Contains("which expand to", text);
    }

    [Fact]
    public void Records_are_json_lines_also_while_the_log_is_written_or_torn()
    {
        using BinaronLog<Entry> log = BinaronLog.Open<Entry>(_folder["log"], Both);
        Array.ForEach(Entries, log.Append);
        log.Flush();
        string lines = string.Concat(Entries.Select(entry => BinaronConvert.ToJson(entry) + "\n"));
        Assert.Equal(lines, Tool.Run("", "records", _folder["log"]).Succeeded().Text);

        byte[] numbers = new BinaronSerializer { Checksum = true }.SerializeToBytes<int[]>([1, 2]);
        Assert.Equal("1\n2\n", Tool.Run([.. numbers, .. numbers[..^1]], "records").Failed(0, $"from offset {numbers.Length}: a torn tail").Text);
        Assert.Equal("", Tool.Run("", "records").Succeeded().Text);
    }

    [Fact]
    public void Salvage_keeps_the_batches_around_the_damage()
    {
        List<int> ends = [];
        using (BinaronLog<Entry> log = BinaronLog.Open<Entry>(_folder["log"]))
        {
            foreach (Entry[] batch in Entries.Chunk(1250))
            {
                Array.ForEach(batch, log.Append);
                log.Flush();
                ends.Add((int)new FileInfo(_folder["log"]).Length);
            }
        }

        byte[] whole = File.ReadAllBytes(_folder["log"]);
        foreach (int at in (int[])[ends[0], ends[0] + 3, ends[0] + 100, ends[1] - 1])
        {
            byte[] damaged = whole[..^5];
            damaged[at] ^= 0x10;
            File.WriteAllBytes(_folder["log"], damaged);
            Tool.Run("", "records", _folder["log"]).Failed(1, $"damaged at offset {ends[0]}");
            Tool.Run("", "salvage", _folder["log"], "-o", _folder["saved"])
                .Failed(0, $"from offset {ends[0]}: damage").Failed(0, $"from offset {ends[2]}: a torn tail").Failed(0, "Kept 2 batches");
            Assert.Equal([.. Entries[..1250], .. Entries[2500..3750]], BinaronLog.Read<Entry>(_folder["saved"]));
        }
    }

    [Fact]
    public void Salvage_writes_nothing_for_a_file_that_is_no_log()
    {
        Tool.Run(Both.SerializeToBytes(Entries[0]), "salvage", "-o", _folder["saved"]).Failed(1, "no sound batch");
        Assert.Empty(_folder.Names);
    }

    private sealed record Entry(int Id, string Text);
}
