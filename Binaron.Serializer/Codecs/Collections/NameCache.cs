namespace Binaron.Serializer.Codecs.Collections;

/// <summary>
/// The member names that this thread read last without a type, so that a name which recurs is allocated once.
/// Each has one place, which a rival takes over, so no input can make the table slow or large.
/// </summary>
internal static class NameCache
{
    private const int Bits = 10;
    private const int LongestName = 48;

    [ThreadStatic]
    private static string?[]? t_names;

    public static string Get(ReadOnlySpan<char> name)
    {
        if (name.Length is 0 or > LongestName)
        {
            return new string(name);
        }

        // Shifts only: for Arm64, .NET 10 compiles the rotation of a character into an illegal instruction.
        uint mixed = name[0] ^ ((uint)name[name.Length / 2] << 7) ^ ((uint)name[^1] << 14) ^ ((uint)name[name.Length / 4] << 21) ^ ((uint)name.Length << 27);
        ref string? known = ref Storage.Of(t_names ??= new string?[1 << Bits])[(int)((mixed * 0x9E3779B1) >> (32 - Bits))];
        return name.SequenceEqual(known) ? known! : known = new string(name);
    }
}
