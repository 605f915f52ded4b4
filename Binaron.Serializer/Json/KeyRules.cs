using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Json;

/// <summary>The rules for a map's keys between a client and a server. An enum is spelled as in JSON, since a reader without the type could not name a number.</summary>
/// <param name="values">The rules for everything else.</param>
/// <param name="contract">Those that know how System.Text.Json spells a key.</param>
internal sealed class KeyRules(Rules values, JsonContractRules contract) : Rules(values.Key)
{
    public override JsonSerializerOptions? JsonOptions => values.JsonOptions;

    public override JavaScriptEncoder? NameEncoder => values.NameEncoder;

    public override Binding? BindMember(MemberContract member, Type type) => values.BindMember(member, type);

    protected override Binding Bind(Type type) => contract.NamedKey(type) is { } info ? StrictScalarBinding.OfKey(info, values.BindingOf(type)) : new BorrowedBinding(values, type);

    protected override ObjectContract CreateContract(Type type) => values.ContractOf(type);
}
