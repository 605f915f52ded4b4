using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Accessors;

/// <summary>What a lane or a body does for one member.</summary>
[Flags]
internal enum MemberStep : byte
{
    /// <summary>A null, a scalar or a string goes straight to or from the format, and anything else through the member's codec.</summary>
    Direct = 0,

    /// <summary>Every value goes through the member's codec, as for a surrogate or a converter.</summary>
    Coded = 1,

    /// <summary>Writing leaves out a struct's default.</summary>
    UnlessDefault = 2,

    /// <summary>Reading refuses null.</summary>
    NotNull = 4,

    /// <summary>Reading passes over the value.</summary>
    Skip = 8,

    /// <summary>The owner's general codec does this one member, and the lane then goes on.</summary>
    Detour = 16,

    /// <summary>The sender's shape does not have the member. Only a lane that adapts looks for this.</summary>
    Missing = 32,
}

/// <summary>
/// How bodies and lanes count their members. A reading one reports where it ended: before a member, by that member's index,
/// or in the value of one, by the complement. Invariant: each is given one slot for every member that it moves.
/// </summary>
internal static class Slot
{
    /// <summary>The result of a lane that has read no member, because nothing supplies one of its constructor's arguments.</summary>
    public const int Unsupplied = int.MinValue;

    /// <summary>The result of a body that has written all its members, or of generated code that has constructed its object.</summary>
    public const int Done = int.MaxValue;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T At<T>(T[] slots, int index) => Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(slots), index);

    /// <summary>The members before the one at which reading ended, whether that one stopped or was not begun.</summary>
    public static int Finished(int result) => result < 0 ? ~result : result;
}
