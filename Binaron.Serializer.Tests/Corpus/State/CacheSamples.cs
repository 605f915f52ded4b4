using System.Text;
using static Binaron.Serializer.Tests.Corpus.State.Sample;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>Caches and links that come back by themselves, and state that only looks like them.</summary>
public sealed class CacheSamples
{
    public Sample<Catalog> RecursiveTableOfResults => Used(model => model.Term(9));

    public Sample<Catalog> ArrayOfResults => Used(model => model.Power(5));

    public Sample<Catalog> GridOfResults => Used(model => model.Routes(2, 2));

    public Sample<Catalog> FieldThatIsParsedInto => Used(model => model.Address());

    public Sample<Catalog> TableOfItemsThatWereFound => Used(model => model.Starting('b'));

    public Sample<Catalog> LastKeyAndItsResult => Used(model => model.IndexOf("bc"));

    public Sample<Catalog> LastResultThatKnowsItsKey => Used(model => model.OfLength(2));

    public Sample<Catalog> WeaklyHeldResult => Used(model => model.Joined());

    public Sample<Catalog> HashThatIsBuiltInItsField => Used(model => model.GetHashCode());

    public Sample<Catalog> SumThatAFlagGuards => Used(model => model.Letters());

    public Sample<Catalog> CacheThatIsShownInAnArgument => Used(model => model.AppendTo(new StringBuilder()));

    public Sample<Catalog> CheckThatIsMadeOnce => Used(model => model.Validated());

    public Sample<History> RunningMaximum => NotWritten(new History { Scores = [1, 5] }, "_best", model => model.Best(1));

    public Sample<History> LastResultThatIsShownLater => NotWritten(new History { Scores = [1, 5] }, "_chosen", model => model.Choose(1));

    public Sample<History> TableOfNumbersThatWereHandedOut => NotWritten(new History(), "_tickets", model => model.Ticket("a"));

    public Sample<History> TableOfEarlierValues => NotWritten(new History(), "_quotes", model => model.Quote("a"));

    public Sample<History> TableOfSums => NotWritten(new History(), "_sums", model => model.Add("a", 2));

    public Sample<Dice> HelperOfATypeWithAFactory => Keeps(Dice.Of(1), model => model.Roll());

    public Sample<Folder> ParentThatAnotherTypesSetterSets => Keeps(new Folder { Name = "a", Pages = [new()] }, model => model.Pages[0].Path());

    public Sample<Note> ParentThatOnlyAMethodSets => NotWritten(new Note(), "Board", model => new Board().Pin(model));

    public Sample<Lockable> SetterThatAnEarlierMemberDisables => Keeps(new Lockable { Name = "a", IsLocked = true }, model => (model.Name, model.IsLocked));

    public Sample<Bound> FieldOfASetterThatNeverRan => Keeps(new Bound(), model => model.IsExclusive());

    public Sample<Bound> FieldOfASetterThatAMethodChanged => NotWritten(new Bound(), "_isExclusive", model => model.Exclude(true));

    private static Sample<Catalog> Used(Func<Catalog, object?> show) => Keeps(new Catalog { Seed = 1, Words = ["a", "bc"] }, show, model => show(model));

    public sealed class Catalog
    {
        private readonly Dictionary<int, long> _terms = [];
        private readonly Dictionary<char, string> _starting = [];
        private readonly long?[] _powers = new long?[9];
        private readonly int[,] _routes = new int[3, 3];
        private Uri? _address;
        private WeakReference<string>? _joined;
        private string? _lastWord, _lastFound, _title;
        private int _lastIndex, _hash, _letters;
        private bool _isCounted, _isValid;

        public int Seed { get; init; }

        public List<string> Words { get; init; } = [];

        public long Term(int index)
        {
            if (!_terms.TryGetValue(index, out long term))
            {
                _terms[index] = term = index < 2 ? Seed : Term(index - 1) + Term(index - 2);
            }

            return term;
        }

        public void Forget(int index) => _terms.Remove(index);

        public long Power(int exponent) => _powers[exponent] ??= exponent == 0 ? Seed : Power(exponent - 1) * 2;

        public int Routes(int x, int y) => x * y == 0 ? Seed : _routes[x, y] != 0 ? _routes[x, y] : _routes[x, y] = Routes(x - 1, y) + Routes(x, y - 1);

        public Uri? Address() => _address is not null || Uri.TryCreate(Words[0], UriKind.Relative, out _address) ? _address : null;

        public string? Starting(char letter)
        {
            if (_starting.TryGetValue(letter, out string? known))
            {
                return known;
            }

            foreach (string word in Words)
            {
                if (word[0] == letter)
                {
                    return _starting[letter] = word;
                }
            }

            return null;
        }

        public int IndexOf(string word)
        {
            if (word != _lastWord)
            {
                (_lastWord, _lastIndex) = (word, Words.IndexOf(word));
            }

            return _lastIndex;
        }

        public string? OfLength(int length) => _lastFound?.Length == length ? _lastFound : _lastFound = Words.Find(word => word.Length == length);

        public string Joined()
        {
            if (_joined is null || !_joined.TryGetTarget(out string? text))
            {
                _joined = new(text = string.Concat(Words));
            }

            return text;
        }

        public override int GetHashCode()
        {
            if (_hash == 0)
            {
                foreach (string word in Words)
                {
                    _hash = (_hash * 31) + word.Length;
                }
            }

            return _hash;
        }

        public int Letters()
        {
            if (!_isCounted)
            {
                foreach (string word in Words)
                {
                    _letters += word.Length;
                }

                _isCounted = true;
            }

            return _letters;
        }

        public StringBuilder AppendTo(StringBuilder text)
        {
            text.Append(_title ??= Words[0].ToUpperInvariant());
            return text;
        }

        public int Validated()
        {
            if (!_isValid)
            {
                _isValid = Seed > 0 ? true : throw new InvalidOperationException();
            }

            return Seed;
        }
    }

    public sealed class History
    {
        private readonly Dictionary<string, int> _tickets = [], _quotes = [], _sums = [];
        private int _best, _chosen, _choice;

        public int[] Scores { get; set; } = [];

        public int Next { get; set; }

        public int Best(int index) => Scores[index] > _best ? _best = Scores[index] : _best;

        public int Choose(int index)
        {
            if (index != _choice)
            {
                (_choice, _chosen) = (index, Scores[index]);
            }

            return _chosen;
        }

        public override string ToString() => $"{_chosen}";

        public int Ticket(string name) => _tickets.TryGetValue(name, out int ticket) ? ticket : _tickets[name] = Next++;

        public int Add(string name, int amount) => _sums.TryGetValue(name, out int sum) ? _sums[name] = sum + amount : _sums[name] = 1;

        public int FirstTicket() => Ticket("first");

        public int Quote(string name)
        {
            if (!_quotes.TryGetValue(name, out int quote))
            {
                _quotes[name] = quote = Next;
            }

            return quote;
        }
    }

    public sealed class Dice
    {
        private readonly Random _random = new();

        public int Sides { get; set; }

        public static Dice Of(int sides) => new() { Sides = sides };

        public int Roll() => _random.Next(Sides);
    }

    public sealed class Folder
    {
        public string? Name { get; set; }

        public List<Page> Pages
        {
            get;
            set
            {
                field = value;
                foreach (Page page in value)
                {
                    page.PutIn(this);
                }
            }
        } = [];
    }

    public sealed class Page
    {
        private Folder? _folder;

        public int Number { get; set; }

        public string Path() => $"{_folder?.Name}/{Number}";

        internal void PutIn(Folder folder) => _folder = folder;
    }

    public sealed class Board
    {
        public List<Note> Notes { get; } = [];

        public void Pin(Note note)
        {
            note.Board = this;
            Notes.Add(note);
        }
    }

    public sealed class Note
    {
        internal Board? Board { get; set; }

        public bool IsPinned() => Board is not null;
    }

    public sealed class Lockable
    {
        private string? _name;

        public bool IsLocked { get; set; }

        public string? Name
        {
            get => _name;
            set
            {
                if (!IsLocked)
                {
                    _name = value;
                }
            }
        }
    }

    public sealed class Bound
    {
        private bool? _isExclusive;

        public string? Limit { get; set => (field, _isExclusive) = (value, value is not null); }

        public void Exclude(bool isExclusive) => _isExclusive = isExclusive;

        public bool IsExclusive() => _isExclusive == true;
    }
}
