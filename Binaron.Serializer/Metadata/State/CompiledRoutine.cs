using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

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

    /// <summary>The public extension methods for a type in its own assembly.</summary>
    [UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "A removed method shows nothing.")]
    [UnconditionalSuppressMessage("Trimming", "IL2075", Justification = "A removed method shows nothing.")]
    public static IEnumerable<Routine> ExtensionsOf(Type type)
    {
        Type?[] all;
        try
        {
            all = type.Assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException partly)
        {
            all = partly.Types;
        }

        return all.Where(static owner => owner is { IsAbstract: true, IsSealed: true, IsNested: false })
            .SelectMany(static owner => owner!.GetMethods(BindingFlags.Static | BindingFlags.Public))
            .Where(Extends)
            .Select(static method => new CompiledRoutine(method));

        bool Extends(MethodInfo method)
        {
            try
            {
                return method.IsDefined(typeof(ExtensionAttribute), false) && method.GetParameters() is [{ ParameterType: var first }, ..]
                    && NameOf(first.IsByRef ? first.GetElementType()! : first) == NameOf(type);
            }
            catch (Exception error) when (error is IOException or TypeLoadException)
            {
                // It is for a library that this program lacks.
                return false;
            }
        }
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
