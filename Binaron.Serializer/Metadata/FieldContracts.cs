using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json;

namespace Binaron.Serializer.Metadata;

/// <summary>The contract of a type that travels as its fields. It starts from its parameterless constructor if it has one, and otherwise from zeros.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class FieldContracts
{
    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    public static ObjectContract Build(Type type, JsonSerializerOptions? options)
    {
        var contract = new ObjectContract(type)
        {
            Constructor = type.IsAbstract ? null : type.GetConstructor(Declared, Type.EmptyTypes),
            ConstructionFault = type.IsAbstract ? "it is abstract" : null,
        };
        if (DerivedTypeList.IsDeclaredBy(type))
        {
            contract.Polymorphism = DerivedTypeList.Of(type, Annotations.OfType(type, isVersion4: false), out string? fault);
            contract.Fault = fault;
        }

        foreach (MemberModel model in TypeModel.Of(type).Fields)
        {
            Add(contract, model, options);
        }

        Callbacks.AddTo(contract);
        return contract;
    }

    private static void Add(ObjectContract contract, MemberModel model, JsonSerializerOptions? options)
    {
        FieldInfo field = model.Field!;
        if (LockMaker(model.Type) is { } make)
        {
            contract.OnDeserializing += owner => field.SetValue(owner, field.GetValue(owner) ?? make());
            return;
        }

        // How many a semaphore lets in is for the constructor to say.
        if (model.Type == typeof(SemaphoreSlim) && contract.Constructor is not null)
        {
            return;
        }

#pragma warning disable SYSLIB0050 // The flag is how [NonSerialized] is stored.
        if (field.IsNotSerialized || field.DeclaringType!.GetEvent(field.Name, Declared) is not null)
#pragma warning restore SYSLIB0050
        {
            return;
        }

        if (!model.IsAccessible)
        {
            contract.Fault ??= $"its field {field.Name} is a pointer or a ref struct";
        }

        string plain = BackingFields.PlainName(field.Name).ToString();
        string name = options?.PropertyNamingPolicy?.ConvertName(plain) ?? plain;
        bool isTaken = contract.Members.Exists(member => member.Name == name);
        contract.Members.Add(new MemberContract(model, isTaken ? $"{field.DeclaringType.Name}.{field.Name}" : name) { Restoration = Restoration.Set });
    }

#pragma warning disable CS9216 // It is stored, not locked.
    private static Func<object>? LockMaker(Type type) => type switch
    {
        _ when type == typeof(Lock) => static () => new Lock(),
        _ when type == typeof(ReaderWriterLockSlim) => static () => new ReaderWriterLockSlim(),
        _ => null,
    };
#pragma warning restore CS9216
}
