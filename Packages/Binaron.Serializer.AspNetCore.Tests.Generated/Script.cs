using System.Collections;
using System.Collections.Immutable;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.AspNetCore.Tests.Generated;

/// <summary>Gives handlers seeded values, hidden fields and derived types included, and keeps what they received.</summary>
public sealed class Script(int seed = 0)
{
    private Random _random = new(seed);

    /// <summary>Every field of the last body, or null if no handler got one.</summary>
    public string Received { get; private set; }

    public static string Dump(object value) => value switch
    {
        null => "null",
        DateTime time => time.ToString("O"),
        DateTimeOffset time => time.ToString("O"),
        string or bool or IFormattable => Convert.ToString(value, CultureInfo.InvariantCulture),
        IEnumerable items => $"[{string.Join(", ", items.Cast<object>().Select(Dump))}]",
        _ => $"{value.GetType().Name} {{ {string.Join(", ", FieldsOf(value.GetType()).Select(field => $"{field.Name} = {Dump(field.GetValue(value))}"))} }}",
    };

    public void Start(int next) => (_random, Received) = (new(next), null);

    public T Make<T>() => (T)Make(typeof(T));

    public T WithStatus<T>(HttpResponse response, int status)
    {
        response.StatusCode = status;
        response.Headers["X-Own"] = "kept";
        return Make<T>();
    }

    public T Echo<T>(T body)
    {
        Received = Dump(body);
        return body;
    }

    public object Make(Type type) => type switch
    {
        _ when Nullable.GetUnderlyingType(type) is { } inner => _random.Next(3) == 0 ? null : Make(inner),
        _ when type == typeof(string) => new string(_random.GetItems<char>("aB é<\"€", _random.Next(6))) + _random.Next(1000),
        _ when type == typeof(bool) => _random.Next(2) == 0,
        _ when type == typeof(byte) => (byte)_random.Next(256),
        _ when type == typeof(int) => _random.Next(-99, int.MaxValue) >> _random.Next(31),
        _ when type == typeof(long) => _random.NextInt64() >> _random.Next(63),
        _ when type == typeof(double) => _random.NextDouble() * Math.Pow(10, _random.Next(-25, 25)),
        _ when type == typeof(decimal) => _random.Next(-9999, 99999) / 100m,
        _ when type == typeof(Guid) => new Guid(_random.GetItems<byte>([0, 7, 171, 255], 16)),
        _ when type == typeof(DateTime) => DateTime.UnixEpoch.AddTicks(_random.NextInt64(1L << 54)),
        _ when type == typeof(DateTimeOffset) => new DateTimeOffset(Make<DateTime>()).ToOffset(TimeSpan.FromHours(_random.Next(-9, 9))),
        _ when type == typeof(DateOnly) => DateOnly.FromDateTime(Make<DateTime>()),
        _ when type == typeof(TimeSpan) => TimeSpan.FromTicks(_random.NextInt64(1L << 44)),
        _ when type == typeof(ImmutableArray<int>) => Make<int[]>().ToImmutableArray(),
        { IsEnum: true } => Enum.ToObject(type, _random.Next(4)),
        { IsArray: true } => MakeArray(KindOf(type.GetElementType())),
        _ when type.IsAssignableTo(typeof(ICollection)) => MakeCollection(type),
        _ => MakeObject(KindOf(type)),
    };

    private static IEnumerable<FieldInfo> FieldsOf(Type type) =>
        type is null ? [] : FieldsOf(type.BaseType).Concat(type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly));

    private Type KindOf(Type type) => _random.GetItems<Type>([type, .. typeof(Script).Assembly.GetExportedTypes().Where(type.IsAssignableFrom)], 1)[0];

    private Array MakeArray(Type element)
    {
        var items = Array.CreateInstance(element, _random.Next(4));
        for (int i = 0; i < items.Length; i++)
        {
            items.SetValue(Make(element), i);
        }

        return items;
    }

    private object MakeCollection(Type type)
    {
        object collection = Activator.CreateInstance(type);
        foreach (object item in MakeArray(type.GenericTypeArguments[^1]))
        {
            (collection as IList)?.Add(item);
            (collection as IDictionary)?[Make(type.GenericTypeArguments[0])] = item;
        }

        return collection;
    }

    private object MakeObject(Type type)
    {
        object value = RuntimeHelpers.GetUninitializedObject(type);
        foreach (FieldInfo field in FieldsOf(type))
        {
            field.SetValue(value, Make(field.FieldType));
        }

        return value;
    }
}
