using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Engine;

/// <summary>
/// Moves local times between zones. The <see cref="Scalar"/> of one that came from another zone holds this machine's
/// time for the same instant, and in its upper half the two offsets, so that it can still be shown as it was sent.
/// </summary>
internal static class LocalTime
{
    /// <summary>Added to an offset in minutes, it gives eleven bits that are not all zero.</summary>
    private const int Bias = 1024;
    private const int OffsetBits = 11;
    private const int OffsetMask = (1 << OffsetBits) - 1;

    private static Offsets? s_offsets;

    /// <summary>A local time is the only kind whose top bit is set.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsLocal(DateTime time) => Unsafe.BitCast<DateTime, long>(time) < 0;

    public static bool IsAnyLocal(ReadOnlySpan<DateTime> times)
    {
        ReadOnlySpan<Vector<long>> vectors = MemoryMarshal.Cast<DateTime, Vector<long>>(times);
        Vector<long> bits = default;
        for (; vectors.Length >= 4; vectors = vectors[4..])
        {
            bits |= vectors[0] | vectors[1] | vectors[2] | vectors[3];
        }

        bool isAny = Vector.LessThanAny(bits, default);
        foreach (DateTime time in times[(times.Length & -(4 * Vector<long>.Count))..])
        {
            isAny |= IsLocal(time);
        }

        return isAny;
    }

    /// <summary>The minutes by which this machine's clock is ahead of UTC at a local time.</summary>
    public static int OffsetOf(DateTime local)
    {
        TimeZoneInfo zone = TimeZoneInfo.Local;
        Offsets offsets = s_offsets is { } known && ReferenceEquals(known.Zone, zone) ? known : s_offsets = new Offsets(zone);
        return offsets.At(local);
    }

    /// <summary>This machine's time for a local time with an offset. One of its own zone is kept, even one that a change of clocks skips.</summary>
    public static Scalar Here(DateTime local, int minutes)
    {
        if (OffsetOf(local) == minutes)
        {
            return Scalar.From(ScalarKind.DateTime, local);
        }

        long instant = local.Ticks - (minutes * TimeSpan.TicksPerMinute);
        DateTime here = new DateTime(Math.Clamp(instant, 0, DateTime.MaxValue.Ticks), DateTimeKind.Utc).ToLocalTime();
        long ahead = (here.Ticks - instant) / TimeSpan.TicksPerMinute;
        bool isClamped = instant < TimeSpan.TicksPerDay || instant > DateTime.MaxValue.Ticks - TimeSpan.TicksPerDay;
        long offsets = isClamped ? 0 : ((ahead + Bias) << OffsetBits) + minutes + Bias;
        return Scalar.From(ScalarKind.DateTime, new UInt128((ulong)offsets, Unsafe.BitCast<DateTime, ulong>(here)));
    }

    /// <summary>The sender's clock and offset, if a <see cref="ScalarKind.DateTime"/> is a local time of another zone.</summary>
    public static DateTimeOffset? AsSent(scoped in Scalar time)
    {
        int offsets = (int)(time.As<UInt128>() >> 64);
        if (offsets == 0)
        {
            return null;
        }

        int ahead = (offsets >> OffsetBits) - Bias;
        int minutes = (offsets & OffsetMask) - Bias;
        return new DateTimeOffset(time.As<DateTime>().Ticks + ((minutes - ahead) * TimeSpan.TicksPerMinute), TimeSpan.FromMinutes(minutes));
    }

    /// <summary>
    /// Remembers the stretches of two and a half days in which a zone's offset does not change, because asking the zone
    /// takes far longer than writing a date. No zone has changed its clocks twice within a stretch and its margins.
    /// </summary>
    private sealed class Offsets(TimeZoneInfo zone)
    {
        private const int StretchBits = 41;
        private const int Stretches = 8192;
        private const long Margin = 25 * TimeSpan.TicksPerHour;

        /// <summary>A stretch's number above its biased offset; zero where nothing is known.</summary>
        private readonly uint[] _known = new uint[Stretches];

        public TimeZoneInfo Zone => zone;

        public int At(DateTime local)
        {
            long stretch = local.Ticks >> StretchBits;
            uint known = _known[stretch & (Stretches - 1)];
            return known != 0 && known >> OffsetBits == stretch ? (int)(known & OffsetMask) - Bias : Learn(local, stretch);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private int Learn(DateTime local, long stretch)
        {
            int before = Ask((stretch << StretchBits) - Margin);
            if (before != Ask(((stretch + 1) << StretchBits) + Margin))
            {
                return Ask(local);
            }

            _known[stretch & (Stretches - 1)] = (uint)((stretch << OffsetBits) + before + Bias);
            return before;
        }

        private int Ask(long ticks) => Ask(new DateTime(Math.Clamp(ticks, 0, DateTime.MaxValue.Ticks), DateTimeKind.Local));

        private int Ask(DateTime local) => (int)(zone.GetUtcOffset(local).Ticks / TimeSpan.TicksPerMinute);
    }
}
