namespace Binaron.Serializer.Engine;

/// <summary>Why a call failed.</summary>
internal sealed class Fault(Problem problem, long? offset, Exception? cause)
{
    public Problem Problem { get; } = problem;

    public string Message { get; private set; } = problem.ToString();

    public long? Offset { get; } = offset;

    public Exception? Cause { get; } = cause;

    public bool WantsMember { get; set; }

    /// <summary>Names the innermost member on the way to a refused type.</summary>
    public void NoteMember(Type owner, string member)
    {
        if (WantsMember)
        {
            Message = $"{Message} It is held by the member {Faults.Name(owner)}.{member}.";
            WantsMember = false;
        }
    }
}
