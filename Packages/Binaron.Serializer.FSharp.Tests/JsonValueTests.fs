module Binaron.Serializer.FSharp.Tests.JsonValueTests

open System
open System.Collections.Generic
open System.IO
open System.Text
open System.Text.Encodings.Web
open System.Text.Json
open Binaron.Serializer
open Binaron.Serializer.CustomObject
open Binaron.Serializer.FSharp
open FSharp.Data
open Xunit

type Shop =
    JsonProvider<"""{ "name": "a", "open": true, "items": [ { "id": 1, "price": 1.5, "sold": "2020-01-02" } ] }""">

type Item() =
    member val Id = 0 with get, set
    member val Price = 0.0 with get, set

/// Keeps only a count of what is written.
type private Meter() =
    inherit MemoryStream()
    member val Total = 0L with get, set
    member val Largest = 0 with get, set

    override this.Write(buffer: ReadOnlySpan<byte>) =
        this.Total <- this.Total + int64 buffer.Length
        this.Largest <- max this.Largest buffer.Length

    override this.Write(buffer, offset, count) =
        this.Write(ReadOnlySpan(buffer, offset, count))

let private utf8 (text: string) = Encoding.UTF8.GetBytes text

/// The printed form also tells 1.0 from 1.00, which are equal.
let private same (expected: JsonValue) (actual: JsonValue) =
    Assert.Equal(expected.ToString JsonSaveOptions.DisableFormatting, actual.ToString JsonSaveOptions.DisableFormatting)
    Assert.True((expected = actual), "The cases differ.")

let private refused (action: unit -> 'T) =
    Assert.Throws<BinaronException>(action >> ignore)

let private ofBinary (message: byte[]) =
    Serializer.DeserializeBinary(ReadOnlySpan message)

let private agreesWithFSharpData (json: string) =
    let expected = JsonValue.Parse json
    same expected (Serializer.Deserialize json)
    same expected (Serializer.DeserializeBytes(ReadOnlySpan(utf8 json)))
    same expected (Serializer.DeserializeStream(new MemoryStream(utf8 json)))
    same expected (ofBinary (Serializer.SerializeBinary expected))
    expected

let rec private generate (random: Random) depth =
    let text () =
        String(random.GetItems(ReadOnlySpan("ab \"\\\n\u0001<éж".ToCharArray()), random.Next 12))

    match random.Next(if depth = 0 then 5 else 8) with
    | 0 -> JsonValue.Null
    | 1 -> JsonValue.Boolean(random.Next 2 = 0)
    | 2 -> JsonValue.String(text ())
    | 3 ->
        JsonValue.Number(Decimal(random.Next(), random.Next 2, random.Next 2, random.Next 2 = 0, byte (random.Next 29)))
    | 4 -> JsonValue.Float(random.NextDouble() * 1e30)
    | 5 -> JsonValue.Array(Array.init (random.Next 20) (fun _ -> generate random (depth - 1)))
    | _ -> JsonValue.Record(Array.init (random.Next 6) (fun _ -> text (), generate random (depth - 1)))

[<Fact>]
let ``A provided type reads and writes through it`` () =
    let json =
        """{"name":"Ærø","open":false,"items":[{"id":7,"price":9.90,"sold":"2024-02-29"}]}"""

    let shop = Shop.Root(Serializer.Deserialize json)

    Assert.Equal(("Ærø", false), (shop.Name, shop.Open))
    Assert.Equal((7, 9.90m, DateTime(2024, 2, 29)), (shop.Items[0].Id, shop.Items[0].Price, shop.Items[0].Sold))
    Assert.Equal(json, Serializer.Serialize shop.JsonValue)
    Assert.Equal(7, Shop.Root(ofBinary (Serializer.SerializeBinary shop.JsonValue)).Items[0].Id)

[<Theory>]
[<InlineData("[0, 1, -1, 1.0, 1.50, 0.000001, 9223372036854775807, 9223372036854775808, -9223372036854775809]")>]
[<InlineData("[1e2, 1E-40, -1.5e+3, 0e0, 1e999]")>]
[<InlineData("[79228162514264337593543950335, 79228162514264337593543950336, 3.14159265358979323846264338327950288]")>]
[<InlineData("0.00000000000000000000000000000000000001")>]
[<InlineData("""["", "1", "2020-01-02", "\u00e9\ud83d\ude00\ud800\n\/"]""")>]
[<InlineData("""{ "a": 1, "a": 2, "": {}, "$type": "x", "$ref": "1", "b": [[], [null, true, false]] }""")>]
[<InlineData(" null ")>]
let ``It gives the values that JsonValue.Parse gives`` (json: string) = agreesWithFSharpData json |> ignore

[<Fact>]
let ``Random trees agree with FSharp.Data in both directions`` () =
    let random = Random 8

    for _ in 1..200 do
        let value = generate random 3
        let json = Serializer.Serialize value
        same value (agreesWithFSharpData json)
        same value (Serializer.Deserialize(value.ToString()))
        Assert.Equal<byte>(utf8 json, Serializer.SerializeBytes value)

[<Theory>]
[<InlineData("twitter")>]
[<InlineData("citm_catalog")>]
[<InlineData("canada")>]
let ``Real documents agree with FSharp.Data`` (name: string) =
    let found =
        DirectoryInfo AppContext.BaseDirectory
        |> Seq.unfold (fun folder ->
            if isNull folder then
                None
            else
                Some(folder.FullName, folder.Parent))
        |> Seq.map (fun folder -> Path.Combine(folder, "shared", "data", "json-documents", name + ".json"))
        |> Seq.tryFind File.Exists

    Assert.SkipWhen(found.IsNone, "The documents are not there.")
    let value = agreesWithFSharpData (File.ReadAllText found.Value)
    same value (JsonValue.Parse(Serializer.Serialize value))

[<Fact>]
let ``Comments and trailing commas are accepted unless the options say otherwise`` () =
    let comment, comma = "[1 /* one */] // end", "[1,]"
    let expected = JsonValue.Parse "[1]"
    let comments = JsonReaderOptions(CommentHandling = JsonCommentHandling.Allow)
    let commas = JsonReaderOptions(AllowTrailingCommas = true)

    same expected (Serializer.Deserialize "[1, /* one */ ]")
    same expected (Serializer.DeserializeWith(comment, comments))
    same expected (Serializer.DeserializeBytesWith(ReadOnlySpan(utf8 comma), commas))
    same expected (Serializer.DeserializeStreamWith(new MemoryStream(utf8 comma), commas))
    Assert.Contains("comment", (refused (fun () -> Serializer.DeserializeWith(comment, commas))).Message)
    Assert.Contains("comma", (refused (fun () -> Serializer.DeserializeWith(comma, comments))).Message)

[<Theory>]
[<InlineData("", "$")>]
[<InlineData(" // nothing", "$")>]
[<InlineData("1 2", "$")>]
[<InlineData("""{"a":[1,tru]}""", "$.a[1]")>]
[<InlineData("""{"a":{"b":"c""", "$.a.b")>]
let ``Bad JSON is refused with its path`` (json: string, path: string) =
    Assert.Equal(path, (refused (fun () -> Serializer.Deserialize json)).Path)

[<Fact>]
let ``Depth is limited both ways`` () =
    let nested depth = String('[', depth) + String(']', depth)
    let deep = Serializer.DeserializeWith(nested 600, JsonReaderOptions(MaxDepth = 600))
    let members = [| "self", JsonValue.Null |]
    let cycle = JsonValue.Record members
    members[0] <- "self", cycle

    Assert.Equal(nested 600, Serializer.SerializeWith(deep, JsonWriterOptions(MaxDepth = 600)))

    for action in
        [ fun () -> Serializer.Deserialize(nested 100_000) |> ignore
          fun () -> Serializer.Serialize deep |> ignore
          fun () -> Serializer.SerializeBinary cycle |> ignore ] do
        Assert.Contains("MaxDepth", (refused action).Message)

[<Fact>]
let ``Writer options lay out and escape as in System.Text.Json`` () =
    let json = """{"a":[1,{"é":"<"},[]],"b":{}}"""
    let value = Serializer.Deserialize json

    for options in
        [ JsonWriterOptions(Encoder = JavaScriptEncoder.Default)
          JsonWriterOptions(Indented = true, Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping)
          JsonWriterOptions(
              Indented = true,
              IndentCharacter = '\t',
              IndentSize = 1,
              NewLine = "\r\n",
              Encoder = JavaScriptEncoder.Default
          ) ] do
        use expected = new MemoryStream()
        use actual = new MemoryStream()
        using (new Utf8JsonWriter(expected, options)) (JsonElement.Parse json).WriteTo
        Serializer.SerializeStreamWith(actual, value, options)

        Assert.Equal(Encoding.UTF8.GetString(expected.ToArray()), Serializer.SerializeWith(value, options))
        Assert.Equal<byte>(expected.ToArray(), Serializer.SerializeBytesWith(value, options))
        Assert.Equal<byte>(expected.ToArray(), actual.ToArray())

[<Fact>]
let ``A number that is not finite is a quoted name that AsFloat reads`` () =
    let json =
        Serializer.Serialize(JsonValue.Array [| JsonValue.Float -infinity; JsonValue.String null |])

    Assert.Equal("""["-Infinity",null]""", json)
    Assert.Equal(-infinity, (Serializer.Deserialize json).[0].AsFloat())

[<Fact>]
let ``A stream is written in bounded pieces`` () =
    let value =
        JsonValue.Array(Array.create 100_000 (JsonValue.String(String('x', 97))))

    for write in [ Serializer.SerializeStream; Serializer.SerializeBinaryStream ] do
        use meter = new Meter()
        write (meter, value)
        Assert.InRange(meter.Total, 9_700_000L, 10_100_000L)
        Assert.InRange(meter.Largest, 1, 256 * 1024)

[<Theory>]
[<InlineData(WireFormat.Binary)>]
[<InlineData(WireFormat.Binaron4)>]
let ``A typed binary message reads as its JSON would`` (format: WireFormat) =
    let provider =
        { new CustomObjectIdentifierProvider<Item>() with
            member _.GetIdentifier _ = "item" }

    let options =
        SerializerOptions(
            Format = format,
            CustomObjectIdentifierProviders = List [ provider :> ICustomObjectIdentifierProvider ]
        )

    let values: obj[] =
        [| [| Item(Id = 1, Price = 2.5e40) |]
           Dictionary(dict [ 5, 'c' ])
           [| 1s; 2s |]
           Guid.Empty
           DateTime.UnixEpoch |]

    let expected =
        """[[{"$type":"item","Id":1,"Price":2.5e40}],{"5":"c"},[1,2],"00000000-0000-0000-0000-000000000000","1970-01-01T00:00:00Z"]"""

    same (JsonValue.Parse expected) (ofBinary (BinaronConvert.SerializeToBytes(values, options)))

[<Fact>]
let ``Bytes are Base64, and an integer that no case holds is an error`` () =
    let bytes = Array.init 10_000 byte
    same (JsonValue.String(Convert.ToBase64String bytes)) (ofBinary (BinaronConvert.SerializeToBytes bytes))
    same (JsonValue.Float(2.0 ** 100.0)) (ofBinary (BinaronConvert.SerializeToBytes(2I ** 100)))
    Assert.Equal("$[0]", (refused (fun () -> ofBinary (BinaronConvert.SerializeToBytes [| 3I ** 100 |]))).Path)

[<Fact>]
let ``Binary messages follow each other in a stream and read as types`` () =
    let value = Serializer.Deserialize """{"Id":3,"Price":0.1}"""
    use stream = new MemoryStream()
    Serializer.SerializeBinaryStream(stream, value)
    Serializer.SerializeBinaryStream(stream, value)
    stream.Position <- 0L

    same value (Serializer.DeserializeBinaryStream stream)
    let item = BinaronConvert.Deserialize<Item> stream
    Assert.Equal((3, 0.1), (item.Id, item.Price))

[<Fact>]
let ``Every truncation of a binary message is refused`` () =
    let message =
        BinaronConvert.SerializeToBytes
            {| A = [| "b" |]
               C = [| 1uy; 2uy |]
               D = {| E = 1.5m |} |}

    for length in 0 .. message.Length - 1 do
        refused (fun () -> ofBinary message[.. length - 1]) |> ignore
