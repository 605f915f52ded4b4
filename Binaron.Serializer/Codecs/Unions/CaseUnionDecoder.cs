using System.Collections;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Codecs.Objects;
using Binaron.Serializer.Codecs.Scalars;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Unions;

/// <summary>
/// Reads a union by its case's name. A value with no name, as System.Text.Json writes it, is read if only one case can hold it.
/// Whatever a message says, the union is made by one of its own constructors.
/// </summary>
internal sealed class CaseUnionDecoder<TReader, T>(Rules rules, CaseUnionBinding union) : CaseChooser<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>The one member of the object that release 5.0 wrote for a union.</summary>
    private const string StoredName = "Value";

    private readonly CaseModel[] _cases = union.Model.Cases;

    public override bool AllowsShortcut => false;

    private bool[] IsInline => field ??= Array.ConvertAll(_cases, item => union.IsInline(rules, item.Type));

    private string Expected => $"a case of {Faults.Name(typeof(T))} ({string.Join(", ", _cases.Select(static item => item.Name))})";

    private Decoder<TReader> Unnamed => field ??= new UnnamedDecoder(this);

    public override bool ReadRest(ref TReader reader, in Container container, scoped in Scalar identifier, in Initial initial, ref object? value, ref string? mismatch)
    {
        int index = Find(in identifier);
        if (index >= 0 && !IsInline[index])
        {
            T read = default!;
            bool isDone = ReadMembers(ref reader, new Wrapper { Container = container, Case = _cases[index], Offset = reader.Offset }, ref read);
            value = read;
            return isDone;
        }

        CaseModel? item = index < 0 ? FindProvided(reader.Context, in identifier) : _cases[index];
        if (item is null || rules.Decoder<TReader>(item.Type) is not IObjectDecoder<TReader> members)
        {
            mismatch = Unknown(in identifier);
            return false;
        }

        // A case's own name means nothing to the decoder of its type.
        if (!members.Chooser.ReadRest(ref reader, in container, index < 0 ? identifier : default, default, ref value, ref mismatch))
        {
            return mismatch is null && CreateLater(reader.Context, item);
        }

        value = Create(item, value);
        return true;
    }

    private static T Create(CaseModel item, object? value) => value is null ? default! : (T)item.Create(value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool CreateLater(ReadContext context, CaseModel item) => context.Defer(default, (ref TReader _, ref T value) =>
    {
        if (!context.TryTake(out object? read))
        {
            return context.Drop();
        }

        value = Create(item, read);
        return true;
    });

    private static bool IsMap(Type type) =>
        type.IsAssignableTo(typeof(IDictionary)) || type.Name is "IDictionary`2" or "IReadOnlyDictionary`2" or "IImmutableDictionary`2";

    private static bool IsSequence(Type type) => type != typeof(string) && type.IsAssignableTo(typeof(IEnumerable)) && !IsMap(type);

    protected override bool Read(ref TReader reader, ref T value, bool isRespelled)
    {
        TokenKind kind = reader.Peek();
        Scalar name = default;
        if (kind == TokenKind.Stop || (kind == TokenKind.Object && !reader.ReadIdentifier(Identifier.DefaultName, out name)))
        {
            return Retry(ref reader, value);
        }

        if (name.Kind == ScalarKind.None)
        {
            if (kind == TokenKind.Object && !isRespelled && MemberIdentifiers<TReader>.MayCome(ref reader, Identifier.DefaultName, typeof(T)))
            {
                return new MemberIdentifiers<TReader>(this, Identifier.DefaultName, default).Read(ref reader, ref value);
            }

            return kind == TokenKind.Object && rules.Key.RuleSet is RuleSet.Binaron or RuleSet.Binaron4
                ? Unwrap(ref reader, null, ref value)
                : ReadUnnamed(ref reader, ref value);
        }

        int index = Find(in name);
        if (index < 0)
        {
            return FindProvided(reader.Context, in name) is { } provided
                ? ReadCase(ref reader, provided, isExact: false, ref value)
                : Skipper<TReader>.Mismatch(ref reader, Unknown(in name));
        }

        return IsInline[index] ? ReadCase(ref reader, _cases[index], isExact: true, ref value) : Unwrap(ref reader, _cases[index], ref value);
    }

    private string Unknown(scoped in Scalar name) =>
        Faults.Mismatch(Expected, name.Kind == ScalarKind.None ? "an object with no identifier" : $"the identifier {Faults.Quote(ScalarText.ToText(in name))}");

    /// <summary>A longer name still means its case after the cases that made it necessary are gone.</summary>
    private int Find(scoped in Scalar name)
    {
        for (int i = 0; name.Kind == ScalarKind.String && i < _cases.Length; i++)
        {
            string[] names = _cases[i].Names;
            for (int at = Array.IndexOf(names, _cases[i].Name); at < names.Length; at++)
            {
                if (name.Chars.SequenceEqual(names[at]))
                {
                    return i;
                }
            }
        }

        return -1;
    }

    /// <summary>A provider's identifier takes the place of the case's name.</summary>
    private CaseModel? FindProvided(ReadContext context, scoped in Scalar name)
    {
        foreach (ICustomObjectFactory factory in context.Options.Factories)
        {
            if (Identifiers.Convert(in name, factory.IdentifierType, context.Options) is { } identifier && factory.GetObjectType(identifier) is { } type
                && union.CaseOf(type) is >= 0 and var index)
            {
                return _cases[index];
            }
        }

        return null;
    }

    private bool ReadCase(ref TReader reader, CaseModel item, bool isExact, ref T value)
    {
        Decoder<TReader> decoder = rules.Decoder<TReader>(item.Type);
        object? read = null;
        if (!(isExact && decoder is IObjectDecoder<TReader> members ? members.ReadExact(ref reader, ref read, Identifier.DefaultName) : decoder.ReadBoxed(ref reader, ref read)))
        {
            return CreateLater(reader.Context, item);
        }

        value = Create(item, read);
        return true;
    }

    private bool ReadUnnamed(ref TReader reader, ref T value)
    {
        TokenKind kind = reader.Peek();
        long offset = reader.Offset;
        switch (kind)
        {
            case TokenKind.Null when reader.SkipScalar():
                value = default!;
                return true;
            case TokenKind.Scalar when reader.ReadScalar(out Scalar scalar):
                return Fit(reader.Context, in scalar, offset, ref value);
            case TokenKind.Reference when reader.ReadReference(out int id):
                object? shared = reader.Context.FindShared(id);
                int index = shared is null ? -1 : union.CaseOf(shared.GetType());
                value = index < 0 ? default! : Create(_cases[index], shared);
                return index >= 0 || reader.Context.Mismatch(Faults.Mismatch(Expected, "a reference to something else, or to an object that is not there yet"), offset);
            case TokenKind.Object or TokenKind.Map or TokenKind.Sequence:
                return OnlyCaseFor(kind) is { } only
                    ? ReadCase(ref reader, only, isExact: false, ref value)
                    : Skipper<TReader>.Mismatch(ref reader, Faults.Mismatch(Expected, $"{Faults.Describe(kind)} that does not say which it is"));
            default:
                return DeferUnnamed(reader.Context);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferUnnamed(ReadContext context) => context.Defer<TReader, T>(default, ReadUnnamed);

    private CaseModel? OnlyCaseFor(TokenKind kind) =>
        Array.FindAll(_cases, item => kind == TokenKind.Sequence
            ? IsSequence(item.Type)
            : IsMap(item.Type) || IsInline[Array.IndexOf(_cases, item)] || (item.Type.IsAbstract && !IsSequence(item.Type))) is [var only] ? only : null;

    /// <summary>A case of the scalar's own kind wins. Any other has to be the only one that it fits, and text fits no number.</summary>
    private bool Fit(ReadContext context, scoped in Scalar scalar, long offset, ref T value)
    {
        (CaseModel? found, object? fitted, int fits) = (null, null, 0);
        foreach (CaseModel item in _cases)
        {
            ScalarKind kind = item.Type == typeof(string) ? ScalarKind.String : ScalarKinds.Of(item.Type);
            bool isOwn = kind == scalar.Kind && !item.Type.IsEnum;
            if (kind != ScalarKind.None && (isOwn || kind != ScalarKind.String) && ScalarFit.TryConvert(in scalar, item.Type, context.Options, out object? converted))
            {
                (found, fitted, fits) = (item, converted, isOwn ? 1 : fits + 1);
                if (isOwn)
                {
                    break;
                }
            }
        }

        value = fits == 1 ? Create(found!, fitted) : default!;
        return fits == 1 || context.Mismatch(Faults.Mismatch(Expected, ScalarText.Describe(scalar) + (fits > 1 ? ", which fits several" : "")), offset);
    }

    /// <summary>Reads the object around a value: that of a named case, or else the one that release 5.0 wrote.</summary>
    private bool Unwrap(ref TReader reader, CaseModel? item, ref T value)
    {
        var state = new Wrapper { Case = item, Offset = reader.Offset };
        return reader.Begin(out state.Container) ? ReadMembers(ref reader, state, ref value) : Retry(ref reader, value);
    }

    private bool ReadMembers(ref TReader reader, Wrapper state, ref T value)
    {
        string wanted = state.Case is null ? StoredName : CaseUnionBinding.ValueName;
        Step step;
        while ((step = reader.NextName(ref state.Container, out Scalar name)) == Step.Item)
        {
            bool isValue = name.Kind == ScalarKind.String && name.Chars.Equals(wanted, StringComparison.OrdinalIgnoreCase);
            state.HasOthers |= !isValue;
            if (isValue)
            {
                state.Value = null;
            }

            if (!(isValue ? (state.Case is null ? Unnamed : rules.Decoder<TReader>(state.Case.Type)).ReadBoxed(ref reader, ref state.Value) : Skipper<TReader>.Skip(ref reader)))
            {
                return DeferMembers(reader.Context, state, isValue);
            }

            state.HasValue |= isValue;
        }

        if (step != Step.End)
        {
            return DeferMembers(reader.Context, state, isValue: false);
        }

        if (state.Case is null)
        {
            value = state.Value is T read ? read : default!;
            return (state.HasValue && !state.HasOthers) || reader.Context.Mismatch(Unknown(default), state.Offset);
        }

        value = Create(state.Case, state.Value);
        return state.HasValue || reader.Context.Mismatch($"The case {state.Case.Name} of {Faults.Name(typeof(T))} has no \"{wanted}\".", state.Offset);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool DeferMembers(ReadContext context, Wrapper state, bool isValue) => context.Defer(default, (ref TReader reader, ref T value) =>
    {
        state.HasValue |= isValue && context.TryTake(out state.Value);
        return ReadMembers(ref reader, state, ref value);
    });

    private struct Wrapper
    {
        public Container Container;
        public CaseModel? Case;
        public object? Value;
        public long Offset;
        public bool HasValue;
        public bool HasOthers;
    }

    private sealed class UnnamedDecoder(CaseUnionDecoder<TReader, T> owner) : Decoder<TReader, T>
    {
        public override bool Read(ref TReader reader, ref T value) => owner.ReadUnnamed(ref reader, ref value);
    }
}
