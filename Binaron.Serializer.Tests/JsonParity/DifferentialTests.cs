using System.Buffers;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Unicode;
using Binaron.Serializer.Json;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.JsonParity;

/// <summary>Holds the compiled serializer to System.Text.Json. Set PARITY_ROUNDS for a longer run.</summary>
public class DifferentialTests
{
    internal static readonly int Rounds = int.TryParse(Environment.GetEnvironmentVariable("PARITY_ROUNDS"), out int rounds) ? rounds : 1;

    public static TheoryData<int> Seeds => [.. Enumerable.Range(0, Rounds * Generator.Leaves.Length)];

    /// <summary>Every round meets each leaf type and each wrapper.</summary>
    [Theory]
    [MemberData(nameof(Seeds))]
    public Task Gives_the_same_text_and_the_same_values(int seed)
    {
        var random = new Generator(seed);
        Type type = random.Wrap(Generator.Wrappers[seed % Generator.Wrappers.Length], Generator.Leaves[seed % Generator.Leaves.Length]);
        type = random.OneIn(2) ? random.Wrap(random.Pick(Generator.Wrappers), type) : type;
        return (Task)new Func<Generator, Task>(Compare<int>).Method.GetGenericMethodDefinition().MakeGenericMethod(type).Invoke(null, [random]);
    }

    private static async Task Compare<T>(Generator random)
    {
        for (int round = 0; round < 2 + Math.Min(Rounds, 8); round++)
        {
            JsonSerializerOptions options = random.Options();
            var compiled = JsonJitSerializer<T>.Compile(options);
            for (int i = 0; i < 5; i++)
            {
                var value = (T)random.Value(typeof(T));
                (string json, Exception refusal) = await Attempt(() => Task.FromResult(JsonSerializer.Serialize(value, options)));
                if (json is not null && Record.Exception(() => JsonElement.Parse(json)) is not null)
                {
                    // System.Text.Json writes extension data in a JsonObject as an object without a name.
                    Assert.Contains(nameof(ExtendedByNode), typeof(T).ToString());
                    continue;
                }

                (string written, Exception error) = await Attempt(() => Write(compiled, value, options, i));
                if (refusal is null ? written != json : error is not JsonException)
                {
                    Assert.Fail($"{typeof(T)}\n{Describe(options)}\nexpected {json ?? refusal.Message}\nactual   {written ?? error.ToString()}");
                }

                for (int j = 0; json is not null && j < 8; j++)
                {
                    await CompareReading(compiled, options, j == 0 ? Encoding.UTF8.GetBytes(json) : Mutator.Mutate(json, random), random.Next(6));
                }
            }
        }
    }

    private static async Task CompareReading<T>(JsonJitSerializer<T> compiled, JsonSerializerOptions options, byte[] input, int way)
    {
        // From a stream, System.Text.Json gives extension data as elements even when nodes were asked for.
        way = options.UnknownTypeHandling == JsonUnknownTypeHandling.JsonNode && typeof(T).ToString().Contains(nameof(ExtendedByObjects)) ? 2 : way;
        (T expected, Exception refusal) = await Attempt(() => Task.FromResult(
            way < 2 ? JsonSerializer.Deserialize<T>(new MemoryStream(input), options) : JsonSerializer.Deserialize<T>(input, options)));
        (T actual, Exception error) = await Attempt(async () => way switch
        {
            0 => compiled.Deserialize(new ChunkedStream(input, 3)),
            1 => await compiled.DeserializeAsync(new ChunkedStream(input, 7) { IsAsyncOnly = true, Yields = true }),
            2 when Utf8.IsValid(input) => compiled.Deserialize(Encoding.UTF8.GetString(input)),
            _ => compiled.Deserialize(input),
        });

        // System.Text.Json overlooks invalid UTF-8 in what it skips or keeps as an element.
        string difference = error is JsonException && (refusal is not null || !Utf8.IsValid(input)) ? null
            : error?.ToString() ?? (refusal is null ? Difference(expected, actual) : $"accepted, but: {refusal.Message}");
        if (difference is not null)
        {
            Assert.Fail($"{typeof(T)}\n{Describe(options)}\nway {way}: {Encoding.UTF8.GetString(input)}\n{difference}");
        }
    }

    /// <summary>Elements and nodes are read lazily, so both sides can hold one that cannot be looked at.</summary>
    private static string Difference(object expected, object actual)
    {
        try
        {
            return Deep.Difference(expected, actual);
        }
        catch (Exception e) when (e.Source?.StartsWith("System.Text.Json", StringComparison.Ordinal) == true || e is ArgumentException)
        {
            return null;
        }
    }

    private static async Task<string> Write<T>(JsonJitSerializer<T> compiled, T value, JsonSerializerOptions options, int way)
    {
        var stream = new MemoryStream();
        var buffer = new ArrayBufferWriter<byte>();
        await using var writer = new Utf8JsonWriter(stream, new()
        {
            Encoder = options.Encoder,
            Indented = options.WriteIndented,
            IndentCharacter = options.IndentCharacter,
            IndentSize = options.IndentSize,
            NewLine = options.NewLine,
        });
        switch (way)
        {
            case 0:
                return compiled.Serialize(value);
            case 1:
                compiled.Serialize(buffer, value);
                return Encoding.UTF8.GetString(buffer.WrittenSpan);
            case 2:
                await compiled.SerializeAsync(stream, value);
                break;
            case 3 when !options.WriteIndented:
                await compiled.SerializeAsync(writer, value);
                break;
            case 3:
                compiled.Serialize(stream, value);
                break;
            default:
                compiled.Serialize(writer, value);
                break;
        }

        return Encoding.UTF8.GetString(stream.ToArray());
    }

    private static async Task<(T Result, Exception Error)> Attempt<T>(Func<Task<T>> action)
    {
        try
        {
            return (await action(), null);
        }
        catch (Exception e)
        {
            return (default, e);
        }
    }

    private static string Describe(JsonSerializerOptions options) =>
        string.Join(", ", typeof(JsonSerializerOptions).GetProperties()
            .Where(property => !property.GetMethod.IsStatic && property.CanWrite && !Equals(property.GetValue(options), property.GetValue(JsonSerializerOptions.Default)))
            .Select(property => $"{property.Name}={property.GetValue(options)}")
            .Concat(options.Converters.Select(converter => converter.GetType().Name)));
}
