using System.Reflection;
using System.Reflection.Emit;
using CsCheck;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Emits types that no codec has met, and fills them with values. Everything follows from the seed.</summary>
internal sealed class RandomModels(uint seed)
{
    private static readonly (Type Type, Gen<object> Values)[] Scalars =
    [
        Of(Gen.Bool), Of(Gen.Byte), Of(Gen.SByte), Of(Gen.Short), Of(Gen.UShort), Of(Gen.Int), Of(Gen.UInt), Of(Gen.Long), Of(Gen.ULong),
        Of(Gen.Float), Of(Gen.Double), Of(Gen.Decimal), Of(Gen.Char), Of(Gen.String), Of(Gen.Guid), Of(Gen.DateTime), Of(Gen.DateTimeOffset),
        Of(Gen.TimeSpan), Of(Gen.DateOnly), Of(Gen.TimeOnly), Of(Gen.Enum<Colour>()), Of(Gen.Byte.Array[0, 40]),
    ];

    private readonly PCG _random = new(1, seed);
    private readonly ModuleBuilder _module = AssemblyBuilder.DefineDynamicAssembly(new($"Models{seed}"), AssemblyBuilderAccess.RunAndCollect).DefineDynamicModule("Models");
    private int _count;

    private enum Style
    {
        Field,
        Property,
        PrivateSetter,
        GetOnly,
        Parameter,
    }

    /// <summary>A class or struct whose members are declared in every way that can be restored.</summary>
    public Type NewModel(int depth, int? members = null)
    {
        bool isStruct = Next(3) == 0;
        TypeAttributes attributes = (Next(2) == 0 ? TypeAttributes.Public : 0) | (isStruct || Next(2) == 0 ? TypeAttributes.Sealed : 0);
        TypeBuilder type = _module.DefineType($"Model{_count++}", attributes, isStruct ? typeof(ValueType) : typeof(object));
        bool hasParameters = Next(2) == 0;
        List<FieldBuilder> parameters = [];
        for (int i = members ?? Next(7); i > 0; i--)
        {
            var style = (Style)Next(hasParameters ? 5 : 4);
            FieldBuilder field = DefineMember(type, $"M{i}", !isStruct && i == 1 && Next(3) == 0 ? type : NewType(depth), style);
            if (style == Style.Parameter)
            {
                parameters.Insert(Next(parameters.Count + 1), field);
            }
        }

        DefineConstructor(type, parameters, isStruct);
        return type.CreateType();
    }

    public object? NewValue(Type type, int depth = 0)
    {
        if ((!type.IsValueType || Nullable.GetUnderlyingType(type) is not null) && depth > 0 && (depth > 6 || Next(6) == 0))
        {
            return null;
        }

        type = Nullable.GetUnderlyingType(type) ?? type;
        if (Array.Find(Scalars, scalar => scalar.Type == type).Values is { } values)
        {
            return values.Generate(_random, null, out _);
        }

        object value = type.IsArray ? Array.CreateInstanceFromArrayType(type, Next(4))
            : type.IsGenericType ? Activator.CreateInstance(type)!
            : System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(type);
        Fill(value, depth + 1);
        return value;
    }

    private static (Type, Gen<object>) Of<T>(Gen<T> values) => (typeof(T), values.Select(value => (object)value!));

    private static FieldBuilder DefineMember(TypeBuilder type, string name, Type memberType, Style style)
    {
        FieldBuilder field = style == Style.Field ? type.DefineField(name, memberType, FieldAttributes.Public) : type.DefineField("_" + name, memberType, FieldAttributes.Private);
        if (style == Style.Field)
        {
            return field;
        }

        PropertyBuilder property = type.DefineProperty(name, PropertyAttributes.None, CallingConventions.HasThis, memberType, null);
        MethodBuilder getter = type.DefineMethod("get_" + name, MethodAttributes.Public | MethodAttributes.SpecialName, memberType, null);
        ILGenerator il = getter.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldfld, field);
        il.Emit(OpCodes.Ret);
        property.SetGetMethod(getter);
        if (style is Style.Property or Style.PrivateSetter)
        {
            MethodAttributes access = style == Style.Property ? MethodAttributes.Public : MethodAttributes.Private;
            MethodBuilder setter = type.DefineMethod("set_" + name, access | MethodAttributes.SpecialName, null, [memberType]);
            il = setter.GetILGenerator();
            Store(il, 1, field);
            il.Emit(OpCodes.Ret);
            property.SetSetMethod(setter);
        }

        return field;
    }

    private static void DefineConstructor(TypeBuilder type, List<FieldBuilder> fields, bool isStruct)
    {
        ConstructorBuilder constructor = type.DefineConstructor(MethodAttributes.Public, CallingConventions.HasThis, [.. fields.Select(field => field.FieldType)]);
        ILGenerator il = constructor.GetILGenerator();
        il.Emit(OpCodes.Ldarg_0);
        if (isStruct)
        {
            il.Emit(OpCodes.Initobj, type);
        }
        else
        {
            il.Emit(OpCodes.Call, typeof(object).GetConstructor([])!);
        }

        for (short i = 1; i <= fields.Count; i++)
        {
            constructor.DefineParameter(i, ParameterAttributes.None, fields[i - 1].Name[1..].ToLowerInvariant());
            Store(il, i, fields[i - 1]);
        }

        il.Emit(OpCodes.Ret);
    }

    private static void Store(ILGenerator il, short argument, FieldBuilder field)
    {
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldarg, argument);
        il.Emit(OpCodes.Stfld, field);
    }

    private int Next(int limit) => (int)_random.Next((uint)limit);

    private Type NewType(int depth) => (depth == 0 ? 0 : Next(12)) switch
    {
        < 6 => Scalars[Next(Scalars.Length)].Type,
        6 => NewType(depth - 1) is { IsValueType: true, IsGenericType: false } inner ? typeof(Nullable<>).MakeGenericType(inner) : typeof(int?),
        7 => NewType(depth - 1).MakeArrayType(),
        8 => typeof(List<>).MakeGenericType(NewType(depth - 1)),
        9 => typeof(Dictionary<,>).MakeGenericType(Next(2) == 0 ? typeof(string) : typeof(long), NewType(depth - 1)),
        _ => NewModel(depth - 1),
    };

    private void Fill(object value, int depth)
    {
        Type type = value.GetType();
        switch (value)
        {
            case Array array:
                for (int i = 0; i < array.Length; i++)
                {
                    array.SetValue(NewValue(type.GetElementType()!, depth), i);
                }

                break;
            case System.Collections.IList list:
                for (int i = Next(4); i > 0; i--)
                {
                    list.Add(NewValue(type.GenericTypeArguments[0], depth));
                }

                break;
            case System.Collections.IDictionary map:
                for (int i = Next(4); i > 0; i--)
                {
                    map[NewValue(type.GenericTypeArguments[0])!] = NewValue(type.GenericTypeArguments[1], depth);
                }

                break;
            default:
                foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
                {
                    field.SetValue(value, NewValue(field.FieldType, depth));
                }

                break;
        }
    }
}
