using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Formats.Binaron4;

/// <summary>Recovers a value that 4.1 wrote as an object of its properties, from the few that determine it.</summary>
/// <param name="names">The integer properties that are needed.</param>
/// <param name="create">Makes the value from them. It throws if they are out of range.</param>
internal sealed class PropertyDecoder<TReader, T>(string[] names, Func<long[], object> create) : Decoder<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    private const int BetweenMembers = -1;

    /// <summary>Null unless 4.1 wrote <typeparamref name="T"/> in this way.</summary>
    public static PropertyDecoder<TReader, T>? Instance { get; } =
        typeof(T) == typeof(TimeSpan) ? new(["Ticks"], static parts => new TimeSpan(parts[0]))
        : typeof(T) == typeof(TimeOnly) ? new(["Ticks"], static parts => new TimeOnly(parts[0]))
        : typeof(T) == typeof(DateOnly) ? new(["DayNumber"], static parts => DateOnly.FromDayNumber(checked((int)parts[0])))
        : typeof(T) == typeof(DateTimeOffset) ? new(["Ticks", "UtcTicks"], static parts => new DateTimeOffset(parts[0], new TimeSpan(checked(parts[0] - parts[1]))))
        : typeof(T) == typeof(Version) ? new(["Major", "Minor", "Build", "Revision"], CreateVersion)
        : null;

    /// <summary>Reads the object that comes next.</summary>
    public override bool Read(ref TReader reader, ref T value)
    {
        var parts = new Parts(names.Length, reader.Offset);
        return reader.Begin(out parts.Container) ? ReadRest(ref reader, parts, ref value) : Retry(ref reader, value);
    }

    /// <summary>The value of an object that was read in another way; null if its integers do not make one.</summary>
    public object? Recover(Func<string, long?> integerNamed) => Create([.. names.Select(integerNamed)]);

    private static Version CreateVersion(long[] parts) => Array.ConvertAll(parts, static part => checked((int)part)) switch
    {
        [int major, int minor, -1, -1] => new(major, minor),
        [int major, int minor, int build, -1] => new(major, minor, build),
        var all => new(all[0], all[1], all[2], all[3]),
    };

    private bool ReadRest(ref TReader reader, Parts parts, ref T value)
    {
        while (true)
        {
            if (parts.Current == BetweenMembers)
            {
                Step step = reader.NextName(ref parts.Container, out Scalar name);
                if (step != Step.Item)
                {
                    return step == Step.End ? Finish(reader.Context, parts, ref value) : Defer(reader.Context, parts);
                }

                parts.Current = IndexOf(name.Chars);
            }

            if (!ReadMember(ref reader, parts))
            {
                return Defer(reader.Context, parts);
            }
        }
    }

    private bool ReadMember(ref TReader reader, Parts parts)
    {
        TokenKind kind = reader.Peek();
        if (kind == TokenKind.Stop)
        {
            return false;
        }

        if (kind != TokenKind.Scalar || parts.Current == names.Length)
        {
            parts.Current = BetweenMembers;
            return Skipper<TReader>.Skip(ref reader);
        }

        if (!reader.ReadScalar(out Scalar scalar))
        {
            return false;
        }

        parts.Values[parts.Current] = ScalarFit.TryConvert(scalar, reader.Context.Options, out long integer) ? integer : null;
        parts.Current = BetweenMembers;
        return true;
    }

    /// <summary>The number of names, for any other name.</summary>
    private int IndexOf(ReadOnlySpan<char> name)
    {
        int index = 0;
        while (index < names.Length && !name.SequenceEqual(names[index]))
        {
            index++;
        }

        return index;
    }

    private bool Finish(ReadContext context, Parts parts, ref T value)
    {
        if (Create(parts.Values) is T created)
        {
            value = created;
            return true;
        }

        int missing = Array.IndexOf(parts.Values, null);
        string found = missing < 0 ? "an object whose values are out of its range" : $"an object without the integer {names[missing]}";
        return context.Mismatch(Faults.Mismatch(Faults.Name(typeof(T)), found), parts.Offset);
    }

    private object? Create(long?[] values)
    {
        try
        {
            return Array.IndexOf(values, null) < 0 ? create(Array.ConvertAll(values, static value => value!.Value)) : null;
        }
        catch (Exception cause) when (cause is ArgumentException or OverflowException)
        {
            return null;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool Defer(ReadContext context, Parts parts) => context.Defer(default, (ref TReader reader, ref T value) => ReadRest(ref reader, parts, ref value));

    private sealed class Parts(int count, long offset)
    {
        public Container Container;

        public long Offset { get; } = offset;

        public long?[] Values { get; } = new long?[count];

        /// <summary>The index of the member whose value comes next.</summary>
        public int Current { get; set; } = BetweenMembers;
    }
}
