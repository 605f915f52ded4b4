namespace Binaron.Serializer;

/// <summary>Whose rules choose a type's members, name them and construct the type.</summary>
public enum RuleSet
{
    /// <summary>This library's, under which a value round-trips or throws. Version 4 messages follow <see cref="Binaron4"/>.</summary>
    Binaron,

    /// <summary>System.Text.Json's contract for the JSON options, in every format. Endpoints use it.</summary>
    SystemTextJson,

    /// <summary>Members are chosen and named as by System.Text.Json, but private setters and get-only collections are restored. The HTTP client uses it.</summary>
    WebClient,

    /// <summary>Those of Binaron.Serializer 4.1, in every format. The attributes of JSON libraries have no say.</summary>
    Binaron4,
}
