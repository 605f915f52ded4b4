using System.Buffers.Binary;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>One IL instruction of a getter, with the field or method that it names.</summary>
internal sealed record Instruction(int Code, MemberInfo? Operand)
{
    public const int LoadThis = 0x02;
    public const int Call = 0x28;
    public const int Return = 0x2A;
    public const int CallVirtual = 0x6F;
    public const int New = 0x73;
    public const int TypeTest = 0x75;
    public const int LoadField = 0x7B;
    public const int LoadFieldAddress = 0x7C;
    public const int StoreField = 0x7D;

    private const int Nop = 0x00;
    private const int LoadLocal0 = 0x06;
    private const int StoreLocal0 = 0x0A;
    private const int StoreLocal3 = 0x0D;
    private const int LoadNull = 0x14;
    private const int Duplicate = 0x25;
    private const int Pop = 0x26;
    private const int ShortBranch = 0x2B;
    private const int ShortBranchIfTrue = 0x2D;
    private const int Switch = 0x45;
    private const int ToInt64 = 0x6A;
    private const int ToDouble = 0x6C;
    private const int ToUInt64 = 0x6E;
    private const int Cast = 0x74;
    private const int Box = 0x8C;
    private const int Prefix = 0xFE;
    private const int Tail = 0xFE14;
    private const int Volatile = 0xFE13;
    private const int Equal = 0xFE01;
    private const int Above = 0xFE03;

    /// <summary>Whether it only moves a reference about, or tests it for null.</summary>
    public bool IsPlumbing =>
        Code is LoadThis or (>= LoadLocal0 and <= StoreLocal3) or LoadNull or Duplicate or Pop or (>= Return and <= ShortBranchIfTrue) or Equal or Above;

    /// <summary>A method's instructions, without conversions and what a debug build adds; null where there is no IL, as under Native AOT.</summary>
    public static List<Instruction>? Of(MethodInfo method) =>
        Trimming.CanEmit && method.GetMethodBody()?.GetILAsByteArray() is { } il ? Decode(il, method) : null;

    [RequiresUnreferencedCode("Trimming changes method bodies.")]
    private static List<Instruction> Decode(byte[] il, MethodInfo method)
    {
        List<Instruction> body = [];
        for (int at = 0; at < il.Length;)
        {
            int code = il[at++];
            code = code == Prefix ? (Prefix << 8) | il[at++] : code;
            int size = OperandSize(code);
            int operand = size == 4 ? BinaryPrimitives.ReadInt32LittleEndian(il.AsSpan(at)) : 0;
            at += code == Switch ? size + (4 * operand) : size;
            if (code is not (Nop or Cast or Box or ToInt64 or ToUInt64 or ToDouble or Tail or Volatile))
            {
                bool namesMember = code is Call or CallVirtual or New or LoadField or LoadFieldAddress or StoreField;
                body.Add(new Instruction(code, namesMember ? method.Module.ResolveMember(operand, method.DeclaringType!.GenericTypeArguments, null) : null));
            }
        }

        if (body is [.., { Code: StoreLocal0 }, { Code: ShortBranch }, { Code: LoadLocal0 }, { Code: Return }])
        {
            body.RemoveRange(body.Count - 4, 3);
        }

        return body;
    }

    /// <summary>From ECMA-335, partition III.</summary>
    private static int OperandSize(int code) => code switch
    {
        (>= 0x0E and <= 0x13) or 0x1F or (>= 0x2B and <= 0x37) or 0xDE or 0xFE12 or 0xFE19 => 1,
        >= 0xFE09 and <= 0xFE0E => 2,
        0x20 or 0x22 or (>= 0x27 and <= 0x29) or (>= 0x38 and <= 0x45) or (>= 0x6F and <= 0x75) or 0x79 or (>= 0x7B and <= 0x81)
            or 0x8C or 0x8D or 0x8F or (>= 0xA3 and <= 0xA5) or 0xC2 or 0xC6 or 0xD0 or 0xDD
            or 0xFE06 or 0xFE07 or 0xFE15 or 0xFE16 or 0xFE1C => 4,
        0x21 or 0x23 => 8,
        _ => 0,
    };
}
