namespace Binaron.Serializer;

public sealed partial record BinaronSerializer
{
    /// <summary>Another serializer's converters and conventions, for JSON and version 5 alike. System.Text.Json's rules take none.</summary>
    public SerializerAdapter? Adapter { get; init => field = Reshaping(value); }
}
