using Binaron.Serializer.Tests.BadInput;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Binary;

public class DamageTests
{
    [Theory]
    [InlineData("", "empty")]
    [InlineData("7B7D", "JSON")]
    [InlineData("EFBBBF5B5D", "JSON")]
    [InlineData("1F8B0800", "gzip")]
    [InlineData("9000", "not a Binaron message")]
    [InlineData("B6018007", "later than 5")]
    [InlineData("B408018007", "flags (0x08)")]
    [InlineData("B501", "ends before")]
    [InlineData("B5010007", "ends before")]
    [InlineData("B50180A1", "last frame ends")]
    [InlineData("B502800707", "followed by more bytes")]
    [InlineData("B5010007018007", "followed by more bytes")]
    [InlineData("B50200B1010180" + "02", "inside its frame")]
    [InlineData("B50300EE250101" + "8002", "inside its frame")]
    public void A_bad_header_or_frame_says_so(string hex, string expected) =>
        Assert.Contains(expected, Trip.ReadFails<object>(Convert.FromHexString(hex), WireFormat.Binary).Message);

    [Theory]
    [InlineData("F6", "0xF6 is unknown")]
    [InlineData("C9", "absent")]
    [InlineData("A1F0", "end of a container")]
    [InlineData("83", "shape 3")]
    [InlineData("9102", "shape 258")]
    [InlineData("91", "0x91")]
    [InlineData("EA0107", "0xEA")]
    [InlineData("EA7F41", "0xEA")]
    [InlineData("EB0707F0", "Expected a name")]
    [InlineData("EBA007F0", "Expected a name")]
    [InlineData("CC1D01", "0xCC")]
    [InlineData("DAFFFFFFFFFFFFFF3F", "0xDA")]
    [InlineData("DCFFFFFFFF", "0xDC")]
    [InlineData("DD00C0692AC9000000", "0xDD")]
    [InlineData("E0000000000000000049FF", "0xE0")]
    [InlineData("E000000000000000014903", "0xE0")]
    [InlineData("E50100FF", "0xE5")]
    [InlineData("45616263", "0x45")]
    [InlineData("E600", "shared strings")]
    [InlineData("E700", "0xE7")]
    [InlineData("E701426162", "0xE7")]
    [InlineData("E70107", "0xE7")]
    [InlineData("E801E3010001", "0xE8")]
    [InlineData("E902423031", "0xE9")]
    [InlineData("EE00", "0xEE")]
    [InlineData("EE16", "0xEE")]
    [InlineData("EE2102", "0xEE")]
    [InlineData("EE31FFFFFFFFFFFFFF3F", "0xEE")]
    [InlineData("EE3001000000000000000000000000000000", "0xEE")]
    [InlineData("EE33FFFFFFFF", "0xEE")]
    [InlineData("EE34FFFFFFFFFFFFFFFF", "0xEE")]
    [InlineData("ECFFFFFFFFFFFFFFFFFF", "0xEC")]
    [InlineData("F2A0", "references")]
    [InlineData("F107A0", "prefix")]
    [InlineData("F107", "prefix")]
    [InlineData("F1C8EA00", "0xF1")]
    [InlineData("F1E8024101EA00", "0xF1")]
    public void A_bad_token_says_so_whether_it_is_read_or_skipped(string hex, string expected)
    {
        Assert.Contains(expected, Trip.ReadFails<object>(Message(hex), WireFormat.Binary).Message);
        Assert.Contains(expected, Trip.ReadFails<Nothing>(Message("EB4161" + (hex == "C9" ? "A1C9" : hex)), WireFormat.Binary).Message);
    }

    [Theory]
    [InlineData("B40103 80A1F301", "PreserveReferences", false)]
    [InlineData("B40103 80A1F301", "not there", true)]
    [InlineData("B40103 80A1F300", "0xF3", true)]
    [InlineData("B503 80A1F301", "header does not declare", true)]
    [InlineData("B40102 80F207", "prefix", true)]
    [InlineData("B40203 80A1E605", "string 5", true)]
    public void A_bad_reference_says_so(string hex, string expected, bool preserve) =>
        Assert.Contains(expected, Trip.ReadFails<object>(Convert.FromHexString(hex.Replace(" ", "")), WireFormat.Binary, new() { PreserveReferences = preserve }).Message);

    [Fact]
    public void Illegal_bits_are_caught_after_a_raw_copy()
    {
        Assert.Contains("illegal", Trip.ReadFails<bool[]>(Message("EE410102"), WireFormat.Binary).Message);
        Assert.Contains("illegal", Trip.ReadFails<DateTime[]>(Message("EEB1" + new string('0', 16) + "FFFFFFFFFFFFFF3F" + new string('0', 48)), WireFormat.Binary).Message);
    }

    [Fact]
    public void An_error_has_the_path_and_the_offset()
    {
        byte[] bytes = BinaronConvert.SerializeToBytes(new { Lines = new object[] { new { Id = 1 }, new { Id = "one" } } });
        BinaronException error = Trip.ReadFails<Everything>(bytes, WireFormat.Binary);
        Assert.Equal(("$.Lines[1].Id", bytes.Length - 4), (error.Path, error.Offset));
    }

    [Fact]
    public void Surplus_bytes_in_memory_are_an_error()
    {
        byte[] bytes = [.. Message("07"), 1, 2];
        Assert.Contains("2 surplus bytes", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<int>(bytes)).Message);
        Assert.Contains("2 surplus bytes", Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize<int>(Segments.Of(bytes, 2))).Message);
    }

    [Theory]
    [InlineData("ECFFFFFFFF07")]
    [InlineData("EEEFFFFFFFFF03")]
    [InlineData("EFFFFFFFFF07")]
    [InlineData("E7FFFFFFFF01")]
    public void A_declared_length_allocates_nothing(string hex)
    {
        byte[] bytes = Message(string.Concat(Enumerable.Repeat(hex, 200)));
        Assert.Equal(0, Oracle.Check(bytes, WireFormat.Binary));
        long before = GC.GetAllocatedBytesForCurrentThread();
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(bytes));
        Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, 0, 500_000);
    }

    [Fact]
    public void Nested_containers_cannot_claim_the_same_bytes()
    {
        // Each of 400 sequences declares 16,000 elements, and there are just enough bytes for one of them.
        byte[] bytes = Message(string.Concat(Enumerable.Repeat("EC807D", 400)) + new string('0', 32_000));
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(bytes));
        long before = GC.GetAllocatedBytesForCurrentThread();
        Assert.Throws<BinaronException>(() => BinaronConvert.Deserialize(bytes));
        Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, 0, 3_000_000);
    }

    private static byte[] Message(string hex) => [0xB5, (byte)(hex.Length / 2), (byte)(0x80 | (hex.Length >> 9)), .. Convert.FromHexString(hex)];
}
