using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata.State;

/// <summary>A routine whose steps come from its IL.</summary>
/// <param name="method">The method.</param>
/// <param name="caller">The method that names it, if any.</param>
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "A trimmed body is the one that runs, and a removed method shows nothing.")]
internal sealed class CompiledRoutine(MethodBase method, MethodBase? caller = null)
    : Routine(method.DeclaringType is { } owner ? NameOf(owner) : "", method.Name, ParametersOf(method), TraitsOf(method, isCallee: caller is not null))
{
    /// <summary>The switch that makes a program behave as a native one does, which has no IL.</summary>
    private const string IgnoreIL = "Binaron.Serializer.IgnoreIL";

    private Step[]? _body;
    private bool _isRead;

    public static bool IsAvailable { get; } = Trimming.CanEmit || HasBodies();

    public override Step[]? Body
    {
        get
        {
            if (!_isRead)
            {
                (_body, _isRead) = (ILReader.Read(method), true);
            }

            return _body;
        }
    }

    public MethodBase Method => method;

    public override bool IsNear => caller is not null && method.Module == caller.Module && method.Module != typeof(object).Module;

    public static string[] ParametersOf(MethodBase method)
    {
        ParameterInfo[] parameters = method.GetParameters();
        string[] names = new string[parameters.Length];
        for (int i = 0; i < names.Length; i++)
        {
            string name = parameters[i].ParameterType.Name.Replace(',', ';');
            names[i] = parameters[i] is { IsIn: true, IsOut: false } ? name.TrimEnd('&') : name;
        }

        return names;
    }

    private static Traits TraitsOf(MethodBase method, bool isCallee)
    {
        bool isExplicit = method is { IsPrivate: true, IsVirtual: true };
        return When(method.IsStatic, Traits.Static)
            | When(method is MethodInfo { ReturnType: var result } && result != typeof(void), Traits.Result)
            | When(method.IsVirtual, Traits.Virtual)
            | When(method.IsPublic || method.IsAssembly || method.IsFamilyOrAssembly || isExplicit, Traits.Entry)
            | When(method.IsPublic || isExplicit, Traits.Public)
            | When(!isCallee && IsCallback(method), Traits.Callback);

        static Traits When(bool holds, Traits trait) => holds ? trait : Traits.None;
    }

    private static bool IsCallback(MethodBase method) =>
        method.GetParameters() is [{ ParameterType.Name: "StreamingContext" }]
        && method.GetCustomAttributesData().Any(static attribute => attribute.AttributeType.Name is "OnDeserializedAttribute" or "OnDeserializingAttribute");

    private static bool HasBodies()
    {
        try
        {
            return !(AppContext.TryGetSwitch(IgnoreIL, out bool isIgnored) && isIgnored) && typeof(object).GetConstructor(Type.EmptyTypes)?.GetMethodBody() is not null;
        }
        catch (PlatformNotSupportedException)
        {
            return false;
        }
    }
}
