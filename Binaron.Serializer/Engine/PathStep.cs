using System.Globalization;
using System.Text;

namespace Binaron.Serializer.Engine;

/// <summary>One step of an error path. The default adds nothing.</summary>
internal readonly struct PathStep(string? name, long position)
{
    private const int LongestName = 100;

    public bool IsEmpty => name is null && position == 0;

    public static PathStep Member(string? name) => new(name, 0);

    public static PathStep Element(long index) => new(null, index + 1);

    /// <summary>Steps that System.Text.Json has spelled, inside a value that was handed to it.</summary>
    public static PathStep Spelled(string steps) => new(steps, -1);

    public void AppendTo(StringBuilder path)
    {
        if (position < 0)
        {
            path.Append(Faults.Quote(name)[1..^1]);
        }
        else if (position > 0)
        {
            path.Append(CultureInfo.InvariantCulture, $"[{position - 1}]");
        }
        else if (name is { Length: > 0 and <= LongestName } && name.All(c => char.IsLetterOrDigit(c) || c is '_' or '$' or '-'))
        {
            path.Append('.').Append(name);
        }
        else if (name is not null)
        {
            path.Append('[').Append(Faults.Quote(name)).Append(']');
        }
    }
}
