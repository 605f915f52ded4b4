using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Cli.Tokens;

/// <summary>Finds in JSON what version 5 can store more tightly: shapes, counts, raw arrays and typed numbers.</summary>
/// <param name="findsIdentifiers">Whether a member named <c>$type</c> is put first, where a typed read finds it at no cost.</param>
internal sealed class JsonPacker(bool findsIdentifiers) : Lookahead
{
    protected override bool Admit(Token token)
    {
        if (token.Kind == ScalarKind.Number)
        {
            token.Value = ExactNumbers.Narrow(token.Value);
        }

        return token.Header is not null;
    }

    protected override void Complete(Token container)
    {
        if (container.Mark == Mark.Sequence)
        {
            CompleteSequence(container);
            return;
        }

        if (findsIdentifiers && Items(container).FirstOrDefault(IsIdentifier) is { } identifier)
        {
            MoveToFront(container, identifier);
        }

        container.Header!.Names = [.. Items(container).Select(member => member.Name!)];
    }

    private static bool IsIdentifier(Token member) =>
        member is { Name: TypeMember.Name, Mark: Mark.Scalar }
        && member.Kind is ScalarKind.Int32 or ScalarKind.Int64 or ScalarKind.String;

    /// <summary>An array is raw if one type holds all its elements exactly.</summary>
    private static void CompleteSequence(Token sequence)
    {
        ScalarKind common = ScalarKind.None;
        long count = 0;
        foreach (Token element in Items(sequence))
        {
            ScalarKind kind = element is { Mark: Mark.Scalar, Kind: ScalarKind.Boolean or ScalarKind.Int32 or ScalarKind.Int64 or ScalarKind.Double } ? element.Kind : ScalarKind.None;
            common = count++ == 0 ? kind : Join(common, kind);
        }

        (sequence.Header!.Count, sequence.Kind) = (count, common);
        foreach (Token element in common is ScalarKind.Int64 or ScalarKind.Double ? Items(sequence) : [])
        {
            if (element.Kind == ScalarKind.Int32)
            {
                int narrow = element.Value.As<int>();
                element.Value = common == ScalarKind.Int64 ? Scalar.From(common, (long)narrow) : Scalar.From(common, (double)narrow);
            }
        }
    }

    private static ScalarKind Join(ScalarKind a, ScalarKind b) => (a, b) switch
    {
        (ScalarKind.Int32, ScalarKind.Int64 or ScalarKind.Double) => b,
        (ScalarKind.Int64 or ScalarKind.Double, ScalarKind.Int32) => a,
        _ => a == b ? a : ScalarKind.None,
    };
}
