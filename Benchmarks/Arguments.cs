namespace Benchmarks;

/// <summary>The words after a command's name: plain ones first, then <c>--option value,value</c>.</summary>
internal sealed class Arguments(string[] words)
{
    public string[] Words => words;

    public string[] Plain => [.. words.TakeWhile(word => !IsOption(word))];

    public string this[int index] => index < Plain.Length ? Plain[index] : throw new UsageException("An argument is missing.");

    public static T Choose<T>(IEnumerable<T> choices, Func<T, string> nameOf, string name) =>
        choices.FirstOrDefault(choice => nameOf(choice).Equals(name, StringComparison.OrdinalIgnoreCase))
        ?? throw new UsageException($"'{name}' is not one of: {string.Join(", ", choices.Select(nameOf))}.");

    public bool Has(string option) => words.Contains(option);

    /// <summary>The option's values; empty if it is not given.</summary>
    public string[] Values(string option) =>
        [.. words.SkipWhile(word => word != option).Skip(1).TakeWhile(word => !IsOption(word)).SelectMany(word => word.Split(','))];

    private static bool IsOption(string word) => word.StartsWith("--", StringComparison.Ordinal);
}

internal sealed class UsageException(string message) : Exception(message);
