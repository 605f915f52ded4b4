namespace Binaron.Serializer.AspNetCore;

/// <summary>The serializers that options stand for, whether they were given as one or as two sets of options.</summary>
internal readonly record struct SerializerPair(BinaronSerializer Writer, BinaronSerializer Reader)
{
    public static SerializerPair Of(BinaronSerializer? serializer, SerializerOptions writing, DeserializerOptions reading, string owner)
    {
        var pair = new SerializerPair(writing.ToSerializer(), reading.ToSerializer());
        if (serializer is null)
        {
            return pair;
        }

        return pair.Writer == BinaronSerializer.Default && pair.Reader == BinaronSerializer.Default
            ? new(serializer, serializer)
            : throw new InvalidOperationException(
                $"{owner} has a Serializer, so its SerializerOptions and DeserializerOptions would have no effect. Make those settings on the serializer.");
    }
}
