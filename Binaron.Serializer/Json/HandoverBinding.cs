using System.Text.Json.Serialization.Metadata;
using Binaron.Serializer.Codecs;
using Binaron.Serializer.Codecs.Converters;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Json;

/// <summary>The work on a type that is left to System.Text.Json.</summary>
[Flags]
internal enum Handover
{
    None = 0,
    JsonWriting = 1,
    JsonReading = 2,
    BinaryWriting = 4,
    BinaryReading = 8,
    Json = JsonWriting | JsonReading,
    Reading = JsonReading | BinaryReading,
    All = Json | BinaryWriting | BinaryReading,
}

/// <summary>Our own codecs where they follow the contract exactly, and System.Text.Json for the rest.</summary>
internal sealed class HandoverBinding(JsonTypeInfo info, Binding? compiled, Handover handover) : Binding
{
    public JsonTypeInfo Info => info;

    public Handover Work => handover;

    /// <summary>Kept, so that a walk can tell that it has been here.</summary>
    private Binding Bridge => field ??= BridgeBinding.Of(info);

    public static Binding Of(JsonTypeInfo info, Binding? compiled, Handover handover) =>
        compiled is null ? new HandoverBinding(info, null, Handover.All) : handover == Handover.None ? compiled : new HandoverBinding(info, compiled, handover);

    public bool HandsOver(Handover work) => (handover & work) != 0;

    public override Outline Describe(Rules rules, Type type) =>
        Outline.As(rules, type, compiled is null or Codecs.Unions.CaseUnionBinding ? Bridge : compiled);

    public override Encoder<TWriter> CreateEncoder<TWriter>(Rules rules) =>
        For(TWriter.IsText ? Handover.JsonWriting : Handover.BinaryWriting).CreateEncoder<TWriter>(rules);

    public override Decoder<TReader> CreateDecoder<TReader>(Rules rules) =>
        For(TReader.IsText ? Handover.JsonReading : Handover.BinaryReading).CreateDecoder<TReader>(rules);

    private Binding For(Handover work) => HandsOver(work) ? BridgeBinding.Of(info) : compiled!;
}
