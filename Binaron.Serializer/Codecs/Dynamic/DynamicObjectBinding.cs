using System.Diagnostics.CodeAnalysis;
using System.Dynamic;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>A <see cref="DynamicObject"/> is the members that it names, got and set through its own overrides.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2090", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = Trimming.NeverBinds)]
internal sealed class DynamicObjectBinding<T> : MapBinding<T, string, object?>
    where T : DynamicObject
{
    protected override CollectionKind<T, KeyValuePair<string, object?>> CreateKind(Rules rules)
    {
        Func<object>? construct = CustomKinds.Parameterless(typeof(T));
        bool hidesNames = !typeof(T).IsAbstract && typeof(T) != typeof(DynamicObject)
            && typeof(T).GetMethod(nameof(DynamicObject.GetDynamicMemberNames), Type.EmptyTypes)?.DeclaringType == typeof(DynamicObject);
        return new()
        {
            Items = static bag => bag.GetDynamicMemberNames().Select(name => KeyValuePair.Create(name, Get(bag, name))),
            Create = construct is null ? null : _ => construct(),
            Build = construct is null ? null : (members, _) =>
            {
                object bag = construct();
                Fill(bag, members, FillMode.Add);
                return (T)bag;
            },
            CanFill = static _ => true,
            Fill = Fill,
            Fault = hidesNames
                ? Refusal.Describe(typeof(T), "it does not override GetDynamicMemberNames, so its members cannot be listed")
                : LostMembers.Describe(rules, typeof(T), typeof(IEnumerable<KeyValuePair<string, object>>)),
        };
    }

    private static object? Get(T bag, string name) =>
        bag.TryGetMember(new Getter(name), out object? value)
            ? value
            : throw new BinaronException($"The type {Faults.Name(typeof(T))} names the member {Faults.Quote(name)} but does not give its value.") { Kind = BinaronErrorKind.Unsupported };

    private static void Fill(object target, ReadOnlySpan<KeyValuePair<string, object?>> members, FillMode mode)
    {
        foreach ((string name, object? value) in members)
        {
            if (!((T)target).TrySetMember(new Setter(Maps<string, object?>.Checked(name)), value))
            {
                throw new UnfitItemsException($"The type {Faults.Name(typeof(T))} does not accept the member {Faults.Quote(name)}.");
            }
        }
    }

    /// <summary>The binders only carry a name to the overrides: no call site ever asks them to bind.</summary>
    private sealed class Getter(string name) : GetMemberBinder(name, ignoreCase: false)
    {
        public override DynamicMetaObject FallbackGetMember(DynamicMetaObject target, DynamicMetaObject? errorSuggestion) => throw new NotSupportedException();
    }

    private sealed class Setter(string name) : SetMemberBinder(name, ignoreCase: false)
    {
        public override DynamicMetaObject FallbackSetMember(DynamicMetaObject target, DynamicMetaObject value, DynamicMetaObject? errorSuggestion) =>
            throw new NotSupportedException();
    }
}
