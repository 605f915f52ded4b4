using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// The members that travel because System.Text.Json restores them.
internal sealed partial class ContractBuilder
{
    private bool IsJsonMember(MemberModel model) => _keepsJsonMembers && JsonMembers.Include(model, _options);

    /// <summary>System.Text.Json's own view of such a member, under the name that stored messages have for it.</summary>
    private Annotations AsJsonMember(MemberModel model, Annotations usual)
    {
        var json = Annotations.ForWeb(model, _options);
        string name = NameOf(model, usual);
        if (usual.Condition == JsonIgnoreCondition.Always || (!usual.IsIncluded && IsOptIn(model)))
        {
            // Stored messages lack it, and may have its name for a member that stood in for it.
            json.IsRequired = json.HasRequiredModifier = false;
            json.JsonName = TypeModel.Of(_entity).Members.Exists(other => other != model && !other.IsHidden && NameOf(other, _type.For(other, _view)) == name) ? "." + name : name;
            return json;
        }

        AddFormerName(model, usual, name);
        json.FormerNames.AddRange(usual.FormerNames);
        (json.JsonName, json.Order) = (name, usual.Order);
        return json;
    }
}
