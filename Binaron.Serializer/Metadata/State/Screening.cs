using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Metadata;

namespace Binaron.Serializer.Metadata.State;

/// <summary>
/// Spares a plain model the analysis, whose first use compiles much code. It looks at a computed getter's bytes without decoding them,
/// so it may take an operand for an instruction. That only causes an analysis which finds nothing.
/// </summary>
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "A trimmed body is the one that runs.")]
internal static class Screening
{
    private const int Deepest = 3;

    /// <summary>Whether a computed member's getter may throw an exception of its own, or look at a static object.</summary>
    public static bool MayThrowOrCompare(MemberContract member) =>
        member is { Restoration: Restoration.None, Omission: not Omission.Always, Model.Getter: { } getter } && !getter.Module.Assembly.IsDynamic
        && (!Trimming.CanEmit || MayMatter(getter, 0));

    private static bool MayMatter(MethodBase method, int depth)
    {
        byte[] code = method.GetMethodBody()?.GetILAsByteArray() ?? [];
        for (int at = 0; at < code.Length; at++)
        {
            bool matters = (ILOpCode)code[at] switch
            {
                ILOpCode.Throw => true,
                ILOpCode.Ldsfld => Named(method, code, at) is FieldInfo { FieldType: { IsValueType: false } type, DeclaringType.Name: not ['<', ..] } && type != typeof(string),
                ILOpCode.Call or ILOpCode.Callvirt => depth < Deepest && Named(method, code, at) is MethodInfo callee && IsBeside(callee, method) && MayMatter(callee, depth + 1),
                _ => false,
            };
            if (matters)
            {
                return true;
            }
        }

        return false;
    }

    /// <summary>Code of the same module, or another library's static property, which may give one of its shared objects.</summary>
    private static bool IsBeside(MethodInfo callee, MethodBase caller) =>
        callee.Module != typeof(object).Module && (callee.Module == caller.Module || (callee.IsStatic && callee.Name.StartsWith("get_", StringComparison.Ordinal)));

    /// <summary>What the token after an instruction names, if it is one of a field, a method, a reference or a generic call.</summary>
    private static MemberInfo? Named(MethodBase method, byte[] code, int at)
    {
        try
        {
            return at + 4 < code.Length && code[at + 4] is 0x04 or 0x06 or 0x0A or 0x2B
                ? method.Module.ResolveMember(BitConverter.ToInt32(code, at + 1), method.DeclaringType?.GetGenericArguments(), method.IsGenericMethod ? method.GetGenericArguments() : null)
                : null;
        }
        catch (Exception error) when (error is ArgumentException or BadImageFormatException or IOException or TypeLoadException or MissingMemberException)
        {
            return null;
        }
    }
}
