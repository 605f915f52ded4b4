namespace Binaron.Serializer.Tests.Binaron4;

/// <summary>Builds version 4 messages from the specification, as hexadecimal text in which spaces mean nothing.</summary>
internal static class Version4
{
    public static SerializerOptions Options => new() { Format = WireFormat.Binaron4 };

    public static byte[] Write<T>(T value) => BinaronConvert.SerializeToBytes(value, Options);

    public static T? Read<T>(string hex, DeserializerOptions? options = null) => BinaronConvert.Deserialize<T>(Bytes(hex), options);

    public static byte[] Bytes(string hex) => Convert.FromHexString(hex.Replace(" ", ""));

    public static string Count(int count) => Convert.ToHexString(BitConverter.GetBytes(count));

    public static string Int32(int value) => "46" + Count(value);

    public static string Int64(long value) => "48" + Convert.ToHexString(BitConverter.GetBytes(value));

    public static string Text(string text) => Count(text.Length) + string.Concat(text.Select(unit => Convert.ToHexString(BitConverter.GetBytes(unit))));

    public static string Members(params (string Name, string Value)[] members) => string.Concat(members.Select(member => $"01{Text(member.Name)}{member.Value}")) + "00";

    public static string Object(params (string Name, string Value)[] members) => "08" + Members(members);

    public static void AssertWrites<T>(string hex, T value, SerializerOptions? options = null) =>
        Assert.Equal(Convert.ToHexString(Bytes(hex)), Convert.ToHexString(BinaronConvert.SerializeToBytes(value, options ?? Options)));

    public static void AssertBothWays<T>(string hex, T value)
    {
        AssertWrites(hex, value);
        Assert.Equal(value, Read<T>(hex));
    }
}
