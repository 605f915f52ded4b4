namespace Binaron.Serializer;

/// <summary>Makes a type travel as another, in every format. Add it to the options of both the writer and the reader.</summary>
public abstract class Surrogate
{
    private protected Surrogate()
    {
    }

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
        return new Surrogate<T, TSurrogate>(toSurrogate, fromSurrogate);
    }

    internal abstract TResult Accept<TResult>(ISurrogateVisitor<TResult> visitor);
}

/// <summary>Recovers a surrogate's type arguments without reflection.</summary>
internal interface ISurrogateVisitor<out TResult>
{
    TResult Visit<T, TSurrogate>(Surrogate<T, TSurrogate> surrogate);
}

internal sealed class Surrogate<T, TSurrogate>(Func<T, TSurrogate> to, Func<TSurrogate, T> from) : Surrogate
{
    public Func<T, TSurrogate> To { get; } = to;

    public Func<TSurrogate, T> From { get; } = from;

    internal override Type Type => typeof(T);

    internal override TResult Accept<TResult>(ISurrogateVisitor<TResult> visitor) => visitor.Visit(this);
}
