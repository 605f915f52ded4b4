using System.Text;
using static Binaron.Serializer.Tests.Corpus.State.Sample;

namespace Binaron.Serializer.Tests.Corpus.State;

/// <summary>Fields that keep something of what has happened before, and fields that only seem to.</summary>
public sealed class PastSamples
{
    public Sample<Report> ScratchThatIsEmptiedBeforeUse => Keeps(new Report { Lines = ["a", "b"] }, model => (model.Render(), model.Joined()), model => _ = (model.Render(), model.Joined()));

    public Sample<Token> ScratchBufferAndPosition => Keeps(new Token { Id = 5, Text = "ab" }, model => (model.Hex(), model.Count()), model => _ = (model.Hex(), model.Count()));

    public Sample<Batch> EmptiedOnSomePathsOnly => NotWritten(new Batch(), "_items", model => model.Add(1, isFirst: true));

    public Sample<Outbox> EmptiedAfterUse => NotWritten(new Outbox(), "_items", model => model.Add(1));

    public Sample<Checked> ResultThatIsAskedForLater => NotWritten(new Checked(), "_error", model => model.Validate());

    public Sample<Relayed> LostValueThatPassesThroughScratch => NotWritten(new Relayed(), "_rate", model => model.Tune(2));

    public Sample<Draft> OriginalThatAMemberIsComparedWith => NotRead(new Draft("a") { Name = "b" }, "_original");

    public Sample<Draft> OriginalThatIsStillCurrent => Keeps(new Draft("a"), model => model.IsRenamed);

    public Sample<Offer> OriginalThatAMethodShows => NotWritten(new Offer(10), "_listed", model => model.Halve());

    public Sample<Gauge> HighestValue => NotWritten(new Gauge { Level = 5 }, "_peak", model => model.Level = 1);

    public Sample<Gauge> HighestValueThatIsStillCurrent => Keeps(new Gauge { Level = 1 }, model => model.Peak(), model => model.Level = 5);

    public Sample<Quote> PreviousValue => NotRead(new Quote { Price = 5 }, "_previous", model => model.Price = 7);

    public Sample<Ticket> ListOfEarlierValues => NotWritten(new Ticket { Status = "open" }, "_trail", model => model.Status = "closed");

    public Sample<Picker> SetterThatLooksIntoALaterMember => Keeps(new Picker { Items = ["a", "b"], Selected = "b" }, model => model.Selected);

    public Sample<Branch> ParentThatTheConstructorSets => Keeps(new Branch([new Branch([])]), model => model.Children[0].Depth());

    public Sample<Reply> GetterThatThrowsItsOwnKindOfException => Keeps(new Reply(null, "denied"), model => model.Error);

    public Sample<Limits> StandInThatAFlagTellsFromAValue => Keeps(new Limits { Retries = 3 }, model => (model.Timeout, model.IsTimeoutSet, model.Retries, model.AreRetriesSet));

    public Sample<Banner> StandInsThatOnlyMethodsTellFromValues => Keeps(new Banner(), model => (model.Text, model.IsCustom(), model.Width, model.IsSized()));

    public Sample<Banner> ValuesThatEqualTheirStandIns => Keeps(new Banner { Text = "none", Width = 80 }, model => (model.Text, model.IsCustom(), model.Width, model.IsSized()));

    public sealed class Banner
    {
        private string? _text;
        private int? _width;

        public string Text { get => _text ?? "none"; set => _text = value; }

        public int Width { get => _width ?? 80; set => _width = value; }

        public bool IsCustom() => _text is not null;

        public bool IsSized() => _width.HasValue;
    }

    public sealed class Limits
    {
        private int? _timeout;
        private int? _retries;

        public int Timeout { get => _timeout ?? 30; set => _timeout = value; }

        public int Retries { get => _retries ?? 3; set => _retries = value; }

        public bool IsTimeoutSet => _timeout.HasValue;

        public bool AreRetriesSet => _retries is not null;
    }

    public sealed class Report
    {
        private readonly StringBuilder _text = new();
        private int _indent;

        public List<string> Lines { get; set; } = [];

        public string Render()
        {
            lock (_text)
            {
                Reset();
                foreach (string line in Lines)
                {
                    _text.Append(' ', _indent++).Append(line);
                }

                return _text.ToString();
            }
        }

        public string Joined()
        {
            _text.Length = 0;
            Lines.ForEach(line => _text.Append(line));
            return _text.ToString();
        }

        private void Reset()
        {
            _text.Clear();
            _indent = 0;
        }
    }

    public sealed class Token
    {
        private readonly byte[] _buffer = new byte[8];
        private int _position;

        public long Id { get; set; }

        public string Text { get; set; } = "";

        public string Hex()
        {
            BitConverter.TryWriteBytes(_buffer, Id);
            return Convert.ToHexString(_buffer);
        }

        public int Count()
        {
            _position = 0;
            while (_position < Text.Length)
            {
                _position++;
            }

            return _position;
        }
    }

    public sealed class Batch
    {
        private readonly List<int> _items = [];

        public int Add(int item, bool isFirst)
        {
            if (isFirst)
            {
                _items.Clear();
            }

            _items.Add(item);
            return _items.Count;
        }
    }

    public sealed class Outbox
    {
        private List<int> _items = [];

        public void Add(int item) => _items.Add(item);

        public int Drain()
        {
            List<int> taken = _items;
            _items = [];
            return taken.Count;
        }
    }

    public sealed class Checked
    {
        private string? _error;

        public string? Name { get; set; }

        public bool Validate()
        {
            _error = Name is null ? "no name" : null;
            return _error is null;
        }

        public string? Explain() => _error;
    }

    public sealed class Relayed
    {
        private readonly List<int> _work = [];
        private int _rate;

        public void Tune(int rate) => _rate = rate;

        public int Run()
        {
            _work.Clear();
            _work.Add(_rate);
            return _work[0];
        }
    }

    public sealed class Draft(string name)
    {
        private readonly string _original = name;

        public string Name { get; set; } = name;

        public bool IsRenamed => Name != _original;
    }

    public sealed class Offer(decimal price)
    {
        private readonly decimal _listed = price;

        public decimal Price { get; private set; } = price;

        public void Halve() => Price /= 2;

        public decimal Discount() => _listed - Price;
    }

    public sealed class Gauge
    {
        private int _level;
        private int _peak;

        public int Level
        {
            get => _level;
            set
            {
                _level = value;
                _peak = Math.Max(_peak, value);
            }
        }

        public int Peak() => _peak;
    }

    public sealed class Quote
    {
        private int _price;
        private int _previous;

        public int Price
        {
            get => _price;
            set
            {
                _previous = _price;
                _price = value;
            }
        }

        public int Change => _price - _previous;
    }

    public sealed class Ticket
    {
        private readonly List<string> _trail = [];
        private string _status = "";

        public string Status
        {
            get => _status;
            set
            {
                _status = value;
                _trail.Add(value);
            }
        }

        public string Trail() => string.Join('>', _trail);
    }

    public sealed class Picker
    {
        private int _index = -1;

        public string? Selected
        {
            get => _index < 0 ? null : Items[_index];
            set => _index = Items.IndexOf(value!);
        }

        public List<string> Items { get; set; } = [];
    }

    public sealed class Branch
    {
        private Branch? _parent;

        public Branch(Branch[] children)
        {
            Children = children;
            foreach (Branch child in children)
            {
                child._parent = this;
            }
        }

        public Branch[] Children { get; }

        public int Depth() => _parent is null ? 0 : _parent.Depth() + 1;
    }

    public sealed class Reply(string? value, string? error)
    {
        public string? Error { get; } = error;

        public string? Value => Error is null ? value : throw new FailedException();
    }

    public sealed class FailedException : Exception;
}
