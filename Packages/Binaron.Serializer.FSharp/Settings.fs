/// System.Text.Json's reader and writer options as Binaron's.
module internal Binaron.Serializer.FSharp.Settings

open System.Text.Json
open Binaron.Serializer

let private syntax comments trailingCommas =
    JsonSerializerOptions(ReadCommentHandling = comments, AllowTrailingCommas = trailingCommas)

// JSON options are slow to create, so each combination is made once.
let private syntaxes =
    [| null
       syntax JsonCommentHandling.Disallow true
       syntax JsonCommentHandling.Skip false
       syntax JsonCommentHandling.Skip true |]

let reading (options: JsonReaderOptions) =
    let comments =
        if options.CommentHandling = JsonCommentHandling.Disallow then
            0
        else
            2

    let commas = if options.AllowTrailingCommas then 1 else 0

    let result =
        DeserializerOptions(Format = WireFormat.Json, JsonOptions = syntaxes[comments + commas])

    if options.MaxDepth > 0 then
        result.MaxDepth <- options.MaxDepth

    result

let mutable private lastLayout: JsonSerializerOptions = null

let private layout (options: JsonWriterOptions) =
    match lastLayout with
    | _ when not options.Indented && isNull options.Encoder -> null
    | last when
        not (isNull last)
        && last.WriteIndented = options.Indented
        && last.IndentCharacter = options.IndentCharacter
        && last.IndentSize = options.IndentSize
        && last.NewLine = options.NewLine
        && obj.ReferenceEquals(last.Encoder, options.Encoder)
        ->
        last
    | _ ->
        let created =
            JsonSerializerOptions(
                WriteIndented = options.Indented,
                IndentCharacter = options.IndentCharacter,
                IndentSize = options.IndentSize,
                NewLine = options.NewLine,
                Encoder = options.Encoder
            )

        lastLayout <- created
        created

let writing (options: JsonWriterOptions) =
    let result =
        SerializerOptions(Format = WireFormat.Json, JsonOptions = layout options)

    if options.MaxDepth > 0 then
        result.MaxDepth <- options.MaxDepth

    result

let lenientReading =
    reading (JsonReaderOptions(CommentHandling = JsonCommentHandling.Skip, AllowTrailingCommas = true))

let compactWriting = writing (JsonWriterOptions())
