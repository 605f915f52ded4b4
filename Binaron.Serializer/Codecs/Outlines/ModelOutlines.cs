using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Outlines;

/// <summary>Outlines a model by its contract, whether that is ours or System.Text.Json's.</summary>
internal static class ModelOutlines
{
    public static ObjectOutline Of(Rules rules, ObjectContract contract)
    {
        List<MemberOutline> members = [];
        foreach (MemberContract member in contract.Members)
        {
            ParameterContract? parameter = contract.Parameters.Find(taker => taker.Member == member && taker.IsRead);
            bool isRead = parameter is not null || member.Restoration != Restoration.None;
            if (!member.Model.IsAccessible || (!isRead && member.Omission == Omission.Always))
            {
                continue;
            }

            Type type = member.Model.Type;
            Site site = SiteOf(member, type);
            bool mayBeNull = !member.RefusesNullOnWrite && (!type.IsValueType || Nullable.GetUnderlyingType(type) is not null);
            bool omitsNull = member.Omission == Omission.WhenNull || (member.Omission == Omission.ByOptions && rules.Key.SkipsNulls);
            members.Add(new(member.Name, site)
            {
                ReadAs = parameter is null || parameter.Type == type ? site : SiteOf(member, parameter.Type),
                FormerNames = [.. member.FormerNames.Union(parameter?.FormerNames ?? [])],
                IsWritten = member.Omission != Omission.Always,
                IsRead = isRead,
                IsOnlyChecked = parameter is null && member.Restoration == Restoration.Verify,
                IsRequired = member.IsRequired || parameter is { IsRequired: true },
                MayBeOmitted = (member.ShouldWrite ?? member.HoldsNothing) is not null || member.Omission == Omission.WhenDefault || (omitsNull && mayBeNull),
                MayExist = parameter is null && member.Restoration is Restoration.Restore or Restoration.Populate,
                RefusesNullOnWrite = member.RefusesNullOnWrite,
                RefusesNullOnRead = member.RefusesNullOnRead,
            });
        }

        // With an activator, a parameter that has no member is a service.
        foreach (ParameterContract parameter in contract.Parameters)
        {
            if (parameter is { IsRead: true, Member: null, Type: { IsByRefLike: false, IsPointer: false } } && !rules.Key.HasActivator)
            {
                members.Add(new(parameter.Name, new(rules, parameter.Type)) { FormerNames = parameter.FormerNames, IsWritten = false, IsRequired = parameter.IsRequired });
            }
        }

        return new(members, contract);

        Site SiteOf(MemberContract member, Type type) => new(rules, type, rules.BindMember(member, type));
    }

    /// <summary>For a value that System.Text.Json itself carries.</summary>
    public static Outline Of(Rules rules, JsonTypeInfo info) => info switch
    {
        { PolymorphismOptions: not null } or { NumberHandling: not null, Kind: not JsonTypeInfoKind.Object } => new OpaqueOutline(info.Converter.GetType()),
        _ when Nullable.GetUnderlyingType(info.Type) is { } underlying && rules.FollowsJsonContract => Outline.As(rules, underlying) with { HasNull = true },
        { Kind: JsonTypeInfoKind.Object } => new ObjectOutline(
            [.. info.Properties.Where(static property => !property.IsExtensionData && (property.Get ?? (object?)property.Set) is not null).Select(property => MemberOf(rules, info, property))]),
        { Kind: JsonTypeInfoKind.Enumerable } => new SequenceOutline(new(rules, info.ElementType!)),
        { Kind: JsonTypeInfoKind.Dictionary } => new MapOutline(new(rules.ForKeys, info.KeyType!), new(rules, info.ElementType!), default),
        _ when info.Type == typeof(Uri) || info.Type == typeof(Version) => new ScalarOutline(ScalarKind.String),
        _ => new OpaqueOutline(info.Converter.GetType()),
    };

    /// <summary>The types that a model's slot can hold, by its list and by type maps. Null if nothing lists any.</summary>
    public static CasesOutline? CasesOf(Site site, ObjectContract contract, BinaronSerializer options)
    {
        (Rules rules, Type declared, Polymorphism? list) = (site.Rules, site.Type, contract.Polymorphism);
        List<CaseOutline> cases = [];
        foreach (ITypeMap map in options.CustomObjectIdentifierProviders.OfType<ITypeMap>().Union(options.CustomObjectFactories.OfType<ITypeMap>()))
        {
            foreach ((Type type, object identifier, bool isWritten) in map.Entries)
            {
                if (declared.IsAssignableFrom(type))
                {
                    cases.Add(new(identifier, SiteOf(type)) { IsWritten = isWritten });
                }
            }
        }

        foreach ((Type type, object? identifier) in list?.DerivedTypes ?? [])
        {
            bool isMapped = cases.Exists(known => known.Site!.Value.Type == type);
            if (identifier is not null || (type != declared && !isMapped))
            {
                cases.Add(new(identifier, SiteOf(type)) { IsRead = identifier is not null });
            }
        }

        if (cases.Count == 0)
        {
            return null;
        }

        if (!declared.IsAbstract)
        {
            bool isIdentified = list?.DerivedTypes.Any(derived => derived.Type == declared && derived.Identifier is not null) == true
                || (Identifiers.ProviderFor(rules, declared, declared) >= 0 && cases.Exists(known => known.Site!.Value.Type == declared));
            cases.Add(new(null, site) { IsWritten = !isIdentified });
        }
        else if (list is { UnknownTypes: not JsonUnknownDerivedTypeHandling.FailSerialization } || options.CustomObjectIdentifierProviders.Count == 0 && list is null)
        {
            cases.Add(new(null, site) { IsRead = false });
        }

        return new(list?.IdentifierName ?? Identifier.DefaultName, cases);

        Site SiteOf(Type type) => type == declared ? site : InterfaceView.SiteOf(rules, declared, type);
    }

    private static MemberOutline MemberOf(Rules rules, JsonTypeInfo owner, JsonPropertyInfo property)
    {
        Type type = property.PropertyType;
        var stand = new MemberContract(new() { Declarations = [type], Owner = owner.Type, Type = type }, property.Name)
        {
            NumberHandling = property.NumberHandling ?? owner.NumberHandling,
        };
        Binding? binding = property.CustomConverter is { } converter ? ConverterBindings.Bind(type, converter, owner.Options) : rules.BindMember(stand, type);
        return new(property.Name, new(rules, type, binding))
        {
            IsWritten = property.Get is not null,
            IsRead = property.Set is not null || property.AssociatedParameter is not null,
            IsRequired = property.IsRequired,
            MayBeOmitted = property.ShouldSerialize is not null || owner.Options.DefaultIgnoreCondition != JsonIgnoreCondition.Never,
        };
    }
}
