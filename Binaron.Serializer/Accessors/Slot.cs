using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Accessors;

/// <summary>How bodies and lanes count their members. Invariant: each is given one slot for every member that it moves.</summary>
internal static class Slot
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T At<T>(T[] slots, int index) => Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(slots), index);

    /// <summary>The members before the one at which reading ended, whether that one stopped or was not begun.</summary>
    public static int Finished(int result) => result < 0 ? ~result : result;
}
