using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>A binding that can make an empty collection.</summary>
internal interface ICollectionBinding
{
    /// <summary>Null if values can only be written.</summary>
    object? CreateEmpty(Rules rules);
}

/// <summary>
/// Finds out which collection a member has after reading, and so which comparer, by making an owner as the reader would.
/// That sees initializers, constructors and setters alike, in any assembly and without IL.
/// </summary>
internal sealed class InitialCollection(Rules rules, ObjectContract owner, MemberContract member)
{
    private readonly bool _isArgument = owner.Parameters.Exists(parameter => parameter.Member == member && parameter.IsRead);

    public bool IsRead => owner.ConstructionFault is null && (_isArgument || member.Restoration != Restoration.None);

    /// <summary>Whether reading puts the items into the collection that is there, if it can.</summary>
    public bool IsFilled => !_isArgument && member.Restoration is Restoration.Restore or Restoration.Populate;

    /// <summary>Null if the member has none.</summary>
    /// <param name="like">Makes the empty collection that reading would, given the initial one.</param>
    [UnconditionalSuppressMessage("Trimming", "IL2072", Justification = Trimming.ModelsAreKept)]
    [SuppressMessage("Usage", "CA1816", Justification = "The instance was never meant to exist, and may be half built.")]
    public object? Find(Func<object?, object?> like)
    {
        object instance = RuntimeHelpers.GetUninitializedObject(owner.Type);
        GC.SuppressFinalize(instance);

        // A constructor may well reject made-up arguments, but the initializers have run by then.
        Try(() => owner.Constructor?.Invoke(instance, BindingFlags.DoNotWrapExceptions, null, [.. owner.Parameters.Select(ArgumentFor)], null));
        object? initial = Try(() => member.Model.GetValue(instance));
        if (_isArgument || member.Restoration != Restoration.Set)
        {
            return initial;
        }

        return Try(() =>
        {
            member.Model.SetValue(instance, like(initial));
            return member.Model.GetValue(instance);
        }) ?? initial;
    }

    /// <summary>Runs user code on values that no message holds, so whatever it throws says nothing about the call.</summary>
    public static object? Try(Func<object?> work)
    {
        try
        {
            return work();
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return null;
        }
    }

    /// <summary>A value that passes the usual checks.</summary>
    private object? ArgumentFor(ParameterContract parameter) => parameter.DefaultValue ?? Try(() => parameter.Type switch
    {
        var type when type == typeof(Guid) => Guid.AllBitsSet,
        var type when type.IsPrimitive || type == typeof(string) || type == typeof(decimal) => Convert.ChangeType(1, type, CultureInfo.InvariantCulture),
        var type => (rules.BindingOf(type) as ICollectionBinding)?.CreateEmpty(rules),
    });
}
