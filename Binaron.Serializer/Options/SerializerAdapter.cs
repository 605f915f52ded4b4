using System.Reflection;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace Binaron.Serializer;

/// <summary>
/// Brings another serializer's converters and conventions to <see cref="BinaronSerializer.Adapter"/>. It is asked while a type is
/// first met, from any thread, and has to give the same answers every time. Surrogates and System.Text.Json's converters come first.
/// </summary>
public abstract class SerializerAdapter
{
    /// <summary>What was built with this adapter, and goes when it does.</summary>
    internal object? Built { get; set; }

    /// <summary>A converter for a value, or null. An answer stands in for whatever converter that serializer's attributes name.</summary>
    /// <param name="site">The value.</param>
    public virtual JsonConverter? FindConverter(ValueSite site) => null;

    /// <summary>A surrogate for a value that has no converter, or null. A null in a message goes to the converter that reads JSON, if there is one.</summary>
    /// <param name="site">The value.</param>
    public virtual Surrogate? FindSurrogate(ValueSite site) => null;

    /// <summary>The conventions for a member, which apply where its attributes say nothing else.</summary>
    /// <param name="owner">The type that is written or read.</param>
    /// <param name="member">Its property or field.</param>
    public virtual MemberConvention Describe(Type owner, MemberInfo member) => default;
}

/// <summary>A value that a <see cref="SerializerAdapter"/> is asked about: every value of a type, or that of one member.</summary>
public readonly record struct ValueSite
{
    /// <summary>The value's declared type.</summary>
    public Type Type { get; init; }

    /// <summary>The type that has the <see cref="Member"/>, or null.</summary>
    public Type? Owner { get; init; }

    /// <summary>The property or field, or null if every value of the type is meant.</summary>
    public MemberInfo? Member { get; init; }

    /// <summary>Whether the member's items are meant, and not the collection itself.</summary>
    public bool IsItem { get; init; }

    /// <summary>Whether the format is JSON.</summary>
    public bool IsJson { get; init; }

    /// <summary>Whether the value is to be read, and not written.</summary>
    public bool IsReading { get; init; }

    /// <summary>The serializer's JSON options, whose resolver may hide members. A converter is called with others.</summary>
    public JsonSerializerOptions? JsonOptions { get; init; }
}

/// <summary>What a <see cref="SerializerAdapter"/> says about a member.</summary>
public readonly record struct MemberConvention
{
    /// <summary>Its name in messages, or null for the usual one. The usual one is still read.</summary>
    public string? Name { get; init; }

    /// <summary>Whether it is left out when it holds its <see cref="System.ComponentModel.DefaultValueAttribute"/>, or else its type's default.</summary>
    public bool OmitsDefault { get; init; }

    /// <summary>Whether it gets that default when a message lacks it.</summary>
    public bool PopulatesDefault { get; init; }

    /// <summary>Whether a null in JSON leaves it as it is.</summary>
    public bool IgnoresNull { get; init; }
}
