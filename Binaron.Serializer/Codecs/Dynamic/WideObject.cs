using System.Collections;
using System.Diagnostics.CodeAnalysis;
using System.Dynamic;
using Binaron.Serializer.Metadata;
using Member = System.Collections.Generic.KeyValuePair<string, object?>;

namespace Binaron.Serializer.Codecs.Dynamic;

/// <summary>
/// Stands in for an <see cref="ExpandoObject"/> with many members, which it fills in linear time, or with an identifier to keep.
/// The dictionary is implemented explicitly, so that a member called Count or Keys is not hidden from <c>dynamic</c>.
/// </summary>
[UnconditionalSuppressMessage("AOT", "IL3050", Justification = Trimming.NeverBinds)]
internal sealed class WideObject : DynamicObject, IDictionary<string, object?>
{
    private readonly Dictionary<string, object?> _members = [];

    /// <summary>See <see cref="KeptValue"/>. It is not public, so that it is neither a member nor seen by <c>dynamic</c>.</summary>
    internal object? KeptIdentifier { get; init; }

    ICollection<string> IDictionary<string, object?>.Keys => _members.Keys;

    ICollection<object?> IDictionary<string, object?>.Values => _members.Values;

    int ICollection<Member>.Count => _members.Count;

    bool ICollection<Member>.IsReadOnly => false;

    private ICollection<Member> Pairs => _members;

    object? IDictionary<string, object?>.this[string key] { get => _members[key]; set => _members[key] = value; }

    public override IEnumerable<string> GetDynamicMemberNames() => _members.Keys;

    public override bool TryGetMember(GetMemberBinder binder, out object? result) => _members.TryGetValue(binder.Name, out result);

    public override bool TrySetMember(SetMemberBinder binder, object? value)
    {
        _members[binder.Name] = value;
        return true;
    }

    void IDictionary<string, object?>.Add(string key, object? value) => _members.Add(key, value);

    bool IDictionary<string, object?>.ContainsKey(string key) => _members.ContainsKey(key);

    bool IDictionary<string, object?>.Remove(string key) => _members.Remove(key);

    bool IDictionary<string, object?>.TryGetValue(string key, out object? value) => _members.TryGetValue(key, out value);

    void ICollection<Member>.Add(Member item) => Pairs.Add(item);

    void ICollection<Member>.Clear() => _members.Clear();

    bool ICollection<Member>.Contains(Member item) => Pairs.Contains(item);

    void ICollection<Member>.CopyTo(Member[] array, int arrayIndex) => Pairs.CopyTo(array, arrayIndex);

    bool ICollection<Member>.Remove(Member item) => Pairs.Remove(item);

    IEnumerator<Member> IEnumerable<Member>.GetEnumerator() => _members.GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => _members.GetEnumerator();
}
