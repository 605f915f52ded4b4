using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Outlines;

/// <summary>What a binding's values travel as, one level deep. Where the formats differ, it is what JSON has.</summary>
internal abstract record Outline
{
    /// <summary>Whether null travels even if the type is a struct.</summary>
    public bool HasNull { get; init; }

    /// <summary>Whatever travels at another site.</summary>
    public static Outline As(Rules rules, Type type, Binding? binding = null) => new AliasOutline(new(rules, type, binding));
}

/// <summary>Any value is read.</summary>
internal sealed record AnyOutline : Outline;

/// <summary>A form that only the named code knows.</summary>
internal sealed record OpaqueOutline(Type Converter) : Outline;

internal sealed record RefusedOutline(string Text) : Outline;

internal sealed record AliasOutline(Site Inner) : Outline;

internal sealed record ScalarOutline(ScalarKind Kind, bool IsQuoted = false) : Outline;

/// <summary>Given a declared value's underlying number, <c>NameOf</c> spells it. Without that, numbers travel.</summary>
internal sealed record EnumOutline(Func<object, string?>? NameOf = null, bool ReadsNumbers = true) : Outline;

internal sealed record SequenceOutline(Site Item, int Rank = 1, bool IsBytes = false) : Outline;

/// <summary>In JSON, a map whose keys have no names is a sequence of <c>Pair</c>.</summary>
internal sealed record MapOutline(Site Key, Site Value, Site Pair) : Outline;

/// <summary>An object. Only a model's has a contract.</summary>
internal sealed record ObjectOutline(IReadOnlyList<MemberOutline> Members, ObjectContract? Contract = null) : Outline;

/// <summary>One of several objects, which the member <c>IdentifierName</c> tells apart.</summary>
internal sealed record CasesOutline(string IdentifierName, IReadOnlyList<CaseOutline> Cases) : Outline;

internal sealed record MemberOutline(string Name, Site Site)
{
    /// <summary>A constructor's parameter may have another type than its member.</summary>
    public Site ReadAs { get; init; } = Site;

    public IReadOnlyList<string> FormerNames { get; init; } = [];

    public bool IsWritten { get; init; } = true;

    public bool IsRead { get; init; } = true;

    /// <summary>Whether its value is read only to be compared with what the object shows.</summary>
    public bool IsOnlyChecked { get; init; }

    public bool IsRequired { get; init; }

    public bool MayBeOmitted { get; init; }

    /// <summary>Whether an instance may be there to read into, so that none has to be constructed.</summary>
    public bool MayExist { get; init; }

    public bool RefusesNullOnWrite { get; init; }

    public bool RefusesNullOnRead { get; init; }
}

/// <summary>An object of exactly the type at <c>Site</c>, or else one that has <c>Members</c>. With neither, the identifier travels alone.</summary>
internal sealed record CaseOutline(object? Identifier, Site? Site, IReadOnlyList<MemberOutline>? Members = null)
{
    public bool IsWritten { get; init; } = true;

    public bool IsRead { get; init; } = true;
}
