using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

/// <summary>Short ways to make a message from any value, usually an anonymous one, and to see what a message holds.</summary>
internal static class Messages
{
    public static T As<T>(object? message, WireFormat format, DeserializerOptions? options = null) => Trip.Convert<object?, T>(message, format, null, options);

    public static BinaronException Fails<T>(object? message, WireFormat format, DeserializerOptions? options = null) =>
        Trip.ReadFails<T>(Trip.Write(message, format), format, options);

    public static IDictionary<string, object?> Written<T>(T value, WireFormat format, SerializerOptions? options = null) =>
        (IDictionary<string, object?>)Trip.Convert<T, object>(value, format, options);

    /// <summary>The names that are written, in order and separated by spaces.</summary>
    public static string NamesOf<T>(T value, WireFormat format, SerializerOptions? options = null) => string.Join(' ', Written(value, format, options).Keys);

    public static T Populate<T>(T target, object? message, WireFormat format, DeserializerOptions? options = null)
    {
        options ??= new DeserializerOptions();
        options.Format = format;
        BinaronConvert.Populate(target, new ChunkedStream(Trip.Write(message, format), 3), options);
        return target;
    }
}
