using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// The C# names of a type's renamed members. Version 4 uses those, and they stay when a message is converted without its
/// types, so passing them over as unknown would lose the values.
/// </summary>
internal sealed class CodeNames
{
    private readonly List<(string Name, int Slot)> _names = [];
    private readonly List<string> _ambiguous = [];

    /// <summary>Null if no member is renamed.</summary>
    public static CodeNames? Of<TReader>(ReadLayout<TReader> layout, Predicate<string> isTaken)
        where TReader : struct, IWireReader, allows ref struct
    {
        CodeNames? found = null;
        for (int i = 0; i < layout.Slots.Length; i++)
        {
            if (layout.Slots[i] is not { Member.Model: { IsPublic: true } model, Text: var text } || isTaken(model.Name))
            {
                continue;
            }

            // If its new name is another member's C# name, the value under that name would be taken for this member's.
            bool isAmbiguous = TypeModel.Of(layout.Contract.Type).Members.Any(
                other => other.IsPublic && other.Name != model.Name && other.Name.Equals(text, StringComparison.OrdinalIgnoreCase));
            (found ??= new())._names.Add((model.Name, isAmbiguous ? MemberNames<TReader>.Unknown : i));
            if (isAmbiguous)
            {
                found._ambiguous.Add(model.Name);
            }
        }

        return found;
    }

    public static Problem Ambiguity(Type owner, string name) => Problem.Mismatch(
        $"The message has the C# name {Faults.Quote(name)}, as data does that was converted from version 4, and {Faults.Name(owner)} gives that member the name of another. "
        + "Convert the data by reading and writing it with your types, or read it with RuleSet.Binaron4.");

    /// <summary>An ambiguous name is found, and has no slot.</summary>
    public bool TryFind(ReadOnlySpan<char> name, out int slot)
    {
        foreach ((string known, int index) in _names)
        {
            if (name.SequenceEqual(known))
            {
                slot = index;
                return true;
            }
        }

        slot = 0;
        return false;
    }

    public bool IsAmbiguous(string name) => _ambiguous.Contains(name);
}
