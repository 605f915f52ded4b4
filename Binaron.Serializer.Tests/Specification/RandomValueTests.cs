using System.Numerics;

namespace Binaron.Serializer.Tests.Specification;

[Collection(nameof(Golden))]
public class RandomValueTests
{
    private static readonly Func<Random, object>[] Scalars =
    [
        random => random.Next(2) == 0,
        random => (char)Bits(random),
        random => (sbyte)Bits(random),
        random => (byte)Bits(random),
        random => (short)Bits(random),
        random => (ushort)Bits(random),
        random => (int)Bits(random),
        random => (uint)Bits(random),
        random => Bits(random),
        random => (ulong)Bits(random),
        random => (Int128)Bits(random) * Bits(random),
        random => (UInt128)Bits(random) << random.Next(64),
        random => BitConverter.Int16BitsToHalf((short)Bits(random)),
        random => BitConverter.Int32BitsToSingle((int)Bits(random)),
        random => BitConverter.Int64BitsToDouble(Bits(random)),
        random => new decimal((int)Bits(random), random.Next(2) * random.Next(), random.Next(2) * random.Next(), random.Next(2) == 0, (byte)random.Next(29)),
        random => new DateTime(random.NextInt64(DateTime.MaxValue.Ticks), (DateTimeKind)random.Next(3)),
        random => new TimeSpan(Bits(random)),
        random => DateOnly.FromDayNumber(random.Next(3_652_059)),
        random => new TimeOnly(random.NextInt64(TimeSpan.TicksPerDay)),
        random => new Guid((int)Bits(random), (short)Bits(random), (short)Bits(random), BitConverter.GetBytes(Bits(random))),
        random => new DateTimeOffset(random.NextInt64(TimeSpan.TicksPerDay, 3_000_000_000_000_000_000), TimeSpan.FromMinutes(random.Next(2) * random.Next(-840, 841))),
        random => BigInteger.Pow(Bits(random), random.Next(20)),
        random => Text(random, random.Next(8)),
    ];

    [Theory]
    [InlineData(false, false)]
    [InlineData(true, false)]
    [InlineData(false, true)]
    [InlineData(true, true)]
    public void Both_readers_get_back_what_the_product_wrote(bool preserveReferences, bool shareStrings)
    {
        int framed = 0;
        for (int seed = 0; seed < 100; seed++)
        {
            object? value = Value(new Random(seed), 3, preserveReferences ? [] : null);
            framed += Check(value, preserveReferences, shareStrings) > 1 ? 1 : 0;
        }

        Assert.InRange(framed, 5, 95);
    }

    [Fact]
    public void They_agree_after_the_shapes_have_run_out() =>
        Check(Enumerable.Range(0, 8400).Select(i => new Dictionary<string, object?> { [$"name{i % 4200}"] = i }).ToArray(), false, true);

    [Fact]
    public void They_agree_after_the_numbers_of_strings_have_run_out() =>
        Check(Enumerable.Range(0, 65_600).Concat(Enumerable.Range(65_400, 200)).Select(i => $"#{i:D2}").ToArray(), false, true);

    [Fact]
    public void The_product_refuses_the_damaged_messages_that_the_reference_reader_refuses()
    {
        var reading = new DeserializerOptions { PreserveReferences = true };
        var random = new Random(1);
        List<string> accepted = [];
        foreach (byte[] message in Golden.Valid.Values.Select(entry => entry.Message()).Where(message => message.Length < 100))
        {
            for (int round = 0; round < 30; round++)
            {
                byte[] damaged = [.. message];
                damaged[random.Next(1, damaged.Length)] = (byte)random.Next(256);
                if (Record.Exception(() => new ReferenceReader(damaged).Read()) is InvalidDataException
                    && Record.Exception(() => BinaronConvert.Deserialize(damaged, reading)) is not BinaronException)
                {
                    accepted.Add(Convert.ToHexString(damaged));
                }
            }
        }

        Assert.Empty(accepted);
    }

    /// <summary>Returns the number of frames.</summary>
    private static int Check(object? value, bool preserveReferences, bool shareStrings)
    {
        byte[] message = BinaronConvert.SerializeToBytes(value, new SerializerOptions { PreserveReferences = preserveReferences, ShareStrings = shareStrings });
        var reader = new ReferenceReader(message);
        string expected = Notation.Describe(value);
        Assert.Equal(expected, Notation.Describe(Notation.Build(reader.Read())));
        Assert.Equal(expected, Notation.Describe(BinaronConvert.Deserialize(message, new DeserializerOptions { PreserveReferences = preserveReferences })));
        return reader.FrameCount;
    }

    private static long Bits(Random random) => random.NextInt64(long.MinValue, long.MaxValue) >> random.Next(64);

    private static string Text(Random random, int length)
    {
        string[] alphabets = ["ab", "aé\0ÿ", "Да中", "the quick brown fox jumps—", "abcdefghijklmnop\uD83D\uDE00"];
        return random.GetString(alphabets[random.Next(alphabets.Length)], length);
    }

    /// <summary>Containers are added to <paramref name="earlier"/>, if there is one, and used again.</summary>
    private static object? Value(Random random, int depth, List<object>? earlier)
    {
        Func<Random, object> scalar = Scalars[random.Next(Scalars.Length)];
        int count = random.Next(random.Next(4) == 0 ? 20 : 6);
        switch (depth == 0 ? random.Next(7) : random.Next(4, 11))
        {
            case 0:
                return null;
            case 1 or 2 or 3:
                return scalar(random);
            case 4:
                return Text(random, random.Next(random.Next(20) == 0 ? 20_000 : 300));
            case 5:
                return earlier?.Count > 0 ? earlier[random.Next(earlier.Count)] : Text(random, 3);
            case 6:
                var array = Array.CreateInstance(scalar(random).GetType(), random.Next(40) == 0 ? random.Next(4000) : count);
                for (int i = 0; i < array.Length; i++)
                {
                    array.SetValue(scalar(random), i);
                }

                return array;
            case 7 or 8:
                Dictionary<string, object?> members = [];
                earlier?.Add(members);
                foreach (string name in Enumerable.Range(0, count).Select(_ => Text(random, random.Next(4))).Distinct())
                {
                    members[name] = Value(random, depth - 1, earlier);
                }

                return members;
            case 9:
                return Enumerable.Range(0, count).Select(_ => scalar(random)).Distinct().ToDictionary(key => key, _ => Value(random, depth - 1, earlier));
            default:
                List<object?> list = [.. Enumerable.Range(0, count).Select(_ => Value(random, depth - 1, earlier))];
                return random.Next(2) == 0 ? list : list.Where(_ => true);
        }
    }
}
