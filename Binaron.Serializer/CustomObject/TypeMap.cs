using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace Binaron.Serializer.CustomObject;

/// <summary>
/// Pairs identifiers with the types derived from <typeparamref name="TBase"/>. It is both a provider and a factory,
/// and its types are constructed as any other, so they can be records. Once set up, it can be shared by all threads.
/// </summary>
/// <example><c>new TypeMap&lt;Shape&gt;().Add&lt;Circle&gt;("circle").Add&lt;Square&gt;("square")</c></example>
/// <typeparam name="TBase">The base class or interface.</typeparam>
public sealed class TypeMap<TBase> : ICustomObjectIdentifierProvider, ICustomObjectFactory, ITypeMap
{
    private readonly Dictionary<Type, object> _identifiers = [];
    private readonly Dictionary<object, Type> _types = [];
    private readonly long _serial = ITypeMap.NextSerial();
    private Type? _identifierType;

    /// <inheritdoc cref="ICustomObjectFactory.BaseType"/>
    public Type BaseType => typeof(TBase);

    Type? ICustomObjectFactory.IdentifierType => _identifierType;

    long ITypeMap.Serial => _serial;

    IEnumerable<(Type Type, object Identifier, bool IsWritten)> ITypeMap.Entries => _types.Select(entry => (entry.Value, entry.Key, _identifiers[entry.Value].Equals(entry.Key)));

    /// <summary>Adds a type. If it is there already, the identifier is one more that it is read by; the first is the one written.</summary>
    /// <typeparam name="T">The type, which must not be abstract.</typeparam>
    /// <param name="identifier">A string, a number, an enum or any other scalar, of the same type as the map's other identifiers.</param>
    /// <returns>This map.</returns>
    /// <exception cref="ArgumentException">The type is abstract, or the identifier is taken or of another type than the others.</exception>
    public TypeMap<TBase> Add<T>(object identifier)
        where T : TBase => Add(typeof(T), identifier);

    /// <summary>Adds a type that is known only at run time. See <see cref="Add{T}"/>.</summary>
    /// <param name="type">A type derived from <typeparamref name="TBase"/>, which must not be abstract.</param>
    /// <param name="identifier">A scalar of the same type as the map's other identifiers.</param>
    /// <returns>This map.</returns>
    /// <exception cref="ArgumentException">The type is unsuitable, or the identifier is taken or of another type than the others.</exception>
    public TypeMap<TBase> Add(Type type, object identifier)
    {
        ArgumentNullException.ThrowIfNull(type);
        ArgumentNullException.ThrowIfNull(identifier);
        if (!BaseType.IsAssignableFrom(type) || type.IsAbstract || type.ContainsGenericParameters)
        {
            throw new ArgumentException($"{type.Name} is not a concrete type that derives from {BaseType.Name}.", nameof(type));
        }

        if ((_identifierType ??= identifier.GetType()) != identifier.GetType())
        {
            throw new ArgumentException($"The identifiers of this map are {_identifierType.Name}, not {identifier.GetType().Name}.", nameof(identifier));
        }

        if (!_types.TryAdd(identifier, type))
        {
            throw new ArgumentException($"The identifier '{identifier}' is taken by {_types[identifier].Name}.", nameof(identifier));
        }

        _identifiers.TryAdd(type, identifier);
        return this;
    }

    /// <summary>Adds every concrete type of an assembly that is a <typeparamref name="TBase"/> and is not in the map yet. Generic types are left out.</summary>
    /// <param name="assembly">The assembly, or null for that of <typeparamref name="TBase"/>.</param>
    /// <param name="identifierOf">Gives a type's identifier, or null to leave the type out. Without it, that is the type's name.</param>
    /// <returns>This map.</returns>
    /// <exception cref="ArgumentException">Two types have the same identifier.</exception>
    [RequiresUnreferencedCode("Trimming removes the types that nothing else uses.")]
    public TypeMap<TBase> AddAssembly(Assembly? assembly = null, Func<Type, object?>? identifierOf = null)
    {
        foreach (Type type in (assembly ?? BaseType.Assembly).GetTypes())
        {
            bool isWanted = BaseType.IsAssignableFrom(type) && type is { IsAbstract: false, ContainsGenericParameters: false } && !_identifiers.ContainsKey(type);
            if (isWanted && (identifierOf is null ? type.Name : identifierOf(type)) is { } identifier)
            {
                Add(type, identifier);
            }
        }

        return this;
    }

    /// <summary>A type that is not in the map has no identifier, which makes writing it as a base type an error.</summary>
    object ICustomObjectIdentifierProvider.GetIdentifier(Type objectType) => _identifiers.GetValueOrDefault(objectType)!;

    Type? ICustomObjectFactory.GetObjectType(object identifier) => _types.GetValueOrDefault(identifier);

    object? ICustomObjectFactory.Create(object identifier) => null;
}
