using System.Collections.Immutable;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.AspNetCore.Tests.Generated;

public enum Shade : byte
{
    Plain,
    DarkRed,
    [JsonStringEnumMemberName("sky")]
    LightBlue,
}

[Flags]
public enum Rights
{
    Read = 1,
    Write = 2,
}

public class Profile
{
    public string Name { get; set; }
}

public sealed class User : Profile
{
    public string Hash { get; set; }
}

[JsonDerivedType(typeof(Circle), "circle")]
[JsonDerivedType(typeof(Square), 4)]
public class Shape
{
    public int Layer { get; set; }
}

public sealed class Circle : Shape
{
    public double Radius { get; set; }
}

public sealed class Square : Shape
{
    public decimal Side { get; set; }
}

[JsonUnmappedMemberHandling(JsonUnmappedMemberHandling.Disallow)]
public sealed record Strict(int Id, [property: JsonRequired] string Code);

[JsonObjectCreationHandling(JsonObjectCreationHandling.Populate)]
public sealed class Populated
{
    public List<int> Numbers { get; } = [1];

    public Profile Owner { get; } = new() { Name = "initial" };
}

/// <summary>What System.Text.Json hides or protects, and what only other libraries do.</summary>
[DataContract]
public sealed class Guarded
{
    public string Field = "initial";

    [JsonInclude]
    public string Included;

    [DataMember]
    private string _secret = "initial";

    [JsonIgnore]
    public string Ignored { get; set; }

    [IgnoreDataMember]
    public string Note { get; set; }

    [DataMember(Name = "other")]
    [JsonPropertyName("re-named")]
    public string Renamed { get; set; }

    public bool IsAdmin { get; private set; }

    public List<string> Claims { get; } = [];

    public int SecretLength => _secret.Length;

    [JsonConverter(typeof(Masking))]
    public string Card { get; set; }

    private sealed class Masking : JsonConverter<string>
    {
        public override string Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
            reader.TokenType == JsonTokenType.String ? "checked" : throw new JsonException("A converter's own words.");

        public override void Write(Utf8JsonWriter writer, string value, JsonSerializerOptions options) => writer.WriteStringValue("****");
    }
}

public sealed record Scalars(
    int Count, long? Total, double Ratio, decimal Price, bool IsOn, Guid Id, DateTime At, DateTimeOffset When, DateOnly Day, TimeSpan Span, Shade Shade, Rights Rights)
{
    [JsonNumberHandling(JsonNumberHandling.WriteAsString | JsonNumberHandling.AllowReadingFromString)]
    public long Quoted { get; init; }

    [JsonNumberHandling(JsonNumberHandling.WriteAsString | JsonNumberHandling.AllowReadingFromString)]
    public List<double> QuotedList { get; init; }
}

public sealed class Collections
{
    public byte[] Bytes { get; set; }

    public List<byte> Levels { get; set; }

    public Shade[] Shades { get; set; }

    public Dictionary<Shade, Shade> ByShade { get; set; }

    public Dictionary<Rights, int> ByRights { get; set; }

    public Dictionary<int, string> ByNumber { get; set; }

    public Dictionary<string, Shape> ByName { get; set; }

    public ImmutableArray<int>? Frozen { get; set; }
}

public sealed class Everything
{
    public Profile Profile { get; set; }

    public Profile[] Profiles { get; set; }

    public List<Shape> Shapes { get; set; }

    public Guarded Guarded { get; set; }

    public Scalars Scalars { get; set; }

    public Collections Collections { get; set; }

    public (int, string) Pair { get; set; }
}

public sealed record Grouped(int Page, Profile Body);

/// <summary>Reads the body and rewinds it, as a check of a signature does.</summary>
public sealed record Signature(bool IsWhole, bool HasItsType)
{
    public static async ValueTask<Signature> BindAsync(HttpContext context, ParameterInfo parameter)
    {
        HttpRequest request = context.Request;
        request.EnableBuffering();
        using var copy = new MemoryStream();
        await request.Body.CopyToAsync(copy);
        request.Body.Position = 0;
        return new(copy.Length == request.ContentLength, request.ContentType == request.Headers["X-Sent-Type"]);
    }
}
