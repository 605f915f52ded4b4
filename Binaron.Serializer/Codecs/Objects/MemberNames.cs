using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// Matches the names in messages to slots. Senders choose the names, so what it remembers of them is bounded, and
/// since that is only ever a shortcut, threads may overwrite each other's.
/// </summary>
internal sealed class MemberNames<TReader>
    where TReader : struct, IWireReader, allows ref struct
{
    public const int Unknown = -1;

    private const int KeptPlans = 8;
    private const int LongestKeptDefinition = 4096;
    private const int LongestHint = 64;

    private readonly ReadLayout<TReader> _layout;
    private readonly Dictionary<string, int>.AlternateLookup<ReadOnlySpan<char>> _exact;
    private readonly Dictionary<string, int>.AlternateLookup<ReadOnlySpan<char>> _anyCase;
    private readonly CodeNames? _codeNames;
    private readonly Plan?[] _plans = new Plan[KeptPlans];
    private readonly Hint?[] _hints;

    /// <summary>A longer name is not looked up in another case, for which the framework would copy it into a shared pool.</summary>
    private readonly int _longest;
    private int _nextPlan;
    private int _hintsLeft;

    public MemberNames(ReadLayout<TReader> layout)
    {
        _layout = layout;
        _hints = new Hint[layout.Slots.Length + 1];
        _hintsLeft = 16 * _hints.Length;
        Dictionary<string, int> exact = new(StringComparer.Ordinal), anyCase = new(StringComparer.OrdinalIgnoreCase);
        for (int i = 0; i < layout.Slots.Length; i++)
        {
            exact.TryAdd(layout.Slots[i].Text, i);
            anyCase.TryAdd(layout.Slots[i].Text, i);
        }

        for (int i = 0; i < layout.Slots.Length; i++)
        {
            foreach (string name in (layout.Slots[i].Member?.FormerNames ?? []).Concat(layout.Slots[i].Parameter?.FormerNames ?? []))
            {
                exact.TryAdd(name, i);
                anyCase.TryAdd(name, i);
            }
        }

        if (TReader.IsPositional)
        {
            _codeNames = layout.Rules.Key.RuleSet == RuleSet.Binaron ? CodeNames.Of(layout, exact.ContainsKey) : null;
            UnshapedCost = CostOf(0, new bool[layout.Slots.Length]);
        }

        foreach (string name in exact.Keys)
        {
            _longest = Math.Max(_longest, name.Length);
        }

        _exact = exact.GetAlternateLookup<ReadOnlySpan<char>>();
        _anyCase = anyCase.GetAlternateLookup<ReadOnlySpan<char>>();
    }

    /// <summary>As <see cref="Plan.Cost"/>, for an object of which it is not known beforehand which members it has.</summary>
    public long UnshapedCost { get; }

    /// <summary>The slot of this exact name, else of a former name, else of a renamed member's C# name, else of the first two in another case.</summary>
    public int Find(ReadOnlySpan<char> name, out bool isExact, bool isInShape = false)
    {
        bool isFound = _exact.TryGetValue(name, out int found)
            || (TReader.IsPositional && CodeNamesFor(isInShape) is { } codeNames && codeNames.TryFind(name, out found))
            || (_layout.Contract.IgnoresCase && name.Length <= _longest && _anyCase.TryGetValue(name, out found));
        int slot = isFound ? found : Unknown;
        isExact = slot != Unknown && name.SequenceEqual(_layout.Slots[slot].Text);
        return slot;
    }

    /// <summary>Whether a name that has no slot must be refused, because the object's other names may mean other members than they seem to.</summary>
    public bool IsAmbiguous(string name, bool isInShape) => CodeNamesFor(isInShape)?.IsAmbiguous(name) == true;

    /// <summary>The name that last came where the slot <paramref name="expected"/> was expected.</summary>
    public Hint? HintAt(int expected) => _hints[expected];

    public void Remember(int expected, ReadOnlySpan<char> name, int slot, bool isExact)
    {
        if (_hintsLeft > 0 && name.Length <= LongestHint && !name.StartsWith('$'))
        {
            _hintsLeft--;
            _hints[expected] = new Hint(name.ToString(), slot, isExact);
        }
    }

    /// <summary>A plan is made at most once for each message, however many objects cite its shape.</summary>
    public Plan PlanFor(ReadContext context, Shape shape)
    {
        foreach (Plan? known in _plans)
        {
            if (known?.Shape == shape)
            {
                return known;
            }
        }

        if (context.Recall(this, shape) is Plan earlier)
        {
            return earlier;
        }

        Plan plan = CreatePlan(shape);
        context.Remember(this, shape, plan);
        return plan.IsKept ? _plans[(uint)_nextPlan++ % KeptPlans] = plan : plan;
    }

    /// <summary>Extension data is written with no shape, and any of its keys may equal a C# name.</summary>
    private CodeNames? CodeNamesFor(bool isInShape) => isInShape || _layout.Contract.ExtensionData is null ? _codeNames : null;

    private long CostOf(int names, bool[] isPresent)
    {
        if (_layout.FollowsJsonContract)
        {
            Type own = _layout.Contract.Type;
            bool holdsItsOwnKind = _layout.Contract.Members.Any(member => member.Model.Type != typeof(object) && member.Model.Type.IsAssignableFrom(own));
            return ExpansionBudget.CostOfObjectOnEndpoint(names, holdsItsOwnKind);
        }

        long absent = 0;
        for (int i = 0; i < isPresent.Length; i++)
        {
            if (!isPresent[i] && _layout.Slots[i] is { Decoder: not null, Member.Model.Type: var type })
            {
                absent += RuntimeHelpers.SizeOf(type.TypeHandle);
            }
        }

        return ExpansionBudget.CostOfObject(names, absent);
    }

    private Plan CreatePlan(Shape shape)
    {
        string[] names = shape.Names;
        int[] slots = new int[names.Length];
        bool[] isExact = new bool[names.Length];
        bool[] isTaken = new bool[_layout.Slots.Length];
        for (int i = 0; i < names.Length; i++)
        {
            slots[i] = Find(names[i], out isExact[i], isInShape: true);
            if (isExact[i])
            {
                isTaken[slots[i]] = true;
            }
        }

        for (int i = 0; i < names.Length && !_layout.FollowsJsonContract; i++)
        {
            if (slots[i] != Unknown && !isExact[i])
            {
                (isTaken[slots[i]], slots[i]) = (true, isTaken[slots[i]] ? Unknown : slots[i]);
            }
        }

        long cost = CostOf(names.Length, isTaken);
        return new Plan(shape, slots)
        {
            IsKept = shape.Definition?.Length <= LongestKeptDefinition || shape.Id >= 0,
            Cost = cost,
            AllowsLane = cost == 0 && (_codeNames is null || !Array.Exists(names, _codeNames.IsAmbiguous)),
        };
    }

    internal sealed class Hint(string text, int slot, bool isExact)
    {
        public readonly EncodedName Name = TReader.EncodeName(text);

        public string Text { get; } = text;

        public int Slot { get; } = slot;

        public bool IsExact { get; } = isExact;
    }
}
