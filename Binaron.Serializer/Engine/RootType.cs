using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>
/// The type of a call's root value. In code that is shared between types, a method that needs its type argument makes every generic
/// caller above it look that up too, even for a path that is not taken. So an entry point looks it up once, and passes this down.
/// </summary>
internal readonly struct RootType
{
    private RootType(nint handle, Type? given) => (Handle, Given) = (handle, given);

    public nint Handle { get; }

    /// <summary>The type, if the caller gave it at run time. The value is then passed as an <see cref="object"/>.</summary>
    public Type? Given { get; }

    public Type Type => Given ?? Type.GetTypeFromHandle(RuntimeTypeHandle.FromIntPtr(Handle))!;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static implicit operator RootType(Type given) => new(given.TypeHandle.Value, given);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static RootType Of<T>() => new(RuntimeTypeHandle.ToIntPtr(typeof(T).TypeHandle), null);
}
