using System.IO.Compression;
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

    public const string Strings = "/strings";
    public const string Trees = "/trees";
    public const string Kinds = "/kinds";

    private const int Depth = 50;
    private const int LargestFrame = 0x7FFF;

    public static HostileBody[] All { get; } =
    [
        .. new[] { Untyped, Models, Strings, Trees, Kinds, Dictionaries, Blobs }.SelectMany(ForAnyModel),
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
        Compressed(Models, "empty objects", [0xEA, 0], [0x81], ratio: 1.9),
        Compressed(Models, "named objects", [0xEA, 5, 0x44, .. "name"u8, 0x40], [0x81, .. Text(29, (byte)'a')], ratio: 11),
        Compressed(Models, "a bomb", [0xEA, 0], [0x81], ratio: 100),
        Json(Strings, "one letter each", "\"a\""),
        Compressed(Strings, "one letter each", [], [0x41, (byte)'a'], ratio: 1.4),
        Compressed(Strings, "lines", [], Text(200, (byte)'a'), ratio: 14),
        new(Trees, "full trees", IsJson: true, size => Encoding.UTF8.GetBytes($"{{\"value\":[{JsonTree((size - 30) / 10)}]}}")),
        Binary(Trees, "full trees", [0xEA, 11, 0x44, .. "left"u8, 0x45, .. "right"u8, 0xC8, 0xC8], Tree(4, [0x81, 0xC8, 0xC8])),
        Binary(Trees, "full trees with bare leaves", [0xEA, 11, 0x44, .. "left"u8, 0x45, .. "right"u8, 0xEA, 0, 0xC8], Tree(4, [0x82])),
        Json(Kinds, "identifiers alone", "{\"$type\":1}"),
        Json(Kinds, "late identifiers", "{\"\":0,\"$type\":1}"),
        Binary(Kinds, "identifiers alone", [0xF1, 1, 0xEA, 0], [0xF1, 1, 0x81]),
        Binary(Kinds, "identifiers as members", [0xEA, 6, 0x45, .. "$type"u8, 1], [0x81, 1]),
        Binary(Kinds, "late identifiers", [0xEA, 7, 0x40, 0x45, .. "$type"u8, 0x40, 1], [0x81, 0x40, 1]),
        Binary(Kinds, "late identifiers with no shape", [], [0xEB, 0x40, .. Text(100, (byte)'a'), 0x45, .. "$type"u8, 1, 0xF0]),
        Json(Dictionaries, "no keys", "{}"),
        Json(Dictionaries, "one key each", "{\"a\":0}"),
        Binary(Dictionaries, "one key each", [.. Shape(56), 0], [0x81, 0]),
        Json(Blobs, "one byte each", "\"AA==\""),
        Binary(Blobs, "shared Base64", Text(24, (byte)'A'), [0xE6, 0], sharesStrings: true),
        Binary(Blobs, "shared Base64 and nulls", Text(24, (byte)'A'), [0xE6, 0, 0xC8, 0xC8, 0xC8], sharesStrings: true),
    ];

    /// <summary>Members that no model has, which JSON has to hold, unescape and look up all the same.</summary>
    private static HostileBody[] ForAnyModel(string endpoint) =>
    [
        new(endpoint, "one long name", IsJson: true, size => Encoding.UTF8.GetBytes($"{{\"\\n{new string('x', size - 8)}\":0}}")),
        new(endpoint, "unknown names", IsJson: true, size => Encoding.UTF8.GetBytes(new StringBuilder("\"\":0}").Insert(0, "\"x\":0,", (size - 6) / 6).Insert(0, '{').ToString())),
        Json(endpoint, "one long unknown member", new string('[', Depth) + new string(']', Depth), member: "other"),
    ];

    private static HostileBody Json(string endpoint, string name, string item, string member = "value") => new(
        endpoint, name, IsJson: true, size => Encoding.UTF8.GetBytes(new StringBuilder("]}").Insert(0, item).Insert(0, item + ",", (size - 12) / (item.Length + 1) - 1).Insert(0, $"{{\"{member}\":[").ToString()));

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

    /// <summary>Compresses a body of <paramref name="ratio"/> times the size, and puts empty blocks before it, which earn the budget that it needs.</summary>
    private static HostileBody Compressed(string endpoint, string name, byte[] first, byte[] item, double ratio) => new(endpoint, $"compressed, {name}", IsJson: false, size =>
    {
        const int Largest = 29_000_000;
        using var packed = new MemoryStream();
        using (var deflater = new DeflateStream(packed, CompressionLevel.Optimal))
        {
            deflater.Write(Binary(endpoint, name, first, item).Make((int)Math.Min(size * ratio, Largest)).AsSpan(1));
        }

        byte[] emptyBlock = [0, 0, 0, 0xFF, 0xFF];
        byte[] stream = packed.ToArray();
        int room = size - 4 - (2 * (size / LargestFrame)) - stream.Length;
        byte[][] frames = [.. Enumerable.Repeat(emptyBlock, room / emptyBlock.Length).SelectMany(bytes => bytes).Concat(stream).Chunk(LargestFrame)];
        return [0xB4, 0x04, .. frames.SelectMany(frame => BitConverter.GetBytes((ushort)(frame.Length | (frame == frames[^1] ? 0x8000 : 0))).Concat(frame))];
    });

    private static byte[] Tree(int depth, byte[] leaf) => depth == 0 ? leaf : [0x81, .. Tree(depth - 1, leaf), .. Tree(depth - 1, leaf)];

    private static string JsonTree(int nodes) => nodes < 3 ? "{}" : $"{{\"left\":{JsonTree(nodes / 2)},\"right\":{JsonTree((nodes - 1) / 2)}}}";

    private static byte[] Count(int count) => count < 0x80 ? [(byte)count] : [(byte)(count | 0x80), .. Count(count >> 7)];

    private static byte[] Text(int length, byte letter) => [0xE2, .. BitConverter.GetBytes((ushort)length), .. Enumerable.Repeat(letter, length)];

    /// <summary>Begins an object that has one name of this length.</summary>
    private static byte[] Shape(int length) => [0xEA, .. Count(length + 3), .. Text(length, (byte)'x')];
}
