using System.Text;

namespace Benchmarks.Reports;

/// <summary>A Markdown table under a heading. The first column is text and the others are figures.</summary>
internal sealed class Table(string title, string note, params string[] columns)
{
    private readonly List<string[]> _rows = [];

    public bool IsEmpty => _rows.Count == 0;

    public void Add(params string[] cells) => _rows.Add(cells);

    public Table WithoutTargets()
    {
        var plain = new Table(title, note.Replace($" {Cell.Legend}", "", StringComparison.Ordinal), columns);
        _rows.ForEach(row => plain.Add([row[0], .. row.Skip(1).Select(Cell.WithoutTarget)]));
        return plain;
    }

    public override string ToString()
    {
        int[] widths = [.. columns.Select((column, i) => _rows.Select(row => row[i].Length).Append(Math.Max(column.Length, 3)).Max())];
        var text = new StringBuilder($"### {title}\n\n{note}\n\n");
        string[] rule = [.. widths.Select((width, i) => i == 0 ? new string('-', width) : new string('-', width - 1) + ":")];
        foreach (string[] row in _rows.Prepend(rule).Prepend(columns))
        {
            text.Append("| ").AppendJoin(" | ", row.Select((cell, i) => i == 0 ? cell.PadRight(widths[i]) : cell.PadLeft(widths[i]))).Append(" |\n");
        }

        return text.ToString();
    }
}
