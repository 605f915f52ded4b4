using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>
/// Emits a subclass that may use any member of a type, however private. It goes into an assembly rather than into
/// dynamic methods, because only such code is tiered and profiled.
/// </summary>
[RequiresDynamicCode(Trimming.Emits)]
[RequiresUnreferencedCode(Trimming.Emits)]
internal sealed class DynamicClass
{
    /// <summary>Adding a type to an assembly takes time in proportion to those that it holds.</summary>
    private const int TypesPerAssembly = 256;

    private static readonly Lock Gate = new();
    private static Home? s_shared;

    private readonly TypeBuilder _builder;

    private DynamicClass(TypeBuilder builder) => _builder = builder;

    /// <summary>Returns an instance of a new subclass of <paramref name="parent"/>, whose methods <paramref name="define"/> overrides.</summary>
    public static object Create(Type parent, Type owner, MemberModel[] members, ConstructorInfo? constructor, Action<DynamicClass> define)
    {
        List<Assembly> used = [];
        Collect(parent, used);
        for (Type? level = owner; level is not null; level = level.BaseType)
        {
            Collect(level, used);
        }

        foreach (MemberModel member in members)
        {
            Collect(member.Type, used);
            Collect(member.Info.DeclaringType!, used);
        }

        foreach (ParameterInfo parameter in constructor?.GetParameters() ?? [])
        {
            Collect(parameter.ParameterType, used);
        }

        lock (Gate)
        {
            Home home = used.Exists(static assembly => assembly.IsCollectible) ? new Home(AssemblyBuilderAccess.RunAndCollect)
                : s_shared is { } shared && shared.CanUse(used) ? shared
                : s_shared = new Home(AssemblyBuilderAccess.Run);
            TypeBuilder builder = home.Define(parent, owner, used);
            define(new DynamicClass(builder));

            // It has no fields, and its parent's constructor does nothing.
            return RuntimeHelpers.GetUninitializedObject(builder.CreateType());
        }
    }

    public ILGenerator Override(string name, bool inlines = false) =>
        Define(name, name, MethodAttributes.Public | MethodAttributes.Virtual | MethodAttributes.Final, inlines).GetILGenerator();

    /// <summary>Returns from an override with what a new method of the same signature makes of its two arguments, and gives that method.</summary>
    public ILGenerator Continue(ILGenerator il, string name, int part)
    {
        MethodBuilder rest = Define($"{name}From{part}", name, MethodAttributes.Private, inlines: false);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Ldarg_1);
        il.Emit(OpCodes.Ldarg_2);
        il.Emit(OpCodes.Call, rest);
        il.Emit(OpCodes.Ret);
        return rest.GetILGenerator();
    }

    private MethodBuilder Define(string name, string like, MethodAttributes attributes, bool inlines)
    {
        MethodInfo inherited = _builder.BaseType!.GetMethod(like)!;
        Type[] parameters = Array.ConvertAll(inherited.GetParameters(), static parameter => parameter.ParameterType);
        MethodBuilder method = _builder.DefineMethod(name, attributes | MethodAttributes.HideBySig, inherited.ReturnType, parameters);
        method.InitLocals = false;

        // A caller that inlined a large one would run out of its budget for inlining, and leave the operations as calls.
        method.SetImplementationFlags(inlines ? MethodImplAttributes.AggressiveInlining : MethodImplAttributes.NoInlining);
        return method;
    }

    private static void Collect(Type type, List<Assembly> used)
    {
        if (type.HasElementType)
        {
            Collect(type.GetElementType()!, used);
        }
        else if (!used.Contains(type.Assembly))
        {
            used.Add(type.Assembly);
        }

        foreach (Type argument in type.GenericTypeArguments)
        {
            Collect(argument, used);
        }
    }

    [RequiresDynamicCode(Trimming.Emits)]
    [RequiresUnreferencedCode(Trimming.Emits)]
    private sealed class Home
    {
        private const string Name = "Binaron.Serializer.Emitted";

        private readonly AssemblyBuilder _assembly;
        private readonly ModuleBuilder _module;
        private readonly Dictionary<string, Assembly> _opened = [];
        private int _count;

        public Home(AssemblyBuilderAccess access)
        {
            _assembly = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName { Name = Name }, access);
            _module = _assembly.DefineDynamicModule(Name);
        }

        /// <summary>A module refers to assemblies by name, so it cannot use two of one name from different load contexts.</summary>
        public bool CanUse(List<Assembly> used) =>
            _count < TypesPerAssembly && used.TrueForAll(assembly => !_opened.TryGetValue(NameOf(assembly), out Assembly? other) || other == assembly);

        public TypeBuilder Define(Type parent, Type owner, List<Assembly> used)
        {
            foreach (Assembly assembly in used)
            {
                string name = NameOf(assembly);
                if (_opened.TryAdd(name, assembly))
                {
                    _assembly.SetCustomAttribute(new CustomAttributeBuilder(typeof(IgnoresAccessChecksToAttribute).GetConstructors()[0], [name]));
                }
            }

#pragma warning disable CA1870 // Building SearchValues would cost the first call more than it could ever save.
            string readable = $"{parent.Name.AsSpan(0, parent.Name.Length - 2)}{_count++}_{(owner.Name.AsSpan().ContainsAny("[]+,&*\\") ? "" : owner.Name)}";
#pragma warning restore CA1870
            return _module.DefineType(readable, TypeAttributes.Sealed, parent);
        }

        private static string NameOf(Assembly assembly) => assembly.FullName![..assembly.FullName!.IndexOf(", Version=", StringComparison.Ordinal)];
    }
}
