using System.Diagnostics.CodeAnalysis;

namespace Binaron.Serializer;

/// <summary>
/// Makes a type travel as another, in every format. Give it to both the writer and the reader. It also covers the classes
/// that derive from its type, unless they have a surrogate or a converter of their own.
/// </summary>
public abstract class Surrogate
{
    internal const DynamicallyAccessedMemberTypes Constructor = DynamicallyAccessedMemberTypes.PublicParameterlessConstructor;

    private protected Surrogate()
    {
    }

    /// <summary>The type that it converts, or the one that it was made from.</summary>
    internal abstract Type Type { get; }

    /// <summary>Creates a conversion between a type and its surrogate. Neither function is called with null.</summary>
    /// <typeparam name="T">The type in the model.</typeparam>
    /// <typeparam name="TSurrogate">The type in the message.</typeparam>
    /// <param name="toSurrogate">Converts a value for writing.</param>
    /// <param name="fromSurrogate">Converts a value that was read.</param>
    public static Surrogate Create<T, TSurrogate>(Func<T, TSurrogate> toSurrogate, Func<TSurrogate, T> fromSurrogate)
    {
        ArgumentNullException.ThrowIfNull(toSurrogate);
        ArgumentNullException.ThrowIfNull(fromSurrogate);
        return new Surrogate<T, TSurrogate>.OfFunctions(toSurrogate, fromSurrogate);
    }

    /// <summary>Creates a conversion from a class, which may be open generic and then covers every type that it can be closed for.</summary>
    /// <param name="conversion">A class that derives from <see cref="Surrogate{T, TSurrogate}"/> and has a public parameterless constructor.</param>
    /// <exception cref="ArgumentException">It is no such class.</exception>
    public static Surrogate Create([DynamicallyAccessedMembers(Constructor)] Type conversion)
    {
        ArgumentNullException.ThrowIfNull(conversion);
        return SurrogateClass.TargetOf(conversion) is null ? throw new ArgumentException(SurrogateClass.Describe(conversion), nameof(conversion)) : new SurrogateClass(conversion);
    }

    /// <summary>Makes a type travel as all its fields, private ones too, but for events and those marked <c>[NonSerialized]</c>.</summary>
    /// <param name="type">A class or struct. An open generic type covers all its forms.</param>
    /// <exception cref="ArgumentException">The type has no fields of its own to travel as, being an interface, an array or a scalar.</exception>
    public static Surrogate Fields([DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.AllFields | DynamicallyAccessedMemberTypes.AllConstructors)] Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        bool hasFields = type is { IsInterface: false, HasElementType: false, IsPrimitive: false, IsEnum: false, IsByRefLike: false, IsGenericParameter: false }
            && type != typeof(string) && type != typeof(object) && type != typeof(ValueType);
        return hasFields ? new FieldsSurrogate(type) : throw new ArgumentException($"{type.Name} cannot travel as its fields.", nameof(type));
    }
}

/// <summary>A conversion as a class, which <see cref="SurrogateAttribute"/> can name and which can be generic. All threads share an instance.</summary>
/// <typeparam name="T">The type in the model.</typeparam>
/// <typeparam name="TSurrogate">The type in the message.</typeparam>
public abstract class Surrogate<T, TSurrogate> : Surrogate, IConversion
{
    /// <summary>Creates the conversion.</summary>
    [SuppressMessage("ApiDesign", "RS0022", Justification = "The base class has no protected members.")]
    protected Surrogate() => (To, From) = (ToSurrogate, FromSurrogate);

    private Surrogate(Func<T, TSurrogate> to, Func<TSurrogate, T> from) => (To, From) = (to, from);

    internal Func<T, TSurrogate> To { get; }

    internal Func<TSurrogate, T> From { get; }

    internal sealed override Type Type => typeof(T);

    /// <summary>Converts a value, which is not null, for writing.</summary>
    public abstract TSurrogate ToSurrogate(T value);

    /// <summary>Converts a value that was read, which is not null.</summary>
    public abstract T FromSurrogate(TSurrogate surrogate);

    TResult IConversion.Accept<TResult>(IConversionVisitor<TResult> visitor) => visitor.Visit(this);

    internal sealed class OfFunctions(Func<T, TSurrogate> to, Func<TSurrogate, T> from) : Surrogate<T, TSurrogate>(to, from)
    {
        public override TSurrogate ToSurrogate(T value) => To(value);

        public override T FromSurrogate(TSurrogate surrogate) => From(surrogate);
    }
}

/// <summary>Recovers a conversion's type arguments without reflection.</summary>
internal interface IConversion
{
    TResult Accept<TResult>(IConversionVisitor<TResult> visitor);
}

internal interface IConversionVisitor<out TResult>
{
    TResult Visit<T, TSurrogate>(Surrogate<T, TSurrogate> surrogate);
}

internal sealed class FieldsSurrogate(Type type) : Surrogate
{
    internal override Type Type => type;
}
