using System.Collections;
using System.Globalization;
using Binaron.Serializer.Codecs.Dynamic;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>A decoder for which an object's identifier decides what is read.</summary>
internal interface IChooser<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Reads the object that has been peeked.</summary>
    bool Read(ref TReader reader, ref object? value, in Initial initial);

    /// <summary>Reads the members after the first, which was the identifier. If that names nothing, it only sets <paramref name="mismatch"/>.</summary>
    bool ReadRest(ref TReader reader, in Container container, scoped in Scalar identifier, in Initial initial, ref object? value, ref string? mismatch);
}

/// <summary>
/// Reads a version 5 object whose identifier is one of its members, as when a JSON document was passed on in binary. As the
/// first member it costs nothing, and a later one is looked ahead for. Where that fails, the object is read untyped, spelled again with its
/// identifier in front, and read from that.
/// </summary>
internal struct MemberIdentifiers<TReader>(IChooser<TReader> chooser, string name, Initial initial)
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>Each such object inside another is read once more, so their nesting is limited.</summary>
    private const int MostRereads = 16;

    /// <summary>What reading an object once more counts against the budget, for the attempt and for each of its bytes. On an endpoint it is twice that.</summary>
    private const int RereadCost = 2048, RereadCostPerByte = 16;

    /// <summary>Looking ahead passes the bytes of nested objects once for each level.</summary>
    private const int LookaheadCostPerByte = 4;

    private Container _container;
    private bool _hasName;

    /// <summary>Whether the object or map that has been peeked may have such a member. Reading it twice would lose its references.</summary>
    public static bool MayCome(ref TReader reader, string name, Type declared) =>
        TReader.IsPositional && (reader.PeekShape() is { Names: var names }
            ? Array.IndexOf(names, name) >= 0 || Array.IndexOf(names, Identifier.DefaultName) >= 0
            : declared.IsAbstract || !reader.Context.Options.PreserveReferences);

    public bool Read(ref TReader reader, ref object? value)
    {
        string[] names = reader.PeekShape()?.Names ?? [];
        if (names is [var first, ..] && IsIdentifier(first))
        {
            return reader.Begin(out _container) && ReadFirst(ref reader, ref value);
        }

        long offset = reader.Offset;
        if (Array.IndexOf(names, name) is > 0 and int index)
        {
            int passed = reader.PeekMember(index, out Scalar identifier);
            if (!reader.Context.Budget.Spend(LookaheadCostPerByte * (passed + names.Length), offset + passed))
            {
                return false;
            }

            if (identifier.Kind != ScalarKind.None)
            {
                // A derived type may have a codec of its own, which has to begin the object itself.
                return chooser is TypeChooser<TReader> types
                    ? types.ReadIdentified(ref reader, in identifier, in initial, null, ref value)
                    : reader.Begin(out _container) && ReadRest(ref reader, in identifier, ref value);
            }
        }

        object? untyped = null;
        return BinaronSerializer.Default.Rules.Decoder<TReader>(typeof(KeptValue)).ReadBoxed(ref reader, ref untyped)
            ? Reread(reader.Context, untyped!, offset, reader.Offset, ref value)
            : DeferReread(reader.Context, this, offset);
    }

    public bool Read<T>(ref TReader reader, ref T value)
    {
        object? read = null;
        bool isDone = Read(ref reader, ref read);
        value = isDone ? (T)read! : default!;
        return isDone;
    }

    // What is deferred is in methods of its own, so that an object which does not have to wait allocates no closure.
    private static bool DeferReread(ReadContext context, MemberIdentifiers<TReader> state, long offset) => context.Defer(
        default, (ref TReader reader, ref object? value) => context.TryTake(out object? untyped) ? state.Reread(context, untyped!, offset, reader.Offset, ref value) : context.Drop());

    private static bool DeferFirst(ReadContext context, MemberIdentifiers<TReader> state) =>
        context.Defer(default, (ref TReader reader, ref object? value) => state.ReadFirst(ref reader, ref value));

    private static bool DeferMismatch(ReadContext context, string message, long offset) => context.Defer(default, (ref TReader _) => context.Mismatch(message, offset));

    private readonly bool IsIdentifier(string member) => member == name || member == Identifier.DefaultName;

    private bool ReadFirst(ref TReader reader, ref object? value)
    {
        ReadContext context = reader.Context;
        Step step = _hasName ? Step.Item : reader.ReadAbsent();
        (_hasName, _container.Index) = (step == Step.Item, 1);
        TokenKind kind = _hasName ? reader.Peek() : TokenKind.Null;
        Scalar identifier = default;
        if (step == Step.Stop || kind == TokenKind.Stop || (_hasName && kind is TokenKind.Scalar or TokenKind.Null && !reader.ReadScalar(out identifier)))
        {
            return DeferFirst(context, this);
        }

        if (kind is not (TokenKind.Scalar or TokenKind.Null))
        {
            return context.Fail(Problem.Mismatch(Faults.Mismatch("a type identifier", Faults.Describe(kind))));
        }

        return ReadRest(ref reader, in identifier, ref value);
    }

    private readonly bool ReadRest(ref TReader reader, scoped in Scalar identifier, ref object? value)
    {
        ReadContext context = reader.Context;
        string? message = null;
        bool isDone = chooser.ReadRest(ref reader, in _container, in identifier, in initial, ref value, ref message);
        if (message is null)
        {
            return isDone;
        }

        long offset = reader.Offset;
        return !context.Options.SkipMismatchedValues || Skipper<TReader>.SkipRest(ref reader, _container)
            ? context.Mismatch(message, offset)
            : DeferMismatch(context, message, offset);
    }

    private readonly bool Reread(ReadContext context, object untyped, long offset, long end, ref object? value)
    {
        BinaronSerializer options = context.Options;
        if (options.Rereads == MostRereads)
        {
            return context.Fail(Problem.Limit($"More than {MostRereads} nested objects have their identifier {Faults.Quote(name)} after other members. Write it first."), offset);
        }

        try
        {
            byte[] message = new BinaronSerializer { MaxDepth = options.MaxDepth, PreserveReferences = options.PreserveReferences }.SerializeToBytes<object>(Identified(untyped));
            long cost = RereadCost + ((long)RereadCostPerByte * message.Length);
            if (!context.Budget.Spend(options.FollowsJsonContract ? 2 * cost : cost, end))
            {
                return false;
            }

            // The allowance is the whole message's, so this part gets only what was paid for it.
            BinaronSerializer inner = options with { Rereads = options.Rereads + 1, Checksum = false, MaxMessageSize = null, ExpansionAllowance = cost };
            value = ReadPump<TReader>.Read(new Respelled(chooser, initial), message, inner);
            return true;
        }
        catch (BinaronException fault) when (fault.Reason is { } reason)
        {
            _ = fault.Kind == BinaronErrorKind.Mismatch
                ? context.Mismatch(reason, offset, fault.InnerException)
                : context.Fail(new Problem(fault.Kind, reason, fault.Limit), offset, fault.InnerException);
            return context.Fault is not null && context.Defer(PathStep.Spelled(fault.Path![1..]), static (ref TReader _) => false);
        }
    }

    private readonly WideObject Identified(object untyped)
    {
        List<KeyValuePair<string, object?>> members = untyped is IDictionary map
            ? [.. map.Keys.Cast<object>().Select(key => KeyValuePair.Create(Convert.ToString(key, CultureInfo.InvariantCulture)!, map[key]))]
            : [.. (IDictionary<string, object?>)untyped];
        MemberIdentifiers<TReader> self = this;
        int place = members.FindIndex(member => self.IsIdentifier(member.Key) && member.Value is { } given && Scalar.FromObject(given).Kind != ScalarKind.None);
        var identified = new WideObject { KeptIdentifier = place < 0 ? null : members[place].Value };
        for (int i = 0; i < members.Count; i++)
        {
            if (i != place)
            {
                ((IDictionary<string, object?>)identified)[members[i].Key] = members[i].Value;
            }
        }

        return identified;
    }

    private sealed class Respelled(IChooser<TReader> chooser, Initial initial) : Decoder<TReader, object?>
    {
        public override bool Read(ref TReader reader, ref object? value) => reader.Peek() != TokenKind.Stop && chooser.Read(ref reader, ref value, initial with { IsRespelled = true });
    }
}
