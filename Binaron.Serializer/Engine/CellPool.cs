namespace Binaron.Serializer.Engine;

/// <summary>The cells in which values wait for their object's constructor. They are empty whenever nobody has them.</summary>
internal sealed class CellPool
{
    private const int MostSpares = 8;

    private readonly Stack<Cell[]> _spares = new();
    private Cell[] _spilled = [];
    private bool[] _isSpilled = [];
    private int _spilledEnd;

    /// <summary>Where a builder leaves the draft of an object for its decoder, who takes it before anything else is read.</summary>
    public object? Draft { get; set; }

    /// <summary>Cells that are not returned, as after a fault, are left to the collector.</summary>
    public Cell[] Rent(int count) => _spares.TryPop(out Cell[]? cells) && cells.Length >= count ? cells : new Cell[Math.Max(count, 16)];

    public void Return(Cell[] cells, int count)
    {
        cells.AsSpan(0, count).Clear();
        if (_spares.Count < MostSpares)
        {
            _spares.Push(cells);
        }
    }

    /// <summary>The cell in which a lane hands one of its locals to its owner, who takes and clears them before anything else is read.</summary>
    public ref Cell Spill(int index)
    {
        if (index >= _spilled.Length)
        {
            Array.Resize(ref _spilled, 2 * (index + 1));
            Array.Resize(ref _isSpilled, _spilled.Length);
        }

        (_isSpilled[index], _spilledEnd) = (true, Math.Max(_spilledEnd, index + 1));
        return ref _spilled[index];
    }

    public bool TryTakeSpilled(int index, out Cell cell)
    {
        bool isSpilled = index < _spilledEnd && _isSpilled[index];
        cell = isSpilled ? _spilled[index] : default;
        return isSpilled;
    }

    public void ClearSpilled()
    {
        _spilled.AsSpan(0, _spilledEnd).Clear();
        _isSpilled.AsSpan(0, _spilledEnd).Clear();
        _spilledEnd = 0;
    }
}
