using System.Buffers.Binary;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata;

/// <summary>
/// Recognises accessors and constructors that do nothing but move a value to or from a field, so that nobody can tell whether
/// they ran. Where there is no IL, as under Native AOT, only fields and auto-properties are recognised.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "IL is read only in a program that is not trimmed.")]
internal static class PlainCode
{
    private const byte Nop = 0x00;
    private const byte LoadThis = 0x02;
    private const byte LoadArgument3 = 0x05;
    private const byte LoadLocal0 = 0x06;
    private const byte StoreLocal0 = 0x0A;
    private const byte StoreLocal3 = 0x0D;
    private const byte LoadArgument = 0x0E;
    private const byte LoadLocal = 0x11;
    private const byte StoreLocal = 0x13;
    private const byte Call = 0x28;
    private const byte Return = 0x2A;
    private const byte LoadField = 0x7B;
    private const byte StoreField = 0x7D;
    private const byte Prefix = 0xFE;
    private const byte Clear = 0x15;
    private const int TokenSize = 4;

    /// <summary>The field that a member is, or that its getter only returns.</summary>
    public static FieldInfo? FieldOf(MemberModel member)
    {
        if (member.Field is not null || member.Getter is not { } getter)
        {
            return member.Field;
        }

        FieldInfo? field = CodeOf(getter) is [LoadThis, LoadField, _, _, _, _, Return] code ? Resolve(getter, code.AsSpan(2)) as FieldInfo : null;
        field ??= IsGenerated(getter) ? member.BackingField : null;
        return field?.FieldType == member.Type ? field : null;
    }

    /// <summary>Whether setting a member only stores the value in its <see cref="FieldOf"/>.</summary>
    public static bool StoresOnly(MemberModel member) =>
        FieldOf(member) is { } field && (member.Setter is not { } setter || IsGenerated(setter) || Stores(setter, [field]));

    /// <summary>Whether a method does nothing but store each of its arguments in the field at the same place.</summary>
    public static bool Stores(MethodBase method, FieldInfo[] fields) =>
        FindStores(method) is { } stores && stores.Count == fields.Length && fields.Index().All(field => stores.GetValueOrDefault(field.Item.MetadataToken) == field.Index + 1);

    private static bool IsGenerated(MethodInfo accessor) => accessor.IsDefined(typeof(CompilerGeneratedAttribute), inherit: false);

    private static byte[]? CodeOf(MethodBase method) => Trimming.CanEmit ? method.GetMethodBody()?.GetILAsByteArray() : null;

    private static MemberInfo? Resolve(MethodBase method, ReadOnlySpan<byte> token) =>
        method.Module.ResolveMember(BinaryPrimitives.ReadInt32LittleEndian(token), method.DeclaringType!.GenericTypeArguments, null);

    /// <summary>For the token of each field of the instance that is stored, the number of the argument. Null if the method does anything else.</summary>
    private static Dictionary<int, int>? FindStores(MethodBase method)
    {
        Dictionary<int, int> stores = [], locals = [];
        Stack<int> stack = [];
        for (ReadOnlySpan<byte> code = CodeOf(method); !code.IsEmpty;)
        {
            int size = 1;
            switch (code[0])
            {
                case Nop:
                    break;
                case >= LoadThis and <= LoadArgument3:
                    stack.Push(code[0] - LoadThis);
                    break;
                case LoadArgument:
                    stack.Push(code[size++]);
                    break;
                case (>= StoreLocal0 and <= StoreLocal3) or StoreLocal:
                    locals[code[0] == StoreLocal ? code[size++] : code[0] - StoreLocal0] = stack.Pop();
                    break;
                case (>= LoadLocal0 and < StoreLocal0) or LoadLocal when locals.TryGetValue(code[0] == LoadLocal ? code[size++] : code[0] - LoadLocal0, out int held):
                    stack.Push(held);
                    break;
                case Prefix when code[1] == Clear && stores.Count == 0 && stack.Pop() == 0:
                    size = 2 + TokenSize;
                    break;
                case StoreField or Call when StoredField(method, code) is { } field && stack.TryPop(out int argument) && stack.Pop() == 0:
                    stores[field] = argument;
                    size += TokenSize;
                    break;
                case Return:
                    return stores;
                default:
                    return null;
            }

            code = code[size..];
        }

        return null;
    }

    /// <summary>The token of the field that an instruction stores in, itself or through a plain setter.</summary>
    private static int? StoredField(MethodBase method, ReadOnlySpan<byte> code) => Resolve(method, code[1..]) switch
    {
        FieldInfo field => field.MetadataToken,
        MethodInfo { IsStatic: false } setter when CodeOf(setter) is [LoadThis, LoadThis + 1, StoreField, _, _, _, _, Return] inner && setter.GetParameters().Length == 1 =>
            Resolve(setter, inner.AsSpan(3))?.MetadataToken,
        _ => null,
    };
}
