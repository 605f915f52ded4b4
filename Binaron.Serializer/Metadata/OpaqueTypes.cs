using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Metadata;

/// <summary>Recognises the types whose members do not hold their state, which would come back as something else.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal static class OpaqueTypes
{
    public const string ForeignForm = "no member restores its state, and Json.NET's converters, [TypeConverter] and ISerializable are not used";

    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>
    /// Why no value of the type can travel as its members, or null. These keep what matters in code, in the runtime or in
    /// their identity, where following their fields would not find it.
    /// </summary>
    public static string? FaultOf(Type type)
    {
        for (Type? level = type; level is not null && level != typeof(object); level = level.BaseType)
        {
            bool isOpaque = (level.Namespace, level.Name) is ("System", "Exception" or "Lazy`1" or "Random" or "DBNull" or "WeakReference" or "WeakReference`1")
                or ("System.Text", "Encoding") or ("System.Text.RegularExpressions", "Regex") or ("System.Reflection", "Missing" or "AssemblyName")
                or ("System.Security", "SecureString") or ("System.Security.Claims", "ClaimsPrincipal" or "ClaimsIdentity") or ("System.IO", "FileSystemInfo")
                or ("System.Xml.Linq", "XObject") or ("System.Diagnostics", "Process") or ("System.Net.Sockets", "Socket") or ("System.Data", "DataTable" or "DataSet");
            if (isOpaque)
            {
                return level == type ? "its state is private" : $"the state of its base class {level.Name} is private";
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

    /// <summary>Why a hollow type that another library could carry is refused.</summary>
    public static string ForeignFormOf(ObjectContract contract) =>
        $"{ForeignForm}. To carry its field {StateFaults.NameOf(HiddenFields(contract, [])[0])}, mark that with [JsonInclude] if the type is yours, or else use Surrogate.Fields";

    /// <summary>Whether the type has state, and no member carries any of it back.</summary>
    public static bool IsHollow(ObjectContract contract) =>
        contract.ExtensionData is null
        && contract.Members.TrueForAll(static member => member.Restoration is Restoration.None or Restoration.Verify)
        && contract.Parameters.TrueForAll(static parameter => parameter.Member is null)
        && HiddenFields(contract, []).Count > 0;

    private static bool Exposes(MemberModel member, FieldInfo field) =>
        BackingFields.Generated(field.DeclaringType!, member.Name) == field || member.BackingField?.HasSameMetadataDefinitionAs(field) == true;
}
