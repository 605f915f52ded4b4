using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs;

namespace Binaron.Serializer;

/// <summary>
/// Writes and reads any value as binary or JSON, with settings that never change: <c>with</c> makes a changed copy. It can
/// be shared by all threads, and what it has compiled for its own settings is collected with it. Bad data and types that
/// cannot be restored raise <see cref="BinaronException"/>; exceptions from a stream or from user code pass through.
/// </summary>
public sealed partial record BinaronSerializer
{
    private FoundRules _found;

    internal Rules Rules
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => _found.Usual ?? FindRules();
    }

    internal Rules Version4Rules => _found.Version4 ??= RuleSet == RuleSet.Binaron ? RulesCache.For(this, RuleSet.Binaron4) : Rules;

    /// <summary>A reader that has not asked for version 4 by name does not let it change what its own rules ignore.</summary>
    internal Rules Version4ReadingRules => RuleSet != RuleSet.Binaron || Format == WireFormat.Binaron4
        ? Version4Rules
        : _found.GuardedVersion4 ??= RulesCache.For(this, RuleSet.Binaron4, guardsIgnoredMembers: true);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T Given<T>(T? argument, [CallerArgumentExpression(nameof(argument))] string? name = null)
        where T : class
    {
        ArgumentNullException.ThrowIfNull(argument, name);
        return argument;
    }

    /// <summary>A type that the rules know already has been checked before.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal Type Usable(Type type)
    {
        type = Given(type).UnderlyingSystemType;
        return Rules.Knows(type) ? type : Checked(type);

        static Type Checked(Type type) =>
            type is { ContainsGenericParameters: false, IsByRef: false, IsByRefLike: false, IsPointer: false, IsFunctionPointer: false } && type != typeof(void)
                ? type
                : throw new ArgumentException($"No value can have the type {type}.", nameof(type));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private Type Declaring(object? obj, Type type) => obj is not null && ReferenceEquals(obj.GetType(), type) ? type : DeclaringOther(obj, type);

    private Type DeclaringOther(object? obj, Type type)
    {
        type = Usable(type);
        bool fits = obj is null ? !type.IsValueType || Nullable.GetUnderlyingType(type) is not null : type.IsInstanceOfType(obj);
        return fits ? type : throw new ArgumentException($"The value is not a {type}.", nameof(obj));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Rules FindRules() => _found.Usual = RulesCache.For(this, RuleSet);

    partial void ForgetRules() => _found = default;

    /// <summary>It follows from the settings, so it has no say in whether two serializers are equal.</summary>
    private record struct FoundRules(Rules? Usual, Rules? Version4, Rules? GuardedVersion4)
    {
        public readonly bool Equals(FoundRules other) => true;

        public override readonly int GetHashCode() => 0;
    }
}
