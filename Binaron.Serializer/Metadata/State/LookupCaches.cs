namespace Binaron.Serializer.Metadata.State;

/// <summary>The last answer to a question, and the question. Only methods that would otherwise work the answer out again look at them.</summary>
internal sealed class LookupCaches(TypeFlow type, Bits restored)
{
    /// <summary>The fields that the answers are computed from. Null if the field is no part of such a cache.</summary>
    public Bits? SourcesOf(int root)
    {
        Bits? sources = null;
        foreach ((Routine routine, Summary summary) in type.Entries)
        {
            Bits shown = Observers.ShownBy(type, routine, summary) | summary.Checks;
            List<Write> writes = summary.WritesTo(root).FindAll(static write => !Writers.IsCopied(write));
            if (!shown.Has(root) && writes.TrueForAll(Writers.IsReset))
            {
                continue;
            }

            Write? answer = writes is [{ Kind: WriteKind.Store } own] && !routine.IsConstructor
                ? summary.Writes.Find(write => IsAnswer(summary, write) && shown.Has(write.Root) && (write == own || (IsQuestion(own) && write.Guard.Has(root))))
                : null;
            if (answer is null)
            {
                return null;
            }

            sources = (sources ?? Bits.None) | (answer.Value.Uses & type.Fields);
        }

        return sources;
    }

    /// <summary>Whether it is computed from members and arguments, after all those arguments have been compared with the last ones. A running maximum compares the answers instead.</summary>
    private bool IsAnswer(Summary summary, Write write)
    {
        (Bits data, Bits guard) = (write.Value.Data, write.Guard);
        if (!IsKept(write) || !data.Overlaps(restored) || data.Has(write.Root) || data.Has(Roots.Ambient))
        {
            return false;
        }

        List<Write> questions = summary.Writes.FindAll(key => IsQuestion(key) && guard.Has(key.Root));
        Bits compared = questions.Aggregate(Bits.None, static (all, key) => all | key.Value.Data);
        Bits asked = summary.Writes.Aggregate(type.ArgumentsIn(data), static (all, output) => output.Kind == WriteKind.Store ? all - Bits.Of(output.Root) : all);
        return guard.Covers(asked) && (questions.Count > 0 ? compared.Covers(asked) : guard.Has(write.Root) && !guard.Overlaps(restored));
    }

    private bool IsQuestion(Write write) => IsKept(write) && type.ArgumentsIn(write.Value.Data).Covers(write.Value.Data);

    private bool IsKept(Write write) => write.Kind == WriteKind.Store && type.Fields.Has(write.Root) && !restored.Has(write.Root);
}
