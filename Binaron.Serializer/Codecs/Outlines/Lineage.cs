namespace Binaron.Serializer.Codecs.Outlines;

/// <summary>
/// The generic types that led to one. A generic type may reach ever larger forms of itself, which no value does,
/// so a walk stops where it has grown a few times. Any other type is followed to any depth.
/// </summary>
internal sealed class Lineage
{
    private const int MostGrowth = 3;
    private const int MostGrownTypes = 2000;

    private readonly Lineage? _parent;
    private readonly Type? _definition;
    private readonly int _size;
    private readonly HashSet<Type> _grown;

    /// <summary>Starts a walk.</summary>
    public Lineage() => _grown = [];

    private Lineage(Lineage? parent, Type? definition, int size, HashSet<Type> grown) => (_parent, _definition, _size, _grown) = (parent, definition, size, grown);

    /// <summary>Null where the walk stops.</summary>
    public Lineage? Enter(Type type)
    {
        if (!type.IsGenericType)
        {
            return type.IsArray ? this : new(null, null, 0, _grown);
        }

        var next = new Lineage(this, type.GetGenericTypeDefinition(), SizeOf(type), _grown);
        (int growth, int size) = (0, next._size);
        for (Lineage? level = this; level is not null; level = level._parent)
        {
            if (level._definition == next._definition && level._size < size)
            {
                (growth, size) = (growth + 1, level._size);
            }
        }

        if (growth > 0)
        {
            _grown.Add(type);
        }

        return growth > MostGrowth || (growth > 0 && _grown.Count > MostGrownTypes) ? null : next;
    }

    private static int SizeOf(Type type) => 1 + (type.IsArray ? SizeOf(type.GetElementType()!) : type.GenericTypeArguments.Sum(SizeOf));
}
