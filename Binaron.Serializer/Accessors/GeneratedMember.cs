using System.ComponentModel;

namespace Binaron.Serializer.Generated;

/// <summary>For generated code only: a member that a body moves.</summary>
/// <param name="name">Its name, as <c>Namespace.Type.Member</c>.</param>
/// <param name="canGet">Whether the body can get it.</param>
/// <param name="canSet">Whether the body can set it.</param>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class GeneratedMember(string name, bool canGet, bool canSet)
{
    internal string Name => name;

    internal bool CanGet => canGet;

    internal bool CanSet => canSet;
}

/// <summary>For generated code only: a parameter of the constructor that a body calls.</summary>
/// <param name="type">Its type.</param>
/// <param name="member">The number of the member whose value it takes, or -1.</param>
[EditorBrowsable(EditorBrowsableState.Never)]
public sealed class GeneratedParameter(Type type, int member)
{
    internal Type Type => type;

    internal int Member => member;
}
