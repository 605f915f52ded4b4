using System.Collections;
using System.Text.Json;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Dynamic;
using Binaron.Serializer.Codecs.JsonNet;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Surrogates;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Json;

/// <summary>
/// A client sends exactly what System.Text.Json would, under the rules of a server. It reads the same members by the same
/// names, but with our own codecs, which restore more of them. A native program that has no JSON contract for a type writes it with those too.
/// </summary>
internal sealed class WebClientRules : BinaronRules
{
    private static readonly JsonSnapshot WebOptions = JsonSnapshot.Of(new(JsonSerializerDefaults.Web));

    private readonly JsonContractRules _server;

    public WebClientRules(RulesKey key, SurrogateSet surrogates)
        : base(key with { JsonOptions = key.JsonOptions ?? WebOptions.Options }, surrogates) =>
        _server = new(Key with { RuleSet = RuleSet.SystemTextJson }, surrogates);

    public override Rules ForKeys => field ??= new KeyRules(this, _server);

    public override void Clear()
    {
        base.Clear();
        ForKeys.Clear();
        _server.Clear();
    }

    /// <summary>A server's rules would pass over an adapter's converters, which may mask a value.</summary>
    protected override Rules WriterOf(Type type) => Key.Adapter is null && _server.Describes(type) ? _server : this;

    protected override Binding Bind(Type type)
    {
        // These are settings that only System.Text.Json can follow.
        if (OptionBindings.TryRefuse(type, JsonOptions!) is not null)
        {
            return new BorrowedBinding(_server, type);
        }

        if (BindCustom(type) is { } custom)
        {
            return custom;
        }

        // Some types that have a form of their own here, such as a vector, come from a server as their members.
        Binding usual = BindBuiltIn(type);
        bool hasOwnForm = usual is not (ObjectBinding or KeptValue) && ScalarKinds.Of(type) == ScalarKind.None && Nullable.GetUnderlyingType(type) is null && !type.IsAssignableTo(typeof(IEnumerable));
        return hasOwnForm && _server.WritesMembersOf(type)
            ? new BorrowedBinding(_server, type)
            : OptionBindings.TryBind(type, JsonOptions!, usual) ?? JsonNetBindings.Bind(this, type, usual);
    }

    /// <summary>A response shows only part of an object, as JSON does, so what it lacks is no loss.</summary>
    protected override ObjectContract CreateContract(Type type)
    {
        ObjectContract contract = base.CreateContract(type);
        contract.LossCheck = null;
        foreach (MemberContract member in contract.Members)
        {
            member.Verify = null;
            member.Restoration = member.Restoration == Restoration.Verify ? Restoration.None : member.Restoration;
        }

        return contract;
    }
}
