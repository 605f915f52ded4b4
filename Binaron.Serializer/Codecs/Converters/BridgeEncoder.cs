using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs.Collections;
using Binaron.Serializer.Codecs.Trees;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Converters;

/// <summary>Has System.Text.Json write a value, and passes the result on in the writer's format.</summary>
internal sealed class BridgeEncoder<TWriter, T>(JsonTypeInfo<T> info) : Encoder<TWriter, T>, IKeyEncoder<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    private readonly ConverterCall<T> _call = new(info);

    public override bool AllowsShortcut => false;

    /// <summary>A converter that spells no names leaves a scalar's as they are, as in System.Text.Json.</summary>
    public bool HasNames =>
        info.Converter is JsonConverter<T> converter
        && (ScalarKinds.Of(typeof(T)) is not (ScalarKind.None or ScalarKind.BigInteger) && !typeof(T).IsEnum
            || new Action<Utf8JsonWriter, T, JsonSerializerOptions>(converter.WriteAsPropertyName!).Method.DeclaringType != typeof(JsonConverter<T>));

    public override bool Write(ref TWriter writer, T value)
    {
        // Under System.Text.Json's contract the text is copied as it stands; otherwise the format spells it anew.
        BinaronSerializer options = writer.Context.Options;
        bool isVerbatim = TWriter.IsText && options.FollowsJsonContract;
        using JsonScratch scratch = JsonScratch.Rent();
        Utf8JsonWriter json = scratch.OpenWriter(isVerbatim ? options.JsonOptions : null);

        // A writer cannot be told its depth, so it is led there.
        int depth = isVerbatim && json.Options.Indented ? writer.Depth : 0;
        for (int i = 0; i < depth; i++)
        {
            json.WriteStartObject();
            json.WritePropertyName(""u8);
        }

        int start = (int)json.BytesCommitted + json.BytesPending;
        try
        {
            _call.Write(json, value);
            if (json.CurrentDepth != depth || scratch.Text.Length == start)
            {
                throw new JsonException("Its converter did not write one whole value.");
            }
        }
        catch (Exception e) when (JsonErrors.Own(e) != e)
        {
            return Fail(writer.Context, e);
        }

        if (!isVerbatim)
        {
            return JsonTokens.WriteUnchecked(ref writer, scratch.Text, new(info));
        }

        writer.WriteJson(scratch.Text[start..]);
        return true;
    }

    public bool WriteKey(ref TWriter writer, T key)
    {
        using JsonScratch scratch = JsonScratch.Rent();
        Utf8JsonWriter json = scratch.OpenWriter(null);
        try
        {
            json.WriteStartObject();
            ((JsonConverter<T>)info.Converter).WriteAsPropertyName(json, key!, info.Options);
            json.Flush();
        }
        catch (Exception e) when (JsonErrors.Own(e) != e)
        {
            return Fail(writer.Context, e);
        }

        return scratch.Text is [(byte)'{', (byte)'"', .. var name, (byte)'"', (byte)':'] && json.CurrentDepth == 1
            ? writer.WriteName(JsonTokens.Unescape(name))
            : writer.Context.Fail($"The converter of {Faults.Name(typeof(T))} did not write a key as one name.");
    }

    private static bool Fail(WriteContext context, Exception exception)
    {
        context.Fail($"The {Faults.Name(typeof(T))} cannot be written: {JsonErrors.Reason(exception)}", null, exception);
        return JsonErrors.NotePath<TWriter>(context, exception);
    }
}
