using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Immutable;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using System.Text.Unicode;

namespace Binaron.Serializer.Tests.JsonParity;

/// <summary>Random types, options and values, all from one seed.</summary>
internal sealed class Generator(int seed)
{
    public static readonly Type[] Leaves =
    [
        typeof(bool), typeof(byte), typeof(sbyte), typeof(short), typeof(ushort), typeof(int), typeof(uint), typeof(long), typeof(ulong), typeof(Int128), typeof(Half),
        typeof(float), typeof(double), typeof(decimal), typeof(char), typeof(string), typeof(DateTime), typeof(DateTimeOffset), typeof(TimeSpan), typeof(DateOnly),
        typeof(TimeOnly), typeof(Guid), typeof(Uri), typeof(Version), typeof(BigInteger), typeof(byte[]), typeof(Memory<byte>), typeof(Color), typeof(Access), typeof(Size),
        typeof(object), typeof(JsonElement), typeof(JsonNode), typeof(OrderId), typeof(Point), typeof(ExtendedByObjects), typeof(ExtendedByNode), typeof(Populated),
        typeof(Converted), typeof(Parent), typeof(Child), typeof(Figure), typeof(Animal), typeof(Chain), typeof(Tags), typeof(NonNull),
    ];

    public static readonly Type[] Wrappers =
    [
        typeof(Box<>), typeof(Cell<>), typeof(Positional<>), typeof(Bound<>), typeof(Annotated<>), typeof(Demanding<>), typeof(Extended<>), typeof(Quoted<>),
        typeof(Array), typeof(List<>), typeof(IEnumerable<>), typeof(IReadOnlyList<>), typeof(ICollection<>), typeof(Queue<>), typeof(Stack<>), typeof(ISet<>),
        typeof(ImmutableArray<>), typeof(ImmutableList<>), typeof(Nullable<>), typeof(KeyValuePair<,>), typeof(ValueTuple<,>),
        typeof(Dictionary<,>), typeof(IDictionary<,>), typeof(IReadOnlyDictionary<,>), typeof(ConcurrentDictionary<,>),
    ];

    private static readonly Type[] Keys =
    [
        typeof(string), typeof(string), typeof(string), typeof(int), typeof(ulong), typeof(Guid), typeof(bool), typeof(double), typeof(decimal), typeof(char),
        typeof(DateTimeOffset), typeof(Color), typeof(Size), typeof(OrderId),
    ];

    private static readonly JavaScriptEncoder Cyrillic = JavaScriptEncoder.Create(UnicodeRanges.BasicLatin, UnicodeRanges.Cyrillic);
    private static readonly JsonConverter[] Converters = [new JsonStringEnumConverter(), new JsonStringEnumConverter(JsonNamingPolicy.KebabCaseLower, false), new RawConverter(), new MaskConverter()];
    private static readonly IJsonTypeInfoResolver Modified = new DefaultJsonTypeInfoResolver().WithAddedModifier(info =>
    {
        foreach (JsonPropertyInfo property in info.Properties.Where(property => property.PropertyType == typeof(int) && property.Get is not null))
        {
            property.Get = _ => 42;
        }
    });

    private static readonly string[] Pieces = ["a", "Name", "plain text of some length", " ", "\"", "\\", "/", "\n", "\u0001", "\u007f", "<&'+`>", "é", "Привет", "日本", "\u2028", "😀", "$", "1"];
    private static readonly string[] Documents = ["1.50", "-0", "1e400", "\"é\\u00e9<\"", "null", "true", "[]", "{}", "[1,[2,{}],\"x\"]", "{\"A b\":{\"c\":[null]},\"d\":12345678901234567890123}"];

    private readonly Random _random = new(seed);

    /// <summary>Whether values may hold what JSON cannot carry: lone surrogates and numbers that are not finite.</summary>
    public bool IsWild { get; init; } = true;

    public bool OneIn(int count) => _random.Next(count) == 0;

    public int Next(int count) => _random.Next(count);

    public T Pick<T>(params T[] choices) => choices[_random.Next(choices.Length)];

    public Type Wrap(Type wrapper, Type inner) =>
        wrapper == typeof(Array) ? inner.MakeArrayType()
        : wrapper == typeof(Nullable<>) && (!inner.IsValueType || Nullable.GetUnderlyingType(inner) is not null) ? inner
        : wrapper.GetGenericArguments().Length == 2 ? wrapper.MakeGenericType(Pick(Keys), inner)
        : wrapper.MakeGenericType(inner);

    public JsonSerializerOptions Options()
    {
        JsonNamingPolicy[] policies = [null, null, JsonNamingPolicy.CamelCase, JsonNamingPolicy.SnakeCaseUpper];
        var options = new JsonSerializerOptions(Pick(JsonSerializerDefaults.General, JsonSerializerDefaults.General, JsonSerializerDefaults.Web))
        {
            PropertyNamingPolicy = Pick(policies),
            DictionaryKeyPolicy = Pick(policies),
            Encoder = Pick(null, null, JavaScriptEncoder.UnsafeRelaxedJsonEscaping, Cyrillic),
            DefaultIgnoreCondition = Pick(JsonIgnoreCondition.Never, JsonIgnoreCondition.Never, JsonIgnoreCondition.WhenWritingNull, JsonIgnoreCondition.WhenWritingDefault),
            WriteIndented = OneIn(3),
            IndentCharacter = Pick(' ', '\t'),
            IndentSize = Pick(0, 2, 3),
            NewLine = Pick("\n", "\r\n"),
            IncludeFields = OneIn(2),
            IgnoreReadOnlyProperties = OneIn(5),
            IgnoreReadOnlyFields = OneIn(3),
            AllowTrailingCommas = OneIn(4),
            AllowDuplicateProperties = !OneIn(4),
            AllowOutOfOrderMetadataProperties = OneIn(4),
            ReadCommentHandling = OneIn(4) ? JsonCommentHandling.Skip : JsonCommentHandling.Disallow,
            RespectNullableAnnotations = OneIn(4),
            RespectRequiredConstructorParameters = OneIn(4),
            UnmappedMemberHandling = OneIn(6) ? JsonUnmappedMemberHandling.Disallow : JsonUnmappedMemberHandling.Skip,
            UnknownTypeHandling = OneIn(4) ? JsonUnknownTypeHandling.JsonNode : JsonUnknownTypeHandling.JsonElement,
            PreferredObjectCreationHandling = OneIn(15) ? JsonObjectCreationHandling.Populate : JsonObjectCreationHandling.Replace,
            ReferenceHandler = OneIn(20) ? Pick(ReferenceHandler.Preserve, ReferenceHandler.IgnoreCycles) : null,
            TypeInfoResolver = OneIn(20) ? Modified : null,
        };
        options.NumberHandling = OneIn(3) ? (JsonNumberHandling)Next(8) : options.NumberHandling;
        if (OneIn(3))
        {
            options.Converters.Add(Pick(Converters));
        }

        return options;
    }

    public object Value(Type type, int depth = 0)
    {
        if ((!type.IsValueType || Nullable.GetUnderlyingType(type) is not null) && (depth > 5 || (depth > 0 && OneIn(7))))
        {
            return null;
        }

        type = Nullable.GetUnderlyingType(type) ?? type;
        type = type == typeof(Figure) ? Pick(typeof(Circle), typeof(Circle), typeof(Square), typeof(Square), typeof(Blob), OneIn(5) ? typeof(Unlisted) : typeof(Circle))
            : type == typeof(Animal) ? Pick(type, typeof(Dog), typeof(Puppy))
            : type == typeof(Parent) ? Pick(type, typeof(Child))
            : type == typeof(object) ? Pick(type, typeof(int), typeof(double), typeof(string), typeof(Color), typeof(Child), typeof(List<object>), typeof(JsonElement))
            : type;
        return Scalar(type) ?? Collection(type, depth) ?? Fill(type, depth);
    }

    private string Text() => string.Concat(Enumerable.Range(0, Next(5)).Select(_ => IsWild && OneIn(40) ? Pick("\ud800", "\udc00") : Pick(Pieces)));

    private long Integer() => OneIn(4) ? Next(3) : _random.NextInt64(long.MinValue, long.MaxValue) >> Next(64);

    private double Real() => IsWild && OneIn(25) ? Pick(double.NaN, double.PositiveInfinity, double.NegativeInfinity)
        : Pick(0, -0.0, Integer(), Next(100_000) / 100.0, (_random.NextDouble() - 0.5) * Math.Pow(10, Next(60) - 30));

    private DateTime Date() => new DateTime(1900 + Next(200), 1, 1).AddDays(Next(365)).AddTicks(_random.NextInt64(TimeSpan.TicksPerDay) / Pick(1, 10_000, 10_000_000) * Pick(0, 1, 1_000));

    private object Scalar(Type type) => Type.GetTypeCode(type) switch
    {
        _ when type.IsEnum => OneIn(5) ? Enum.ToObject(type, Next(9)) : Pick([.. Enum.GetValues(type).Cast<object>()]),
        TypeCode.Boolean => OneIn(2),
        TypeCode.Byte => (byte)Integer(),
        TypeCode.SByte => (sbyte)Integer(),
        TypeCode.Int16 => (short)Integer(),
        TypeCode.UInt16 => (ushort)Integer(),
        TypeCode.Int32 => (int)Integer(),
        TypeCode.UInt32 => (uint)Integer(),
        TypeCode.Int64 => Integer(),
        TypeCode.UInt64 => (ulong)Integer(),
        TypeCode.Single => (float)Real(),
        TypeCode.Double => Real(),
        TypeCode.Decimal => new decimal((int)Integer(), Pick(0, (int)Integer()), Pick(0, 0, (int)Integer()), OneIn(2), (byte)Pick(0, 2, Next(29))),
        TypeCode.Char => Pick('a', '"', '<', 'é', '\0', '日'),
        TypeCode.String => Text(),
        TypeCode.DateTime => DateTime.SpecifyKind(Date(), (DateTimeKind)Next(3)),
        _ when type == typeof(Int128) => (Int128)Integer() * Integer(),
        _ when type == typeof(BigInteger) => (BigInteger)Integer(),
        _ when type == typeof(Half) => (Half)(Real() % 1000),
        _ when type == typeof(DateTimeOffset) => new DateTimeOffset(Date(), TimeSpan.FromMinutes(Pick(0, 60, -330))),
        _ when type == typeof(TimeSpan) => new TimeSpan(Integer()),
        _ when type == typeof(DateOnly) => DateOnly.FromDateTime(Date()),
        _ when type == typeof(TimeOnly) => TimeOnly.FromDateTime(Date()),
        _ when type == typeof(Guid) => new Guid(Bytes(16)),
        _ when type == typeof(Uri) => new Uri(Pick("https://example.org/a?b=é&c", "relative/path"), UriKind.RelativeOrAbsolute),
        _ when type == typeof(Version) => new Version(Next(9), Next(9), Next(9)),
        _ when type == typeof(byte[]) => Bytes(Next(20)),
        _ when type == typeof(Memory<byte>) => Bytes(Next(20)).AsMemory(),
        _ when type == typeof(JsonElement) => JsonElement.Parse(Pick(Documents)),
        _ when type == typeof(JsonNode) => JsonNode.Parse(Pick(Documents)) ?? JsonValue.Create(Text()),
        _ when type == typeof(JsonObject) => JsonNode.Parse(Documents[^1]),
        _ => null,
    };

    private byte[] Bytes(int count) => [.. Enumerable.Range(0, count).Select(_ => (byte)Next(256))];

    private object Collection(Type type, int depth)
    {
        if (!typeof(IEnumerable).IsAssignableFrom(type))
        {
            return null;
        }

        if (type.GenericTypeArguments is [var key, var value])
        {
            var map = (IDictionary)Activator.CreateInstance(type.IsInterface ? typeof(Dictionary<,>).MakeGenericType(key, value) : type);
            for (int count = Next(4); count > 0; count--)
            {
                map[Value(key)] = Value(value, depth + 1);
            }

            return map;
        }

        Type element = type.GetElementType() ?? type.GenericTypeArguments.FirstOrDefault() ?? typeof(string);
        var items = Array.CreateInstance(element, Next(4));
        for (int i = 0; i < items.Length; i++)
        {
            items.SetValue(Value(element, depth + 1), i);
        }

        return type.IsInstanceOfType(items) && (type.IsArray || OneIn(2)) ? items
            : typeof(Generator).GetMethod(nameof(Gather), BindingFlags.NonPublic | BindingFlags.Static).MakeGenericMethod(element).Invoke(null, [type, items]);
    }

    private static object Gather<T>(Type type, T[] items) =>
        new object[] { items.ToList(), items.ToHashSet(), new Queue<T>(items), new Stack<T>(items), items.ToImmutableArray(), items.ToImmutableList(), new Tags { "tag", null } }
            .First(type.IsInstanceOfType);

    private object Fill(Type type, int depth)
    {
        object value = RuntimeHelpers.GetUninitializedObject(type);
        for (Type level = type; level is not null; level = level.BaseType)
        {
            foreach (FieldInfo field in level.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly).OrderBy(field => field.MetadataToken))
            {
                field.SetValue(value, Value(field.FieldType, depth + 1));
            }
        }

        return value;
    }
}
