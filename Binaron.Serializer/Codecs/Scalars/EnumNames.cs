using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;
using System.Text.Json.Serialization;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>The names that an enum's values can be read by: their own, and those that attributes give them.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "The fields of an enum are kept with it.")]
internal sealed class EnumNames
{
    private static readonly ConditionalWeakTable<Type, EnumNames> Known = [];

    private readonly Dictionary<string, ulong> _exact = new(StringComparer.Ordinal);
    private readonly Dictionary<string, ulong> _anyCase = new(StringComparer.OrdinalIgnoreCase);
    private readonly bool _isFlags;

    private EnumNames(Type type)
    {
        _isFlags = type.IsDefined(typeof(FlagsAttribute), false);
        string[] names = Enum.GetNames(type);
        Array values = Enum.GetValuesAsUnderlyingType(type);
        for (int i = 0; i < names.Length; i++)
        {
            string? given = GivenName(type, names[i]);
            ulong bits = Scalar.FromObject(values.GetValue(i)!).As<ulong>();
            _exact.TryAdd(names[i], bits);
            _anyCase.TryAdd(names[i], bits);
            if (given is not null)
            {
                _exact[given] = _anyCase[given] = bits;
            }
        }
    }

    public static EnumNames Of(Type type) => Known.GetValue(type, static key => new EnumNames(key));

    /// <summary>The name that an attribute gives a value, or null.</summary>
    public static string? GivenName(Type type, string name)
    {
        FieldInfo? field = type.GetField(name);
        return field?.GetCustomAttribute<JsonStringEnumMemberNameAttribute>()?.Name ?? field?.GetCustomAttribute<EnumMemberAttribute>()?.Value;
    }

    /// <summary>Reads one name, or a list of them separated by commas if the enum is flags.</summary>
    public bool TryParse(ReadOnlySpan<char> text, out ulong bits)
    {
        bool isName = TryFind(text, out bits);
        if (isName || !_isFlags)
        {
            return isName;
        }

        foreach (Range part in text.Split(','))
        {
            if (!TryFind(text[part].Trim(' '), out ulong flag))
            {
                return false;
            }

            bits |= flag;
        }

        return true;
    }

    private bool TryFind(ReadOnlySpan<char> name, out ulong bits) =>
        _exact.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(name, out bits)
        || _anyCase.GetAlternateLookup<ReadOnlySpan<char>>().TryGetValue(name, out bits);
}
