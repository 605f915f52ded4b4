/// Reads and writes FSharp.Data's JsonValue, as JSON and in Binaron's binary format. Bad input raises a BinaronException.
[<System.Runtime.CompilerServices.Extension>]
module Binaron.Serializer.FSharp.Serializer

open System
open System.IO
open System.Runtime.CompilerServices
open System.Text.Json
open Binaron.Serializer
open FSharp.Data

/// Parses JSON text, which may hold comments and trailing commas.
[<Extension>]
let Deserialize (json: string) : JsonValue =
    BinaronConvert.FromJson<Node>(json, Settings.lenientReading).Value

/// Parses JSON text as the options say.
[<Extension>]
let DeserializeWith (json: string, options: JsonReaderOptions) : JsonValue =
    BinaronConvert.FromJson<Node>(json, Settings.reading options).Value

/// Parses UTF-8 JSON, which may hold comments and trailing commas.
[<Extension>]
let DeserializeBytes (json: ReadOnlySpan<byte>) : JsonValue =
    BinaronConvert.Deserialize<Node>(json, Settings.lenientReading).Value

/// Parses UTF-8 JSON as the options say.
[<Extension>]
let DeserializeBytesWith (json: ReadOnlySpan<byte>, options: JsonReaderOptions) : JsonValue =
    BinaronConvert.Deserialize<Node>(json, Settings.reading options).Value

/// Parses the rest of a stream as JSON, which may hold comments and trailing commas. The stream is left open.
[<Extension>]
let DeserializeStream (stream: Stream) : JsonValue =
    BinaronConvert.Deserialize<Node>(stream, Settings.lenientReading).Value

/// Parses the rest of a stream as JSON, as the options say. The stream is left open.
[<Extension>]
let DeserializeStreamWith (stream: Stream, options: JsonReaderOptions) : JsonValue =
    BinaronConvert.Deserialize<Node>(stream, Settings.reading options).Value

/// Writes compact JSON text.
[<Extension>]
let Serialize (value: JsonValue) : string = BinaronConvert.ToJson<Node>(Node value)

/// Writes JSON text as the options say.
[<Extension>]
let SerializeWith (value: JsonValue, options: JsonWriterOptions) : string =
    BinaronConvert.ToJson<Node>(Node value, Settings.writing options)

/// Writes compact UTF-8 JSON.
[<Extension>]
let SerializeBytes (value: JsonValue) : byte[] =
    BinaronConvert.SerializeToBytes<Node>(Node value, Settings.compactWriting)

/// Writes UTF-8 JSON as the options say.
[<Extension>]
let SerializeBytesWith (value: JsonValue, options: JsonWriterOptions) : byte[] =
    BinaronConvert.SerializeToBytes<Node>(Node value, Settings.writing options)

/// Writes compact UTF-8 JSON to a stream as it goes, in bounded memory. The stream is left open.
[<Extension>]
let SerializeStream (stream: Stream, value: JsonValue) : unit =
    BinaronConvert.Serialize<Node>(Node value, stream, Settings.compactWriting)

/// Writes UTF-8 JSON to a stream as it goes, as the options say. The stream is left open.
[<Extension>]
let SerializeStreamWith (stream: Stream, value: JsonValue, options: JsonWriterOptions) : unit =
    BinaronConvert.Serialize<Node>(Node value, stream, Settings.writing options)

/// Writes a message in the binary format.
[<Extension>]
let SerializeBinary (value: JsonValue) : byte[] =
    BinaronConvert.SerializeToBytes<Node>(Node value)

/// Writes a message in the binary format to a stream as it goes. The stream is left open.
[<Extension>]
let SerializeBinaryStream (stream: Stream, value: JsonValue) : unit =
    BinaronConvert.Serialize<Node>(Node value, stream)

/// Reads a message in either binary format, whatever type it was written from.
[<Extension>]
let DeserializeBinary (message: ReadOnlySpan<byte>) : JsonValue =
    BinaronConvert.Deserialize<Node>(message).Value

/// Reads one message in either binary format from a stream, and no byte after it.
[<Extension>]
let DeserializeBinaryStream (stream: Stream) : JsonValue =
    BinaronConvert.Deserialize<Node>(stream).Value
