using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>Writes the types that have no tag as 4.1 did on .NET 10: as objects of all their public properties, scalars first.</summary>
internal static class PropertyWriter<TWriter>
    where TWriter : struct, IWireWriter, allows ref struct
{
    public static bool Write(ref TWriter writer, scoped in Scalar value) => value.Kind switch
    {
        ScalarKind.TimeSpan => Write(ref writer, value.As<TimeSpan>()),
        ScalarKind.DateOnly => Write(ref writer, value.As<DateOnly>()),
        ScalarKind.TimeOnly => Write(ref writer, value.As<TimeOnly>()),
        _ => Write(ref writer, value.As<DateTimeOffset>()),
    };

    public static bool Write(ref TWriter w, Version v) =>
        Begin(ref w)
        && Put(ref w, nameof(v.Major), v.Major) && Put(ref w, nameof(v.Minor), v.Minor)
        && Put(ref w, nameof(v.Build), v.Build) && Put(ref w, nameof(v.Revision), v.Revision)
        && Put(ref w, nameof(v.MajorRevision), v.MajorRevision) && Put(ref w, nameof(v.MinorRevision), v.MinorRevision)
        && End(ref w);

    private static bool Write(ref TWriter w, TimeSpan v) =>
        Begin(ref w)
        && Put(ref w, nameof(v.Ticks), v.Ticks) && Put(ref w, nameof(v.Days), v.Days) && Put(ref w, nameof(v.Hours), v.Hours)
        && Put(ref w, nameof(v.Milliseconds), v.Milliseconds) && Put(ref w, nameof(v.Microseconds), v.Microseconds)
        && Put(ref w, nameof(v.Nanoseconds), v.Nanoseconds) && Put(ref w, nameof(v.Minutes), v.Minutes) && Put(ref w, nameof(v.Seconds), v.Seconds)
        && Put(ref w, nameof(v.TotalDays), v.TotalDays) && Put(ref w, nameof(v.TotalHours), v.TotalHours)
        && Put(ref w, nameof(v.TotalMilliseconds), v.TotalMilliseconds) && Put(ref w, nameof(v.TotalMicroseconds), v.TotalMicroseconds)
        && Put(ref w, nameof(v.TotalNanoseconds), v.TotalNanoseconds) && Put(ref w, nameof(v.TotalMinutes), v.TotalMinutes)
        && Put(ref w, nameof(v.TotalSeconds), v.TotalSeconds)
        && End(ref w);

    private static bool Write(ref TWriter w, DateOnly v) =>
        Begin(ref w)
        && Put(ref w, nameof(v.Year), v.Year) && Put(ref w, nameof(v.Month), v.Month) && Put(ref w, nameof(v.Day), v.Day)
        && Put(ref w, nameof(v.DayOfWeek), (int)v.DayOfWeek) && Put(ref w, nameof(v.DayOfYear), v.DayOfYear) && Put(ref w, nameof(v.DayNumber), v.DayNumber)
        && End(ref w);

    private static bool Write(ref TWriter w, TimeOnly v) =>
        Begin(ref w)
        && Put(ref w, nameof(v.Hour), v.Hour) && Put(ref w, nameof(v.Minute), v.Minute) && Put(ref w, nameof(v.Second), v.Second)
        && Put(ref w, nameof(v.Millisecond), v.Millisecond) && Put(ref w, nameof(v.Microsecond), v.Microsecond)
        && Put(ref w, nameof(v.Nanosecond), v.Nanosecond) && Put(ref w, nameof(v.Ticks), v.Ticks)
        && End(ref w);

    private static bool Write(ref TWriter w, DateTimeOffset v) =>
        Begin(ref w)
        && Put(ref w, nameof(v.DateTime), v.DateTime) && Put(ref w, nameof(v.UtcDateTime), v.UtcDateTime)
        && Put(ref w, nameof(v.LocalDateTime), v.LocalDateTime) && Put(ref w, nameof(v.Date), v.Date) && Put(ref w, nameof(v.Day), v.Day)
        && Put(ref w, nameof(v.DayOfWeek), (int)v.DayOfWeek) && Put(ref w, nameof(v.DayOfYear), v.DayOfYear) && Put(ref w, nameof(v.Hour), v.Hour)
        && Put(ref w, nameof(v.Millisecond), v.Millisecond) && Put(ref w, nameof(v.Microsecond), v.Microsecond)
        && Put(ref w, nameof(v.Nanosecond), v.Nanosecond) && Put(ref w, nameof(v.Minute), v.Minute) && Put(ref w, nameof(v.Month), v.Month)
        && Put(ref w, nameof(v.TotalOffsetMinutes), v.TotalOffsetMinutes) && Put(ref w, nameof(v.Second), v.Second)
        && Put(ref w, nameof(v.Ticks), v.Ticks) && Put(ref w, nameof(v.UtcTicks), v.UtcTicks) && Put(ref w, nameof(v.Year), v.Year)
        && w.WriteName(nameof(v.Offset)) && Write(ref w, v.Offset)
        && w.WriteName(nameof(v.TimeOfDay)) && Write(ref w, v.TimeOfDay)
        && End(ref w);

    private static bool Begin(ref TWriter writer) => writer.BeginObject((Shape?)null, default) != Form.Failed;

    private static bool Put<T>(ref TWriter writer, string name, T value) => writer.WriteName(name) && writer.TryWrite(value);

    private static bool End(ref TWriter writer)
    {
        writer.EndObject(Form.Named);
        return true;
    }
}
