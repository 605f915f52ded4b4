using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Reflection;
using System.Reflection.Emit;

namespace Binaron.Serializer.Metadata;

/// <summary>What makes a member depend on its owner, as in Json.NET: <c>ShouldSerializeX()</c>, <c>XSpecified</c> and a default value.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class MemberConditions
{
    private const string Question = "ShouldSerialize";
    private const string Flag = "Specified";

    public static void AddTo(ObjectContract contract, Type entity, Predicate<MemberModel> isExempt)
    {
        List<MemberInfo> sources = [];
        foreach (MemberInfo method in entity.GetMember(Question + "*", MemberTypes.Method, BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.FlattenHierarchy))
        {
            if (method is MethodInfo { IsGenericMethod: false } question && question.ReturnType == typeof(bool) && question.GetParameters().Length == 0)
            {
                sources.Add(question);
            }
        }

        List<MemberModel> models = TypeModel.Of(entity).Members;
        foreach (MemberModel flag in models)
        {
            if (flag.Type == typeof(bool) && flag.CanGet && (flag.IsPublic || flag.Setter is { IsPublic: true }) && flag.Name.EndsWith(Flag, StringComparison.Ordinal))
            {
                sources.Add(flag.Info);
            }
        }

        for (int i = 0; sources.Count > 0 && i < contract.Members.Count; i++)
        {
            MemberContract member = contract.Members[i];
            if (isExempt(member.Model))
            {
                continue;
            }

            foreach (MemberInfo question in Applying(sources, Question + member.Model.Name, member.Model, entity).OfType<MethodInfo>())
            {
                member.WriteOnlyIf(Getter<bool>(question));
            }

            foreach (MemberModel flag in models.IntersectBy(Applying(sources, member.Model.Name + Flag, member.Model, entity), static model => model.Info))
            {
                member.WriteOnlyIf(Getter<bool>(flag.Field ?? (MemberInfo)flag.Getter!));
                if (flag.Field is { IsInitOnly: false } || flag.Setter is { IsPublic: true })
                {
                    member.OnRead += owner => flag.SetValue(owner, true);
                }
            }
        }
    }

    public static void WriteOnlyIf(this MemberContract member, Func<object, bool> condition) =>
        member.ShouldWrite = member.ShouldWrite is { } earlier ? owner => earlier(owner) && condition(owner) : condition;

    /// <summary>A declared default as the member's type. False if no value of that type is equal to it.</summary>
    public static bool TryFit(object? declared, Type type, out object? value)
    {
        Type target = Nullable.GetUnderlyingType(type) ?? type;
        value = declared;
        if (declared is null || target.IsInstanceOfType(declared))
        {
            return declared is not null || target != type || !type.IsValueType;
        }

        try
        {
            value = target.IsEnum ? Enum.Parse(target, declared.ToString()!) : Convert.ChangeType(declared, target, CultureInfo.InvariantCulture);
            return true;
        }
        catch (Exception error) when (error is InvalidCastException or FormatException or OverflowException or ArgumentException)
        {
            return false;
        }
    }

    /// <summary>Given the owner, whether the member differs from a value of its type.</summary>
    public static Func<object, bool> DiffersFrom(MemberModel model, object? value)
    {
        if (!Trimming.CanEmit || model.Getter is { ReturnType.IsByRef: true })
        {
            return owner => !Equals(model.GetValue(owner), value);
        }

        MethodInfo typed = typeof(MemberConditions).GetMethod(nameof(Differs), BindingFlags.Static | BindingFlags.NonPublic)!.MakeGenericMethod(model.Type);
        return (Func<object, bool>)typed.Invoke(null, [model.Field ?? (MemberInfo)model.Getter!, value])!;
    }

    private static Func<object, bool> Differs<T>(MemberInfo source, T value)
    {
        Func<object, T> get = Getter<T>(source);
        return owner => !EqualityComparer<T>.Default.Equals(get(owner), value);
    }

    /// <summary>What has this name for the class that declares the member, where Json.NET looks, and for the entity, unless the name means another member there.</summary>
    private static IEnumerable<MemberInfo> Applying(List<MemberInfo> sources, string name, MemberModel member, Type entity)
    {
        Type[] levels = member.IsHidden ? [member.Info.DeclaringType!] : [member.Info.DeclaringType!, entity];
        return levels.Select(Nearest).OfType<MemberInfo>().Distinct();

        MemberInfo? Nearest(Type? level) => level is null ? null : sources.Find(source => source.Name == name && IsDeclaredBy(source, level)) ?? Nearest(level.BaseType);
    }

    private static bool IsDeclaredBy(MemberInfo source, Type level) =>
        source.DeclaringType == level || (source as MethodInfo ?? (source as PropertyInfo)?.GetMethod)?.GetBaseDefinition().DeclaringType == level;

    /// <summary>Reads a field or calls a method. Where code can be emitted, the result is not boxed.</summary>
    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "Code is emitted only where Trimming.CanEmit.")]
    private static Func<object, T> Getter<T>(MemberInfo source)
    {
        if (!Trimming.CanEmit || source is MethodInfo { ReturnType.IsByRef: true } or MethodInfo { IsStatic: true })
        {
            return source is FieldInfo own
                ? owner => (T)own.GetValue(owner)!
                : owner => (T)((MethodInfo)source).Invoke(owner, BindingFlags.DoNotWrapExceptions, null, null, null)!;
        }

        Type type = source.DeclaringType!;
        var getter = new DynamicMethod(source.Name, typeof(T), [typeof(object)], restrictedSkipVisibility: true);
        ILGenerator code = getter.GetILGenerator();
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(type.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, type);
        if (source is FieldInfo field)
        {
            code.Emit(OpCodes.Ldfld, field);
        }
        else
        {
            code.Emit(type.IsValueType ? OpCodes.Call : OpCodes.Callvirt, (MethodInfo)source);
        }

        code.Emit(OpCodes.Ret);
        return getter.CreateDelegate<Func<object, T>>();
    }
}
