namespace Binaron.Serializer.Schema;

/// <summary>The keywords that a schema file adds to JSON Schema. They are a released format: a change of meaning needs a new version.</summary>
internal static class Keywords
{
    public const int CurrentVersion = 1;
    public const string Definitions = "#/$defs/";

    public const string Version = "x-binaron";
    public const string Rules = "x-rules";
    public const string References = "x-references";
    public const string Checksum = "x-checksum";

    public const string Kind = "x-kind";
    public const string Scalar = "x-scalar";
    public const string Parsed = "x-parsed";
    public const string Converter = "x-converter";
    public const string Unreadable = "x-unreadable";
    public const string Key = "x-key";
    public const string Rectangular = "x-rectangular";
    public const string Pair = "x-pair";
    public const string RefusesUnknown = "x-refuses-unknown";
    public const string MatchesCase = "x-matches-case";

    public const string Values = "x-values";
    public const string Names = "x-names";
    public const string Flags = "x-flags";
    public const string AsNames = "x-as-names";
    public const string RefusesNumbers = "x-refuses-numbers";

    public const string FormerNames = "x-former-names";
    public const string Required = "x-required";
    public const string Omitted = "x-may-be-omitted";
    public const string ReadsNull = "x-reads-null";

    public const string IdentifierName = "x-identifier-name";
    public const string Identifier = "x-identifier";
    public const string TypeName = "x-type";

    public static string Of(NodeKind kind) => kind switch
    {
        NodeKind.Any => "any",
        NodeKind.Converted => "converted",
        NodeKind.Refused => "refused",
        NodeKind.Endless => "endless",
        NodeKind.Scalar => "scalar",
        NodeKind.Enum => "enum",
        NodeKind.Bytes => "bytes",
        NodeKind.Sequence => "sequence",
        NodeKind.Map => "map",
        NodeKind.Object => "object",
        NodeKind.Cases => "cases",
        _ => "reference",
    };
}
