using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer.Metadata;

// The names of members.
internal sealed partial class ContractBuilder
{
    private string NameOf(MemberModel model, Annotations annotations)
    {
        if (annotations.JsonName is { } name)
        {
            return name;
        }

        JsonNamingPolicy? policy = annotations.NamingPolicy ?? _type.NamingPolicy;
        if (IsForWeb)
        {
            return (policy ?? _options?.PropertyNamingPolicy)?.ConvertName(model.Name) ?? model.Name;
        }

        if (policy is not null && annotations.Name is null)
        {
            return policy.ConvertName(model.Name);
        }

        // Json.NET asks the class that declares a member, so a derived class's strategy leaves inherited members as they are.
        if ((annotations.NamingStrategy ?? AnnotationsOf(model.Info.DeclaringType!).NamingStrategy) is { } strategy)
        {
            Func<string, bool, string>? convert = strategy.AsNamingStrategy();
            if (convert is null)
            {
                Refuse($"its naming strategy {strategy.Type.Name} cannot be created");
            }

            return convert?.Invoke(annotations.Name ?? model.Name, annotations.Name is not null) ?? model.Name;
        }

        return _adapter?.Describe(_entity, model.Info).Name ?? PlainNameOf(model, annotations);
    }

    private string PlainNameOf(MemberModel model, Annotations annotations) =>
        (IsForWeb ? annotations.JsonName : annotations.Name) ?? _options?.PropertyNamingPolicy?.ConvertName(model.Name) ?? model.Name;

    /// <summary>Release 5.0 named a member by its own declarations and the options' policy alone, and what it stored has to open.</summary>
    private void AddFormerName(MemberModel model, Annotations annotations, string name)
    {
        if (_isVersion4 || (name == model.Name && annotations.Name is null && _options is null))
        {
            return;
        }

        string stored = PlainNameOf(model, Annotations.Declared(model));
        if (stored != name)
        {
            annotations.FormerNames.Add(stored);
        }
    }

    /// <summary>
    /// Makes the names of ignored members known, so that their values are neither refused nor kept and passed on. A property
    /// without a field of its own may be a view of the extension data, which then has to keep its value.
    /// </summary>
    private void AddIgnoredNames()
    {
        MemberContract? bag = _contract.ExtensionData;
        foreach ((MemberModel model, Annotations annotations) in _ignored.Zip(_ofIgnored))
        {
            string name = NameOf(model, annotations);
            if (annotations.Condition == JsonIgnoreCondition.Always && model is { IsPublic: true, IsAccessible: true }
                && (bag is null || model.BackingField is not null) && !IsRead(name))
            {
                AddFormerName(model, annotations, name);
                _contract.Members.Add(new MemberContract(model, name) { Omission = Omission.Always, FormerNames = annotations.FormerNames });
                bag?.IgnoredNames = [.. bag.IgnoredNames, name];
            }
        }
    }

    private bool IsRead(string name) =>
        _contract.Members.SelectMany(static member => member.FormerNames.Append(member.Name))
            .Concat(_contract.Parameters.Where(static parameter => parameter.IsRead).SelectMany(static parameter => parameter.FormerNames.Append(parameter.Name)))
            .Contains(name, StringComparer.OrdinalIgnoreCase);
}
