using Binaron.Serializer.Codecs;
using Binaron.Serializer.Schema;

namespace Binaron.Serializer;

/// <summary>
/// What a type writes and reads under a serializer. It finds what may not round-trip, is stored as JSON Schema, and tells
/// whether today's type reads what an earlier one wrote. It is immutable and thread-safe.
/// </summary>
public sealed class BinaronSchema
{
    private readonly Lazy<SchemaFile> _file;

    private BinaronSchema(IReadOnlyList<SchemaProblem> problems, Lazy<SchemaFile> file) => (Problems, _file) = (problems, file);

    /// <summary>What in the type, or in anything that it reaches, may not round-trip. A schema that was parsed has none.</summary>
    public IReadOnlyList<SchemaProblem> Problems { get; }

    /// <summary>Describes a type.</summary>
    /// <typeparam name="T">The type that is declared at the root of a message.</typeparam>
    /// <param name="serializer">The serializer that carries it, or null for the default one.</param>
    /// <returns>The schema.</returns>
    public static BinaronSchema Of<T>(BinaronSerializer? serializer = null) => Of(typeof(T), serializer);

    /// <summary>Describes a type that is known only at run time.</summary>
    /// <param name="type">The type that is declared at the root of a message.</param>
    /// <param name="serializer">The serializer that carries it, or null for the default one.</param>
    /// <returns>The schema.</returns>
    /// <exception cref="ArgumentException">No value can have the type.</exception>
    public static BinaronSchema Of(Type type, BinaronSerializer? serializer = null)
    {
        serializer ??= BinaronSerializer.Default;
        type = serializer.Usable(type);
        SchemaProblem[] problems = [.. Readability.Of(type, serializer).Select(static found => new SchemaProblem(found.Path, found.Type, found.Text))];
        return new(problems.AsReadOnly(), new(() => SchemaReader.Read(new SchemaWriter(serializer).Write(type))));
    }

    /// <summary>Reads what <see cref="ToJson"/> gave, in this release or an earlier one.</summary>
    /// <param name="json">The text. A byte order mark, line endings and indentation make no difference.</param>
    /// <returns>The schema.</returns>
    /// <exception cref="BinaronException">The text is damaged, or is not from <see cref="ToJson"/>.</exception>
    public static BinaronSchema Parse(string json)
    {
        ArgumentNullException.ThrowIfNull(json);
        return new([], new(SchemaReader.Read(json)));
    }

    /// <summary>Gives the JSON Schema (2020-12) of what JSON mode writes. Keywords that begin with <c>x-</c> hold what that cannot say.</summary>
    /// <returns>Indented text with line feeds, which is the same for the same type and settings.</returns>
    public string ToJson() => _file.Value.Text;

    /// <summary>Finds what this type could not read, or would read wrongly, of the data that an earlier one wrote, in binary or as JSON.</summary>
    /// <param name="earlier">The schema of the type that wrote the data.</param>
    /// <returns>The changes, the nearest to the root first. It is empty if all such data is read.</returns>
    public IReadOnlyList<BreakingChange> BreakingChangesSince(BinaronSchema earlier)
    {
        ArgumentNullException.ThrowIfNull(earlier);
        return SchemaComparison.Of(earlier._file.Value, _file.Value).AsReadOnly();
    }
}
