using System.Globalization;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Binaron4;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>
/// Prepares a binary message for another format. It looks through a map's keys, and in version 4 it finds the
/// names of each object, and the objects that stand for a value.
/// </summary>
internal sealed class BinarySurvey(bool isVersion4) : Lookahead
{
    /// <summary>The properties that every runtime has; later ones added those of <see cref="IsRecent"/>.</summary>
    private static readonly (string[] Names, Func<Token[], object?> Recover)[] Values =
    [
        Describe<TimeSpan>("Ticks Days Hours Milliseconds Minutes Seconds TotalDays TotalHours TotalMilliseconds TotalMinutes TotalSeconds"),
        Describe<DateTimeOffset>("DateTime UtcDateTime LocalDateTime Date Day DayOfWeek DayOfYear Hour Millisecond Minute Month Second Ticks UtcTicks Year Offset TimeOfDay"),
        Describe<DateOnly>("Year Month Day DayOfWeek DayOfYear DayNumber"),
        Describe<TimeOnly>("Hour Minute Second Millisecond Ticks"),
        Describe<Version>("Major Minor Build Revision MajorRevision MinorRevision"),
    ];

    protected override bool Admit(Token token)
    {
        if (token.IsKey && (token.Mark != Mark.Scalar || token.Kind == ScalarKind.None))
        {
            token.Parent!.Header!.HasCompositeKeys = true;
        }

        return token.Mark == Mark.Map || (isVersion4 && token.Mark == Mark.Object);
    }

    protected override void Complete(Token container)
    {
        Header header = container.Header!;
        if (container.Mark == Mark.Map)
        {
            // A key that came as an object may have turned out to be a value.
            header.HasCompositeKeys = Items(container).Any(item => item.IsKey && (item.Mark != Mark.Scalar || item.Kind == ScalarKind.None));
            return;
        }

        Token[] members = [.. Items(container)];
        string[] names = header.Names = Array.ConvertAll(members, member => member.Name!);
        int established = names.Count(name => !IsRecent(name));
        foreach ((string[] known, Func<Token[], object?> recover) in Values)
        {
            if (header.Identifier is null && established == known.Length && known.All(names.Contains) && recover(members) is { } value)
            {
                Collapse(container, Scalar.FromObject(value is Version version ? version.ToString() : value));
            }
        }
    }

    private static bool IsRecent(string name) =>
        name is "Microsecond" or "Nanosecond" or "Microseconds" or "Nanoseconds" or "TotalMicroseconds" or "TotalNanoseconds" or "TotalOffsetMinutes";

    private static (string[], Func<Token[], object?>) Describe<T>(string names) => (names.Split(' '), members =>
        PropertyDecoder<Binaron4WireReader, T>.Instance!.Recover(name => Integer(Array.Find(members, member => member.Name == name))) is { } value && Agrees(value, members)
            ? value
            : null);

    /// <summary>A few members determine the value. A model that only shares its names, such as a row of a calendar, would lose the others.</summary>
    private static bool Agrees(object value, Token[] members) => members.All(member =>
        value.GetType().GetProperty(member.Name!)?.GetValue(value) switch
        {
            (int or long or DayOfWeek) and var own => Integer(member) == Convert.ToInt64(own, CultureInfo.InvariantCulture),
            _ => member.Mark == Mark.Scalar,
        });

    private static long? Integer(Token? member) => member switch
    {
        { Mark: Mark.Scalar, Kind: ScalarKind.Int32 } => member.Value.As<int>(),
        { Mark: Mark.Scalar, Kind: ScalarKind.Int64 } => member.Value.As<long>(),
        _ => null,
    };
}
