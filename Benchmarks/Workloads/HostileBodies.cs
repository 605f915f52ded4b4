using System.Text;

namespace Benchmarks.Workloads;

/// <summary>A request body that repeats one item, chosen to cost as much as its size allows.</summary>
/// <param name="Endpoint">The path that it is sent to.</param>
/// <param name="Name">What its items are.</param>
/// <param name="IsJson">Its format.</param>
/// <param name="Make">Makes it, with at most so many bytes.</param>
internal sealed record HostileBody(string Endpoint, string Name, bool IsJson, Func<int, byte[]> Make);

/// <summary>The dearest bodies that we know for each kind of member. Each is an object whose one member, <c>value</c>, is a list.</summary>
internal static class HostileBodies
{
    public const string Untyped = "/object";
    public const string Models = "/models";
    public const string Dictionaries = "/dictionaries";
    public const string Blobs = "/blobs";

    private const int Depth = 50;
    private const int LargestFrame = 0x7FFF;

    public static HostileBody[] All { get; } =
    [
        Json(Untyped, "nested arrays", new string('[', Depth) + new string(']', Depth)),
        Binary(Untyped, "empty lists", [], [0xA0]),
        Binary(Untyped, "nested objects", [.. Shape(0), 0], [.. Enumerable.Repeat<byte>(0x81, Depth), 0]),
        Binary(Untyped, "objects of one list", [.. Shape(10), 0], [0x81, 0xA0]),
        Binary(Untyped, "long names", [.. Shape(480), 0], [0x81, 0]),
        Binary(Untyped, "16-bit floats", [], [0xEE, 0xCD, .. Enumerable.Repeat<byte>(0x35, 12)]),
        Binary(Untyped, "one-byte arrays", [], [0xEE, 0x24, 7]),
        Binary(Untyped, "long integers", [], [0xE8, .. Count(900), .. Text(900, 0x55)]),
        Json(Models, "empty objects", "{}"),
        Binary(Models, "empty objects", [0xEA, 0], [0x81]),
        Binary(Models, "one long name each", [.. Shape(480), 0], [0x81, 0]),
        Json(Dictionaries, "no keys", "{}"),
        Binary(Dictionaries, "one key each", [.. Shape(56), 0], [0x81, 0]),
        Json(Blobs, "one byte each", "\"AA==\""),
        Binary(Blobs, "shared Base64", Text(24, (byte)'A'), [0xE6, 0], sharesStrings: true),
        Binary(Blobs, "shared Base64 and nulls", Text(24, (byte)'A'), [0xE6, 0, 0xC8, 0xC8, 0xC8], sharesStrings: true),
    ];

    private static HostileBody Json(string endpoint, string name, string item) => new(
        endpoint, name, IsJson: true, size => Encoding.UTF8.GetBytes(new StringBuilder("]}").Insert(0, item).Insert(0, item + ",", (size - 12) / (item.Length + 1) - 1).Insert(0, "{\"value\":[").ToString()));

    /// <summary>The <paramref name="first"/> item defines what the others cite.</summary>
    private static HostileBody Binary(string endpoint, string name, byte[] first, byte[] item, bool sharesStrings = false) => new(endpoint, name, IsJson: false, size =>
    {
        using var message = new MemoryStream(size);
        message.Write(sharesStrings ? [0xB4, 0x02] : [0xB5]);
        AddFrame([0xEA, 6, 0x45, .. "value"u8, 0xED, .. first]);
        byte[] items = [.. Enumerable.Repeat(item, LargestFrame / item.Length).SelectMany(bytes => bytes)];
        for (int count; (count = Math.Min(size - (int)message.Length - 5, items.Length) / item.Length) > 0;)
        {
            AddFrame(items.AsSpan(0, count * item.Length));
        }

        AddFrame([0xF0], mark: 0x8000);
        return message.ToArray();

        void AddFrame(ReadOnlySpan<byte> tokens, int mark = 0)
        {
            message.Write(BitConverter.GetBytes((ushort)(tokens.Length | mark)));
            message.Write(tokens);
        }
    });

    private static byte[] Count(int count) => count < 0x80 ? [(byte)count] : [(byte)(count | 0x80), .. Count(count >> 7)];

    private static byte[] Text(int length, byte letter) => [0xE2, .. BitConverter.GetBytes((ushort)length), .. Enumerable.Repeat(letter, length)];

    /// <summary>Begins an object that has one name of this length.</summary>
    private static byte[] Shape(int length) => [0xEA, .. Count(length + 3), .. Text(length, (byte)'x')];
}
