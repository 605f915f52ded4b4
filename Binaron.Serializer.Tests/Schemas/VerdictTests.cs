using System.Collections;
using System.Numerics;
using System.Reflection;
using System.Reflection.Emit;
using System.Text.Json.Serialization;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Schemas;

/// <summary>A change is breaking exactly if some value that the earlier type wrote is not read whole.</summary>
public class VerdictTests
{
    /// <summary>Each type's extremes.</summary>
    private static readonly Dictionary<Type, object[]> Scalars = new object[][]
    {
        [true], ['x'], ["text"], [Guid.AllBitsSet], [sbyte.MinValue, sbyte.MaxValue], [byte.MaxValue], [short.MinValue, short.MaxValue], [ushort.MaxValue],
        [int.MinValue, int.MaxValue], [uint.MaxValue], [long.MinValue, long.MaxValue], [ulong.MaxValue], [Int128.MinValue, Int128.MaxValue], [UInt128.MaxValue],
        [BigInteger.Pow(3, 200)], [Half.NaN, (Half)0.5], [float.NaN, float.PositiveInfinity, 1f / (1 << 30)], [double.NaN, double.MaxValue], [0.1234567890123456789012345678m],
        [new DateTime(2030, 1, 2, 3, 4, 5)], [new DateTimeOffset(2030, 1, 2, 3, 4, 5, TimeSpan.FromMinutes(97))], [new DateOnly(2030, 1, 2)], [new TimeOnly(3, 4)], [TimeSpan.MaxValue],
    }.ToDictionary(values => values[0].GetType());

    private static readonly Type[] Changeable = [typeof(byte), typeof(short), typeof(int), typeof(long), typeof(double), typeof(decimal), typeof(string), typeof(Guid)];

    [Fact]
    public void Between_all_scalars() => Assert.Equal("", string.Join(", ",
        from earlier in Scalars.Keys
        from today in Scalars.Keys
        where IsBreaking(earlier, today) == Scalars[earlier].All(value => ReadsWhole(value, earlier, today))
        select $"{earlier.Name} to {today.Name}"));

    [Fact]
    public void Between_random_models()
    {
        ModuleBuilder module = AssemblyBuilder.DefineDynamicAssembly(new("Versions"), AssemblyBuilderAccess.Run).DefineDynamicModule("Versions");
        int breaking = 0;
        for (int seed = 0; seed < 60; seed++)
        {
            (Type earlier, Type today) = new Versions(module, seed).Model(2);

            // Each variant has a null at another depth, or none.
            bool isRead = (from nulls in new[] { 1, 2, 3, 4, -1 } from extreme in new[] { 0, 1 } select Value(earlier, nulls, extreme)).All(value => ReadsWhole(value, earlier, today));
            IReadOnlyList<BreakingChange> changes = BinaronSchema.Of(today).BreakingChangesSince(BinaronSchema.Of(earlier));
            Assert.True(isRead == (changes.Count == 0), $"Seed {seed}: {string.Join(' ', changes)}");
            breaking += isRead ? 0 : 1;
        }

        Assert.InRange(breaking, 12, 48);
    }

    private static bool IsBreaking(Type earlier, Type today) => BinaronSchema.Of(today).BreakingChangesSince(BinaronSchema.Of(earlier)).Count > 0;

    private static bool ReadsWhole(object? value, Type earlier, Type today) => Trip.Formats.All(format =>
    {
        var serializer = new BinaronSerializer { Format = format };
        byte[] message = serializer.SerializeToBytes(value, earlier);
        try
        {
            return Keeps(value, serializer.Deserialize(message, today), serializer);
        }
        catch (BinaronException)
        {
            return false;
        }
    });

    /// <summary>A member's successor has the same digit at the end of its name.</summary>
    private static bool Keeps(object? value, object? read, BinaronSerializer serializer) => (value, read) switch
    {
        (null, _) or (_, null) => value == read,
        (IDictionary map, IDictionary other) => map.Count == other.Count && Keeps(map["key"], other["key"], serializer),
        (IList list, IList other) => list.Count == other.Count && Keeps(list[0], other[0], serializer),
        (bool, string text) => bool.Parse(text).Equals(value),
        (DateTimeOffset, DateTime) => false,
        _ when Scalars.ContainsKey(value.GetType()) => value.Equals(serializer.Deserialize(serializer.SerializeToBytes(read), value.GetType())),
        _ => value.GetType().GetFields().All(field => Keeps(field.GetValue(value), read.GetType().GetFields().Single(other => other.Name[^1] == field.Name[^1]).GetValue(read), serializer)),
    };

    private static object? Value(Type type, int nulls, int extreme)
    {
        if (nulls == 0 && (!type.IsValueType || Nullable.GetUnderlyingType(type) is not null))
        {
            return null;
        }

        type = Nullable.GetUnderlyingType(type) ?? type;
        if (Scalars.TryGetValue(type, out object[]? values))
        {
            return values[extreme % values.Length];
        }

        object value = type.IsArray ? Array.CreateInstanceFromArrayType(type, 1) : Activator.CreateInstance(type)!;
        object? Inner(Type inner) => Value(inner, nulls - 1, extreme);
        switch (value)
        {
            case Array array:
                array.SetValue(Inner(type.GetElementType()!), 0);
                break;
            case IList list:
                list.Add(Inner(type.GenericTypeArguments[0]));
                break;
            case IDictionary map:
                map["key"] = Inner(type.GenericTypeArguments[1]);
                break;
            default:
                Array.ForEach(type.GetFields(), field => field.SetValue(value, Inner(field.FieldType)));
                break;
        }

        return value;
    }

    /// <summary>Emits two versions of a model side by side.</summary>
    private sealed class Versions(ModuleBuilder module, int seed)
    {
        private readonly Random _random = new(seed);
        private int _count;

        public (Type Earlier, Type Today) Model(int depth)
        {
            bool isStruct = OneIn(4);
            (TypeBuilder earlier, TypeBuilder today) = (Define(isStruct), Define(isStruct != OneIn(8)));
            for (int i = _random.Next(1, 4); i > 0; i--)
            {
                (Type before, Type now) = Types(depth);
                earlier.DefineField($"Member{i}", before, FieldAttributes.Public);
                string name = _random.Next(10) switch { 0 => $"Other{i}", 1 => $"MEMBER{i}", _ => $"Member{i}" };
                FieldBuilder field = today.DefineField(name, now, FieldAttributes.Public);
                if (OneIn(2) && name[0] == 'O')
                {
                    field.SetCustomAttribute(new(typeof(FormerNameAttribute).GetConstructor([typeof(string)])!, [$"Member{i}"]));
                }

                MayRequire(field);
            }

            if (OneIn(3))
            {
                MayRequire(today.DefineField("Added", typeof(int), FieldAttributes.Public));
            }

            return (earlier.CreateType(), today.CreateType());
        }

        private bool OneIn(int count) => _random.Next(count) == 0;

        private TypeBuilder Define(bool isStruct) => module.DefineType($"Model{seed}_{_count++}", TypeAttributes.Public | TypeAttributes.Sealed, isStruct ? typeof(ValueType) : typeof(object));

        private void MayRequire(FieldBuilder field)
        {
            if (OneIn(6))
            {
                field.SetCustomAttribute(new(typeof(JsonRequiredAttribute).GetConstructor([])!, []));
            }
        }

        private (Type, Type) Types(int depth)
        {
            int choice = depth == 0 ? 0 : _random.Next(6);
            if (choice < 3)
            {
                (Type scalar, bool isNullable) = (Changeable[_random.Next(Changeable.Length)], OneIn(4));
                return (Maybe(scalar, isNullable), Maybe(OneIn(5) ? Changeable[_random.Next(Changeable.Length)] : scalar, isNullable != OneIn(8)));
            }

            if (choice == 3)
            {
                return Model(depth - 1);
            }

            (Type earlier, Type today) = Types(depth - 1);
            return (Collection(earlier, choice == 4), Collection(today, choice == 4 != OneIn(12)));

            static Type Maybe(Type type, bool isNullable) => isNullable && type.IsValueType ? typeof(Nullable<>).MakeGenericType(type) : type;
        }

        private Type Collection(Type item, bool isMap) => isMap switch
        {
            true => (OneIn(2) ? typeof(Dictionary<,>) : typeof(SortedList<,>)).MakeGenericType(typeof(string), item),
            false => OneIn(2) ? item.MakeArrayType() : typeof(List<>).MakeGenericType(item),
        };
    }
}
