using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.Metadata;

/// <summary>Recognises the types whose members do not hold their state, which would come back as something else.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class OpaqueTypes
{
    public const string ForeignForm = "no member restores its state, and Json.NET's converters, [TypeConverter] and ISerializable are not used";

    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>Why the contract would lose the state of a framework type or base type, or null. Its author cannot be asked to expose it.</summary>
    public static string? FaultOf(ObjectContract contract)
    {
        for (Type? level = contract.Type; level is not null && level != typeof(object) && level != typeof(ValueType); level = level.BaseType)
        {
            if (IsFramework(level) && !IsExposed(level, contract))
            {
                return level == contract.Type ? "its state is private" : $"the state of its base class {level.Name} is private";
            }
        }

        return null;
    }

    /// <summary>The fields that no member restores or leaves out on purpose. None, if there is a setter that might store in any of them.</summary>
    public static List<FieldInfo> HiddenFields(ObjectContract contract, List<MemberModel> ignored)
    {
        List<MemberModel> members = contract.Members.ConvertAll(static member => member.Model);
        List<FieldInfo> hidden = [];
        if (members.Exists(static member => member.CanSet && member.BackingField is null))
        {
            return hidden;
        }

        members.AddRange(ignored);
        for (Type? level = contract.Type; level is not null; level = level.BaseType)
        {
            hidden.AddRange(Array.FindAll(level.GetFields(Declared), field => !members.Exists(member => Exposes(member, field) || BackingFields.Forwarder(member) == field)));
        }

        return hidden;
    }

    /// <summary>Whether the type has state, and no member carries any of it back.</summary>
    public static bool IsHollow(ObjectContract contract) =>
        contract.ExtensionData is null
        && contract.Members.TrueForAll(static member => member.Restoration == Restoration.None)
        && contract.Parameters.TrueForAll(static parameter => parameter.Member is null)
        && HiddenFields(contract, []).Count > 0;

    public static bool IsFramework(Type type) =>
        type.Namespace is { } name
        && (name == "System" || name.StartsWith("System.", StringComparison.Ordinal) || name.StartsWith("Microsoft.", StringComparison.Ordinal))
        && Convert.ToHexString(type.Assembly.GetName().GetPublicKeyToken() ?? [])
            is "7CEC85D7BEA7798E" or "B03F5F7F11D50A3A" or "B77A5C561934E089" or "CC7B13FFCD2DDD51" or "ADB9793829DDAE60" or "31BF3856AD364E35";

    private static bool IsExposed(Type level, ObjectContract contract)
    {
        // A class that cannot be constructed, such as a singleton, has an identity to lose.
        if (level == contract.Type && level is { IsClass: true, IsAbstract: false } && level.GetConstructors().Length == 0)
        {
            return false;
        }

        // A member that the contract leaves out was left out on purpose, and the subscribers of an event are not state.
        List<MemberModel> members = TypeModel.Of(contract.Type).Members;
        return Array.TrueForAll(level.GetFields(Declared), field =>
            level.GetEvent(field.Name, Declared) is not null
            || members.Exists(member => member.IsPublic && Exposes(member, field)));
    }

    private static bool Exposes(MemberModel member, FieldInfo field) =>
        BackingFields.Generated(field.DeclaringType!, member.Name) == field || member.BackingField?.HasSameMetadataDefinitionAs(field) == true;
}
