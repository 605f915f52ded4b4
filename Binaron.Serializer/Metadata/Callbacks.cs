using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

/// <summary>Finds the serialization callbacks of DataContract, base class first, and then those of System.Text.Json.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
internal static class Callbacks
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public static void AddTo(ObjectContract contract)
    {
        Type type = contract.Type;
        AddMethods(contract, type, isCollection: false);
        if (typeof(IDeserializationCallback).IsAssignableFrom(type))
        {
            contract.OnDeserialized += static value => ((IDeserializationCallback)value).OnDeserialization(null);
        }

        if (typeof(IJsonOnSerializing).IsAssignableFrom(type))
        {
            contract.OnSerializing += static value => ((IJsonOnSerializing)value).OnSerializing();
        }

        if (typeof(IJsonOnSerialized).IsAssignableFrom(type))
        {
            contract.OnSerialized += static value => ((IJsonOnSerialized)value).OnSerialized();
        }

        if (typeof(IJsonOnDeserializing).IsAssignableFrom(type))
        {
            contract.OnDeserializing += static value => ((IJsonOnDeserializing)value).OnDeserializing();
        }

        if (typeof(IJsonOnDeserialized).IsAssignableFrom(type))
        {
            contract.OnDeserialized += static value => ((IJsonOnDeserialized)value).OnDeserialized();
        }
    }

    /// <summary>A contract that holds nothing but the callbacks of a collection, or null if it has none.</summary>
    public static ObjectContract? OfCollection(Type type)
    {
        var contract = new ObjectContract(type);
        AddMethods(contract, type, isCollection: true);
        return (contract.OnSerializing ?? contract.OnSerialized ?? contract.OnDeserialized) is null ? null : contract;
    }

    /// <summary>The callbacks of .NET's and F#'s own collections move the items to and from a field, for formatters that carry fields.</summary>
    private static bool IsBuiltIn(Type level) =>
        level.Namespace is { } name && (name.StartsWith("System.", StringComparison.Ordinal) || name == "Microsoft.FSharp.Collections");

    private static void AddMethods(ObjectContract contract, Type? level, bool isCollection)
    {
        if (level is null || level == typeof(object) || level == typeof(ValueType) || (isCollection && IsBuiltIn(level)))
        {
            return;
        }

        AddMethods(contract, level.BaseType, isCollection);
        foreach (MethodInfo method in level.GetMethods(Declared))
        {
            if (!method.IsSpecialName && method.ReturnType == typeof(void) && method.GetParameters() is [var only] && only.ParameterType == typeof(StreamingContext))
            {
                contract.OnSerializing += Callback(method, typeof(OnSerializingAttribute));
                contract.OnSerialized += Callback(method, typeof(OnSerializedAttribute));
                contract.OnDeserializing += Callback(method, typeof(OnDeserializingAttribute));
                contract.OnDeserialized += Callback(method, typeof(OnDeserializedAttribute));
            }
        }
    }

    /// <summary>An override of a callback is reached through the method that it overrides, and must not run twice.</summary>
    private static Action<object>? Callback(MethodInfo method, Type attribute)
    {
        MethodInfo first = method.GetBaseDefinition();
        if (!method.IsDefined(attribute, false) || (first != method && first.IsDefined(attribute, false)))
        {
            return null;
        }

        object context = default(StreamingContext);
        var invoker = MethodInvoker.Create(method);
        return value => invoker.Invoke(value, context);
    }
}
