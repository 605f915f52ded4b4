using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// Constants and static members that are marked for Json.NET. They are written, and no message ever changes them.
internal sealed partial class ContractBuilder
{
    private const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    [UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
    [UnconditionalSuppressMessage("Trimming", "IL2080", Justification = Trimming.ModelsAreKept)]
    private void AddStaticMembers()
    {
        for (Type? level = _entity; level is not null && level.Assembly != typeof(object).Assembly; level = level.BaseType)
        {
            foreach (PropertyInfo property in level.GetProperties(Static))
            {
                AddStatic(property);
            }

            foreach (FieldInfo field in level.GetFields(Static))
            {
                // Of a base class's static fields, Json.NET finds only the private ones.
                if (level == _entity || field.IsPrivate)
                {
                    AddStatic(field);
                }
            }
        }
    }

    private void AddStatic(MemberInfo info)
    {
        Annotations annotations = Annotations.Of(info);
        if (!annotations.IsIncludedByJsonNet(_type.IsOptIn) || annotations.Condition == JsonIgnoreCondition.Always)
        {
            return;
        }

        Type type = (info as FieldInfo)?.FieldType ?? ((PropertyInfo)info).PropertyType;
        var model = new MemberModel { Owner = _entity, Declarations = [info], Type = type, Getter = (info as PropertyInfo)?.GetMethod };
        string name = NameOf(model, annotations);
        if (!model.CanGet || !model.IsAccessible || type.IsByRef || Find(name) is not null)
        {
            return;
        }

        // A condition takes a member off the emitted code, which knows only those of an instance.
        annotations.TakeItemSettings(_type);
        var member = new MemberContract(model, name)
        {
            Omission = OmissionOf(model, annotations),
            ShouldWrite = static _ => true,
            Form = annotations.Form,
            ItemForm = annotations.ItemForm,
            Owner = _adapter is null ? null : _entity,
        };
        Add(member, annotations);
    }
}
