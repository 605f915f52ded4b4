using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.JsonNet;

/// <summary>A map's keys under an adapter. As in Json.NET, no converter is given a scalar key, and an enum's has its <c>[EnumMember]</c> name.</summary>
internal sealed class AdaptedKeyRules(BinaronRules values) : Rules(values.Key)
{
    public override JsonSerializerOptions? JsonOptions => values.JsonOptions;

    public override JavaScriptEncoder? NameEncoder => values.NameEncoder;

    public override Binding? BindMember(MemberContract member, Type type) => values.BindMember(member, type);

    protected override Binding Bind(Type type)
    {
        var usual = new RulesBinding(values, type);
        if ((type != typeof(object) && ScalarKinds.Of(type) == ScalarKind.None) || values.IsConverted(type))
        {
            return usual;
        }

        if (type.IsEnum)
        {
            return values.BindingOf(type) is not (SplitBinding or EnumTextBinding) && EnumTextBinding.TryBind(type, []) is { } names ? new SplitBinding(usual, usual, names, names) : usual;
        }

        // The adapter spells the other scalars' names, for a date's format applies to them.
        Binding plain = BinaronRules.BindBuiltIn(type);
        return type == typeof(string) || type == typeof(object) ? plain : new SplitBinding(plain, plain, usual, usual);
    }

    protected override ObjectContract CreateContract(Type type) => values.ContractOf(type);
}
