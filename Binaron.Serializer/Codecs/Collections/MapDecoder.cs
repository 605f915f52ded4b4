using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Collections;

/// <summary>Reads a map, an object or a sequence of pairs into one type of map.</summary>
internal sealed class MapDecoder<TReader, TMap, TKey, TValue>(Rules rules, CollectionKind<TMap, KeyValuePair<TKey, TValue>> kind, FillMode? fillMode = null)
    : CollectionDecoder<TReader, TMap, KeyValuePair<TKey, TValue>>(rules, kind, fillMode)
    where TReader : struct, IWireReader, allows ref struct
    where TKey : notnull
{
    private Parts? _parts;

    private Decoder<TReader, TMap> Pairs => field ??= new SequenceDecoder<TReader, TMap, KeyValuePair<TKey, TValue>>(Rules, Kind, Mode) { IsKept = IsKept };

    [MethodImpl(MethodImplOptions.NoInlining)]
    public override bool Read(ref TReader reader, ref TMap value)
    {
        TokenKind token = reader.Peek();
        if (token is not (TokenKind.Map or TokenKind.Object) || Fault is not null)
        {
            return token == TokenKind.Sequence && !Rules.FollowsJsonContract ? Pairs.Read(ref reader, ref value) : ReadUnusual(ref reader, token, ref value);
        }

        Progress progress = default;
        object? identifier = null;
        bool showsIdentifier = TReader.IsPositional && token == TokenKind.Object && Rules.FollowsJsonContract && typeof(TKey) == typeof(string);
        if ((showsIdentifier && !TypeMember.TryReadIdentifier(ref reader, out identifier)) || !reader.Begin(out progress.Container))
        {
            return Retry(ref reader, value);
        }

        if (TReader.IsPositional && progress.Container.Shape is { Names.Length: 1 } && Rules.FollowsJsonContract
            && !reader.Context.Budget.Spend(ExpansionBudget.LoneKey, reader.Offset))
        {
            return false;
        }

        progress.Value = value;
        return Prepare(reader.Context, ref progress) && (identifier is null || AppendIdentifier(ref reader, ref progress, identifier)) && ReadEntries(ref reader, ref progress, ref value);
    }

    protected override CollectionDecoder<TReader, TMap, KeyValuePair<TKey, TValue>> Copy(FillMode? mode) => new MapDecoder<TReader, TMap, TKey, TValue>(Rules, Kind, mode);

    private bool ReadEntries(ref TReader reader, scoped ref Progress progress, ref TMap value)
    {
        Parts parts = _parts ?? Resolve();
        ReadContext context = reader.Context;
        Step step;
        while (true)
        {
            TKey key = default!;
            if (TReader.IsText && !typeof(TKey).IsValueType && parts.TakesNames && reader.TryReadKey(ref progress.Container) is { } text)
            {
                key = Storage.As<string, TKey>(text);
            }
            else if (TReader.IsText || progress.Container.Kind == TokenKind.Object)
            {
                if ((step = reader.NextName(ref progress.Container, out Scalar name)) != Step.Item)
                {
                    break;
                }

                if (!typeof(TKey).IsValueType && parts.Key.Kind == ScalarKind.String && name.Kind == ScalarKind.String)
                {
                    key = Storage.As<string, TKey>(parts.SharesNames && progress.Container.Shape is null ? NameCache.Get(name.Chars) : name.Text);
                }
                else if (parts.Names is null || !parts.Names.TryReadKey(context, name, out key) || key is null)
                {
                    return SkipEntry(ref reader, progress, name);
                }
            }
            else if ((step = reader.Next(ref progress.Container)) != Step.Item)
            {
                break;
            }
            else if (!parts.Key.Read(ref reader, ref key))
            {
                return DeferKey(context, progress);
            }
            else if (key is null)
            {
                return SkipEntry(ref reader, progress, default);
            }

            if (!ReadValue(ref reader, parts, ref progress, key))
            {
                return DeferValue(context, progress, key);
            }
        }

        return step == Step.End ? Finish(context, ref progress, ref value) : DeferEntries(context, progress);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool ReadValue(ref TReader reader, Parts parts, scoped ref Progress progress, TKey key)
    {
        TValue item = default!;
        return parts.Value.Read(ref reader, ref item) && Append(ref reader, ref progress, key, item);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Append(ref TReader reader, scoped ref Progress progress, TKey key, TValue item)
    {
        if ((progress.Items is null || progress.Count == progress.Items.Length) && !Grow(ref reader, ref progress))
        {
            return false;
        }

        progress.Items![progress.Count++] = new(key, item);
        return true;
    }

    /// <summary>In JSON an identifier is a member like any other, so under that contract it becomes an entry.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool AppendIdentifier(ref TReader reader, scoped ref Progress progress, object identifier)
    {
        const int Cost = 1024;
        try
        {
            BinaronSerializer options = reader.Context.Options with { Checksum = false };
            TValue item = options.Deserialize<TValue>(BinaronSerializer.Default.SerializeToBytes(identifier))!;
            return reader.Context.Budget.Spend(Cost, reader.Offset) && Append(ref reader, ref progress, (TKey)(object)TypeMember.Name, item);
        }
        catch (BinaronException fault) when (fault.Reason is { } reason)
        {
            return reader.Context.Fail(Problem.Mismatch($"The entry '{TypeMember.Name}' does not fit. {reason}"));
        }
    }

    /// <summary>Reports a key that does not fit, with its value still to come.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool SkipEntry(ref TReader reader, scoped in Progress progress, scoped in Scalar key)
    {
        if (reader.Context.Fault is null)
        {
            Skipper<TReader>.Mismatch(ref reader, Faults.Mismatch($"a key of type {Faults.Name(typeof(TKey))}", ScalarText.Describe(key)));
        }

        return DeferEntries(reader.Context, progress);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferEntries(ReadContext context, in Progress stopped)
    {
        Progress progress = stopped;
        return context.Defer(default, (ref TReader reader, ref TMap value) => ReadEntries(ref reader, ref progress, ref value));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferKey(ReadContext context, in Progress stopped)
    {
        Progress progress = stopped;
        return context.Defer(PathStep.Element(progress.Container.Index - 1), (ref TReader reader, ref TMap value) =>
        {
            if (!context.TryTake(out TKey? key))
            {
                return Skipper<TReader>.Skip(ref reader) ? ReadEntries(ref reader, ref progress, ref value) : DeferEntries(context, progress);
            }

            return key is null ? SkipEntry(ref reader, progress, default)
                : ReadValue(ref reader, _parts!, ref progress, key) ? ReadEntries(ref reader, ref progress, ref value)
                : DeferValue(context, progress, key);
        });
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferValue(ReadContext context, in Progress stopped, TKey key)
    {
        Progress progress = stopped;
        return context.Defer(Keys.StepOf(key, progress.Container.Index - 1), (ref TReader reader, ref TMap value) =>
            (!context.TryTake(out TValue? item) || Append(ref reader, ref progress, key, item!)) && ReadEntries(ref reader, ref progress, ref value));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private Parts Resolve() => _parts = new Parts(Rules);

    private sealed class Parts(Rules rules)
    {
        public ElementDecoder<TReader, TKey> Key { get; } = new(rules.ForKeys.Decoder<TReader, TKey>());

        public ElementDecoder<TReader, TValue> Value { get; } = new(rules.Decoder<TReader, TValue>());

        public IKeyDecoder<TKey>? Names { get; } = Keys.Decoder<TReader, TKey>(rules.ForKeys);

        /// <summary>Whether the keys are likely to be member names, which recur.</summary>
        public bool SharesNames { get; } = typeof(TValue) == typeof(object);

        /// <summary>Whether each name is a key as it is, and a new one.</summary>
        public bool TakesNames => Key.Kind == ScalarKind.String && !SharesNames;
    }
}
