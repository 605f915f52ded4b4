using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Buffers;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Codecs.Values;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// Finds where the members of a struct lie in its memory, if copying them there or from there does exactly what its object
/// codec would. No user code may be passed over: not a getter, setter or constructor that computes, a callback or a converter.
/// Invariant: the struct holds no references.
/// </summary>
internal sealed class StructRows(Rules rules, Func<string[], Shape> createShape, bool isReading)
{
    private readonly List<RowStep> _steps = [];

    /// <summary>Null if the struct has to go through its codec.</summary>
    public static RowStep[]? Describe(Rules rules, Type type, Func<string[], Shape> createShape, bool isReading)
    {
        var rows = new StructRows(rules, createShape, isReading);
        return rows.Add(type, 0, RowFormat.Deepest) && rows._steps[0].Shape is not null ? [.. rows._steps] : null;
    }

    private static bool IsPlain(ObjectContract contract) => contract is
    {
        Fault: null, Polymorphism: null, ExtensionData: null, LossCheck: null, OnSerializing: null, OnSerialized: null, OnDeserializing: null, OnDeserialized: null,
    };

    private static bool CanCopyInto(ObjectContract contract, List<MemberContract> members)
    {
        if (contract.ConstructionFault is not null || contract.Members.Exists(member => member.IsRequired && !members.Contains(member))
            || contract.Parameters.Exists(parameter => parameter is not { IsRead: true, Member: { } member } || !members.Contains(member) || parameter.Type != member.Model.Type))
        {
            return false;
        }

        FieldInfo[] arguments = [.. contract.Parameters.Select(static parameter => PlainCode.FieldOf(parameter.Member!.Model)!)];
        return (contract.Constructor is null || PlainCode.Stores(contract.Constructor, arguments))
            && members.TrueForAll(member => member is { OnRead: null, Verify: null } && (contract.Parameters.Exists(parameter => parameter.Member == member)
                || (member.Restoration is Restoration.Set or Restoration.Restore && PlainCode.StoresOnly(member.Model))));
    }

    /// <summary>The runtime chooses the layout, so a field is found by setting all its bits.</summary>
    private static int OffsetOf(Type type, FieldInfo field)
    {
        byte[] bytes = new byte[RuntimeHelpers.SizeOf(type.TypeHandle)];
        object owner = RuntimeHelpers.Box(ref bytes[0], type.TypeHandle)!;
        Array.Fill(bytes, byte.MaxValue);
        field.SetValue(owner, RuntimeHelpers.Box(ref bytes[0], field.FieldType.TypeHandle));
        return Raw.Span(ref Unsafe.As<StrongBox<byte>>(owner).Value, bytes.Length).IndexOf(byte.MaxValue);
    }

    private bool Add(Type type, int offset, int levelsLeft)
    {
        switch (rules.BindingOf(type))
        {
            case ScalarBinding:
                _steps.Add(new(null, ScalarKinds.Of(type), offset));
                return true;
            case ComponentsBinding components when levelsLeft > 0:
                string[] names = components.Names(rules);
                _steps.Add(new(createShape(names), ScalarKind.None));
                return Enumerable.Range(0, names.Length).All(i => Add(components.Component, offset + (i * ScalarKinds.Of(components.Component).Width()), 0));
            case ObjectBinding when levelsLeft > 0 && !IsIdentified(type):
                return AddObject(rules.ContractOf(type), offset, levelsLeft - 1);
            default:
                return false;
        }
    }

    private bool AddObject(ObjectContract contract, int offset, int levelsLeft)
    {
        List<MemberContract> members = contract.Members.FindAll(static member => member.Omission != Omission.Always);
        if (!IsPlain(contract) || members.Count == 0 || !members.TrueForAll(IsPlain) || (isReading && !CanCopyInto(contract, members)))
        {
            return false;
        }

        _steps.Add(new(createShape([.. members.Select(static member => member.Name)]), ScalarKind.None));
        return members.TrueForAll(member => Add(member.Model.Type, offset + OffsetOf(contract.Type, PlainCode.FieldOf(member.Model)!), levelsLeft));
    }

    private bool IsPlain(MemberContract member) =>
        member is { Omission: not Omission.WhenDefault, ShouldWrite: null, HoldsNothing: null, Model.IsAccessible: true }
        && Nullable.GetUnderlyingType(member.Model.Type) is null && PlainCode.FieldOf(member.Model) is not null && rules.BindMember(member, member.Model.Type) is null;

    private bool IsIdentified(Type type) => Array.Exists((isReading ? rules.Key.FactoryBases : rules.Key.ProviderBases).Types, type.IsAssignableTo);
}
