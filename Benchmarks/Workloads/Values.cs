using System.Text;

namespace Benchmarks.Workloads;

/// <summary>Seeded random values. No text holds a character that JSON writers escape in different ways.</summary>
internal sealed class Values(int seed)
{
    public const string Latin = "abcdefghijklmnopqrstuvwxyz";
    public const string Accented = "abcdeilmnorstuäöüéèñßçå";
    public const string Cyrillic = "абвгдежзиклмнопрстуфхцчшыэюя";
    public const string Greek = "αβγδεζηθικλμνξοπρστυφχψω";
    public const string Japanese = "あいうえおかきくけこさしすせそ日本語文字東京時間";

    private const string Symbols = "ABCDEFGHJKLMNPQRSTUVWXYZ0123456789";

    private static readonly DateTime Epoch = new(2020, 1, 1, 0, 0, 0, DateTimeKind.Utc);

    public Random Random { get; } = new(seed);

    /// <summary>Both bounds are inclusive.</summary>
    public int Number(int least, int most) => Random.Next(least, most + 1);

    public bool OneIn(int count) => Random.Next(count) == 0;

    public string Code(int length) => new(Random.GetItems<char>(Symbols, length));

    public string Text(int least, int most, string alphabet = Latin)
    {
        int length = Number(least, most);
        var text = new StringBuilder(length);
        while (text.Length < length)
        {
            bool endsWord = text.Length > 0 && text.Length < length - 1 && text[^1] != ' ' && OneIn(6);
            text.Append(endsWord ? ' ' : alphabet[Random.Next(alphabet.Length)]);
        }

        return text.ToString();
    }

    public byte[] Bytes(int count)
    {
        byte[] bytes = new byte[count];
        Random.NextBytes(bytes);
        return bytes;
    }

    public Guid Guid() => new(Bytes(16));

    /// <summary>A time with all its ticks, as a clock gives it.</summary>
    public DateTime Time() => Epoch.AddTicks(Random.NextInt64(5 * 365 * TimeSpan.TicksPerDay));

    public DateTimeOffset ZonedTime() => new DateTimeOffset(Time()).ToOffset(TimeSpan.FromHours(Number(-8, 9)));

    public decimal Money(int most) => new(Number(1, most * 100), 0, 0, false, 2);

    public List<T> List<T>(int count, Func<int, T> create) => [.. Enumerable.Range(0, count).Select(create)];
}
