using System.Collections.ObjectModel;
using System.Globalization;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Tests.JsonParity;

public enum Color { Red, DarkGreen, [JsonStringEnumMemberName("sky blue")] Blue = 7 }

[Flags]
public enum Access : byte { None = 0, CanRead = 1, CanWrite = 2 }

[JsonConverter(typeof(JsonStringEnumConverter<Size>))]
public enum Size : long { Small = -1, Large = long.MaxValue }

public class Box<T>
{
    public T Value { get; set; }

    public int URLCount { get; set; } = 7;

    public T Field;
}

public struct Cell<T>
{
    public T Item { get; set; }

    public readonly int Computed => 3;
}

public record Positional<T>(T First, string Second = "default", Color? Third = Color.Blue)
{
    public long Extra { get; init; } = 5;
}

public readonly struct Bound<T>
{
    [JsonConstructor]
    public Bound(T inner, int hidden) => (Inner, Hidden) = (inner, hidden);

    public T Inner { get; }

    [JsonIgnore]
    public int Hidden { get; }
}

public class Annotated<T>
{
    [JsonPropertyName("é <name>+")]
    [JsonPropertyOrder(2)]
    public T Renamed { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public T Sparse { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.Never)]
    [JsonPropertyOrder(-1)]
    public string Always { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWriting)]
    public int Incoming { get; set; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenReading)]
    public int Outgoing { get; set; }

    [JsonIgnore]
    public string Secret { get; set; }

    public bool IsAdmin { get; private set; }

    [JsonInclude]
    public int Opened { get; private set; }

    [JsonInclude]
    internal int Internal = 1;

    public readonly int Constant = 4;

    public List<int> Fixed { get; } = [1];

    public int WriteOnly { set => Internal = value; }
}

public class Demanding<T>
{
    public required T Needed { get; set; }

    [JsonRequired]
    public int AlsoNeeded { get; set; }
}

public class Extended<T>
{
    [JsonExtensionData]
    public Dictionary<string, JsonElement> Rest { get; set; }

    public T Known { get; set; }

    [JsonIgnore]
    public int Secret { get; set; }
}

public record ExtendedByObjects(int Known)
{
    [JsonExtensionData]
    public IDictionary<string, object> Rest { get; set; }
}

public class ExtendedByNode
{
    public int Known { get; set; }

    [JsonExtensionData]
    public JsonObject Rest { get; set; }
}

[JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
[JsonNumberHandling(JsonNumberHandling.AllowReadingFromString | JsonNumberHandling.WriteAsString)]
public class Quoted<T>
{
    public T Value { get; set; }

    public List<int?> Many { get; set; }

    public Stack<long> Piled { get; set; }

    [JsonNumberHandling(JsonNumberHandling.Strict)]
    public double Bare { get; set; }

    [JsonNumberHandling(JsonNumberHandling.AllowNamedFloatingPointLiterals)]
    public float Named { get; set; }
}

public class Populated
{
    [JsonObjectCreationHandling(JsonObjectCreationHandling.Populate)]
    public List<int> Items { get; } = [1, 2];
}

public class Converted
{
    [JsonConverter(typeof(MaskConverter))]
    public string Card { get; set; }

    [JsonConverter(typeof(JsonStringEnumConverter<Color>))]
    public Color? Tint { get; set; }

    [JsonConverter(typeof(JsonStringEnumConverter<Access>))]
    public Access Rights { get; set; }

    [JsonConverter(typeof(RawConverter))]
    public int? Raw { get; set; }
}

public class Parent
{
    public virtual int Overridden { get; set; }

    public int Shadowed { get; set; }

    public string Inherited { get; set; }
}

public class Child : Parent, IJsonOnDeserialized, IJsonOnSerializing
{
    public override int Overridden { get; set; }

    public new string Shadowed { get; set; }

    public int Stage { get; set; }

    public void OnDeserialized() => Stage ^= 1;

    public void OnSerializing() => Stage |= 2;
}

[JsonDerivedType(typeof(Circle), "circle")]
[JsonDerivedType(typeof(Square), 4)]
[JsonDerivedType(typeof(Blob))]
public abstract class Figure
{
    public string Label { get; set; }
}

public class Circle : Figure
{
    public double Radius { get; set; }
}

public class Square : Figure
{
    public List<Figure> Inside { get; set; }
}

public class Blob : Figure;

public class Unlisted : Circle;

[JsonPolymorphic(TypeDiscriminatorPropertyName = "kind", IgnoreUnrecognizedTypeDiscriminators = true, UnknownDerivedTypeHandling = JsonUnknownDerivedTypeHandling.FallBackToNearestAncestor)]
[JsonDerivedType(typeof(Animal), "animal")]
[JsonDerivedType(typeof(Dog), "d<o>g")]
public record Animal(string Name);

public record Dog(string Name, int Tricks) : Animal(Name);

public record Puppy(string Name, int Tricks, bool IsTrained) : Dog(Name, Tricks);

public class Chain
{
    public Chain Next { get; set; }

    public byte[] Data { get; set; }
}

public class Tags : Collection<string>
{
    public int Lost { get; set; }
}

#nullable enable
public record NonNull(string Given, string? Optional)
{
    public string Set { get; set; } = "";

    public List<int> Items { get; set; } = [];
}
#nullable restore

[JsonConverter(typeof(OrderIdConverter))]
public readonly record struct OrderId(int Value);

[JsonConverter(typeof(PointConverter))]
public sealed record Point(int X, string Note);

public sealed class OrderIdConverter : JsonConverter<OrderId>
{
    public override OrderId Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => new(reader.GetInt32());

    public override void Write(Utf8JsonWriter writer, OrderId value, JsonSerializerOptions options) => writer.WriteNumberValue(value.Value);

    public override OrderId ReadAsPropertyName(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
        reader.GetString() is ['#', .. var digits] && int.TryParse(digits, CultureInfo.InvariantCulture, out int value) ? new(value) : throw new JsonException("Not an id.");

    public override void WriteAsPropertyName(Utf8JsonWriter writer, OrderId value, JsonSerializerOptions options) =>
        writer.WritePropertyName(string.Create(CultureInfo.InvariantCulture, $"#{value.Value}"));
}

/// <summary>Writes a structure of its own, and calls the serializer again.</summary>
public sealed class PointConverter : JsonConverter<Point>
{
    public override Point Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
    {
        JsonElement element = JsonElement.ParseValue(ref reader);
        return new(element.GetProperty("at")[0].GetInt32(), element.GetProperty("note").Deserialize<string>(options));
    }

    public override void Write(Utf8JsonWriter writer, Point value, JsonSerializerOptions options)
    {
        writer.WriteStartObject();
        writer.WriteStartArray("at");
        writer.WriteNumberValue(value.X);
        writer.WriteEndArray();
        writer.WritePropertyName("note");
        JsonSerializer.Serialize(writer, value.Note, options);
        writer.WriteEndObject();
    }
}

public sealed class MaskConverter : JsonConverter<string>
{
    public override bool HandleNull => true;

    public override string Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => reader.GetString() ?? "was null";

    public override void Write(Utf8JsonWriter writer, string value, JsonSerializerOptions options) => writer.WriteStringValue(value is null ? "none" : "****");
}

public sealed class RawConverter : JsonConverter<int>
{
    public override int Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) => (int)reader.GetDouble();

    public override void Write(Utf8JsonWriter writer, int value, JsonSerializerOptions options) =>
        writer.WriteRawValue(string.Create(CultureInfo.InvariantCulture, $"{value}.0"));
}
