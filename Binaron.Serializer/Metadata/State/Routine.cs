namespace Binaron.Serializer.Metadata.State;

/// <summary>One step of a routine. Its operands are variables, of which the first ones are the instance and the parameters.</summary>
internal sealed class Step(Op op, int target, int[] arguments)
{
    public const int NoTarget = -1;

    public Op Op { get; } = op;

    public int Target { get; } = target;

    public int[] Arguments { get; } = arguments;

    /// <summary>A literal, or a field as <c>Namespace.Type.name</c>.</summary>
    public string? Text { get; init; }

    public Routine? Callee { get; init; }

    /// <summary>Indexes of steps.</summary>
    public int[] Labels { get; init; } = [];
}

/// <summary>A method or a constructor, in the form that the analysis reads. It is made from IL, or from what the source generator listed.</summary>
/// <param name="owner">The full name of the definition of its type.</param>
/// <param name="name">Its name in metadata.</param>
/// <param name="parameters">The short names of its parameters' types, with <c>&amp;</c> after one that it may write to.</param>
/// <param name="traits">What else is known of it.</param>
internal class Routine(string owner, string name, string[] parameters, Traits traits)
{
    public const string Constructor = ".ctor";

    // Arrays are described as if they were lists.
    public static readonly Routine NewArray = new("System.Array", Constructor, ["Int32"], Traits.None);
    public static readonly Routine GetElement = new("System.Array", "get_Item", ["Int32"], Traits.Result);
    public static readonly Routine SetElement = new("System.Array", "set_Item", ["Int32", "T"], Traits.None);

    public string Owner { get; } = owner;

    public string Name { get; } = name;

    public string[] Parameters { get; } = parameters;

    public string Key => field ??= $"{Owner} {Name} {string.Join(',', Parameters)}";

    public bool IsStatic => Is(Traits.Static);

    public bool IsConstructor => Name == Constructor;

    public bool IsSetter => Name.StartsWith("set_", StringComparison.Ordinal);

    /// <summary>The number of arguments, with the instance.</summary>
    public int Arity => Parameters.Length + (IsStatic ? 0 : 1);

    /// <summary>Null if its code cannot be seen.</summary>
    public virtual Step[]? Body => null;

    /// <summary>Whether it was built together with its caller, so that the source generator would see its code too.</summary>
    public virtual bool IsNear => false;

    public static string NameOf(Type type) => (type.IsGenericType ? type.GetGenericTypeDefinition() : type).FullName ?? type.Name;

    public bool Is(Traits trait) => (traits & trait) != 0;

    public bool MayWriteTo(int argument) => argument - (IsStatic ? 0 : 1) is >= 0 and var index && Parameters[index].EndsWith('&');
}
