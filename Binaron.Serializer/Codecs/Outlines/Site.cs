using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Outlines;

/// <summary>A type as some rules carry it. Without a binding of its own, it has theirs.</summary>
internal readonly record struct Site(Rules Rules, Type Type, Binding? Binding = null)
{
    private const int MostAliases = 64;

    /// <summary>Follows nullables, surrogates and other aliases to what travels in the end.</summary>
    public Resolution Resolve(BinaronSerializer options)
    {
        Site site = this;
        bool mayBeNull = false;
        Type? standsFor = null;
        try
        {
            for (int i = 0; i < MostAliases; i++)
            {
                mayBeNull |= !site.Type.IsValueType;
                Binding binding = site.Binding ?? site.Rules.BindingOf(site.Type);
                (string? unwritable, string? unreadable) =
                    binding is ObjectBinding ? Readability.FindFaults(site.Rules.ContractOf(site.Type), options) : binding.FindFaults(site.Rules);
                Outline outline = unwritable is null ? binding.Describe(site.Rules, site.Type) : new RefusedOutline(unwritable);
                mayBeNull |= outline.HasNull;
                if (outline is not AliasOutline alias)
                {
                    return new(site with { Binding = binding }, outline, mayBeNull, unreadable) { StandsFor = standsFor };
                }

                (standsFor, site) = (site.Type, alias.Inner);
            }

            return new(this, new RefusedOutline($"The type {Faults.Name(Type)} cannot be serialized: its surrogates never end. Let one of them convert to a type that has none."), mayBeNull, null);
        }
        catch (BinaronException missing) when (missing.Kind == BinaronErrorKind.Unsupported)
        {
            // A native program lacks the code for a binding.
            return new(site, new RefusedOutline(missing.Message), mayBeNull, null);
        }
    }
}

/// <summary>What travels at a site, and why it could not be constructed when reading, if so.</summary>
internal readonly record struct Resolution(Site Site, Outline Outline, bool MayBeNull, string? Unreadable)
{
    /// <summary>The last type on the way that travels as another.</summary>
    public Type? StandsFor { get; init; }

    /// <summary>Equal wherever the same thing travels. Rules that are made for one member lend their bindings, and change only what a pair holds.</summary>
    public object Identity => (Site.Type, Site.Binding, IsPair ? Site.Rules : null);

    public bool IsPair => Site.Type.IsGenericType && Site.Type.GetGenericTypeDefinition() == typeof(KeyValuePair<,>);
}
