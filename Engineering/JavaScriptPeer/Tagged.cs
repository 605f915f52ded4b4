using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace JavaScriptPeer;

/// <summary>The places where a member such as <c>$type</c> names a type, and those where it is data.</summary>
internal sealed class Tagged
{
    public List<Pet> Pets { get; set; } = [];

    public List<Vehicle> Vehicles { get; set; } = [];

    public List<Choice> Choices { get; set; } = [];

    public Dictionary<string, string> Labels { get; set; } = [];

    public object? Untyped { get; set; }

    [JsonExtensionData]
    public Dictionary<string, JsonElement>? Rest { get; set; }
}

[JsonPolymorphic(TypeDiscriminatorPropertyName = "kind")]
[JsonDerivedType(typeof(Bicycle), "bicycle")]
internal abstract record Vehicle;

internal sealed record Bicycle(int Gears) : Vehicle;

/// <summary>A union, spelled as the C# 15 compiler emits it.</summary>
[Union]
internal readonly struct Choice
{
    public Choice(int value) => Value = value;

    public Choice(List<string> value) => Value = value;

    public Choice(Bicycle value) => Value = value;

    public Choice(Pet value) => Value = value;

    public object? Value { get; }
}
