module Binaron.Serializer.FSharp.Tests.FSharpTypeTests

open System
open System.IO
open System.Text.Json
open Binaron.Serializer
open Xunit

type Shape =
    | Dot
    | Circle of radius: float
    | Rectangle of width: int * height: int
    | Newest of string

type Reordered =
    | Rectangle of height: int64 * depth: int option * width: int
    | Dot

type Tree<'T> =
    | Leaf
    | Branch of Tree<'T> * 'T * Tree<'T>

type Suit =
    | Hearts
    | Spades

type OrderId = private OrderId of Guid

[<Struct>]
type Reading =
    | Missing
    | Celsius of degrees: float
    | Note of text: string * at: int

[<CompilationRepresentation(CompilationRepresentationFlags.UseNullAsTrueValue)>]
type Maybe =
    | Nothing
    | Just of int

type Order =
    { Id: OrderId
      Note: string option
      Weight: float voption
      Lines: (string * int) list
      Tags: Set<string>
      Stock: Map<Suit, int>
      mutable Shape: Shape }

[<Struct>]
type Pair = { Left: int; Right: Suit }

[<CLIMutable>]
type Settings = { Name: string; Retries: int option }

type Hidden = private { Secret: int }

type Job = { Run: int -> int }

/// Gives one byte for each read, so that a reader stops inside every value.
type Trickle(bytes: byte[]) =
    inherit MemoryStream(bytes)

    override _.CanSeek = false

    override this.ReadAsync(buffer: Memory<byte>, _) =
        Threading.Tasks.ValueTask<int>(this.Read(buffer.Span.Slice(0, min 1 buffer.Length)))

let formats = [ WireFormat.Binary; WireFormat.Json ]

let write format (value: 'T) =
    BinaronConvert.SerializeToBytes<'T>(value, SerializerOptions(Format = format))

let readWith<'T> (options: DeserializerOptions) (bytes: byte[]) =
    BinaronConvert.DeserializeAsync<'T>(new Trickle(bytes), options).AsTask().GetAwaiter().GetResult()

let read<'T> format bytes =
    readWith<'T> (DeserializerOptions(Format = format)) bytes

let check (value: 'T) =
    for format in formats do
        let bytes = write format value

        let whole =
            BinaronConvert.Deserialize<'T>(ReadOnlySpan bytes, DeserializerOptions(Format = format))

        Assert.True((value = whole), $"%A{format}: %A{whole}")
        Assert.True((value = read<'T> format bytes), $"%A{format}, byte by byte")

let fails (action: unit -> 'T) =
    Assert.Throws<BinaronException>(fun () -> action () |> ignore)

[<Fact>]
let ``records round-trip`` () =
    check
        { Id = OrderId Guid.AllBitsSet
          Note = Some "note"
          Weight = ValueSome 1.5
          Lines = [ "a", 1; "b", 2 ]
          Tags = set [ "x"; "y" ]
          Stock = Map [ Hearts, 1; Spades, 2 ]
          Shape = Circle 2.0 }

    check { Left = 1; Right = Spades }
    check { Name = "n"; Retries = None }
    check { Secret = 7 }
    check {| B = [ 1 ]; A = Some Hearts |}
    check (ref 3)

[<Fact>]
let ``unions round-trip`` () =
    check [ Shape.Dot; Circle 0.5; Shape.Rectangle(1, 2); Newest null ]
    check [ Hearts; Spades ]
    check [ Missing; Celsius -3.0; Note("cold", 4) ]
    check [ Nothing; Just 0 ]
    check (Branch(Branch(Leaf, "a", Leaf), "b", Leaf))
    check [ Ok 1; Error "no" ]
    check [ Choice1Of2 1; Choice2Of2 "two" ]

[<Fact>]
let ``options round-trip`` () =
    check [ Some 0; None ]
    check [ ValueSome "a"; ValueNone ]
    check [ Some(Some 1); Some None; None ]
    check [ ValueSome(ValueSome 1); ValueSome ValueNone; ValueNone ]
    check [ Some(); None ]
    check (Some [ Some { Left = 1; Right = Hearts } ])

[<Fact>]
let ``collections round-trip`` () =
    check ([]: int list)
    check [ 1..20000 ]
    check (set [ Circle 1.0; Shape.Dot ])
    check (Map [ "a", [ 1 ]; "b", [] ])
    check (Map [ Circle 1.0, 1; Shape.Dot, 2 ])
    check (Map [ (1, "a"), Set.empty<int> ])

[<Fact>]
let ``JSON has case names and bare options`` () =
    Assert.Equal(
        """["Dot",{"$type":"Circle","radius":2},{"$type":"Newest","Item":"n"}]""",
        BinaronConvert.ToJson [ Shape.Dot; Circle 2.0; Newest "n" ]
    )

    Assert.Equal("[1,null]", BinaronConvert.ToJson [ Some 1; None ])
    Assert.Equal(Shape.Rectangle(1, 2), BinaronConvert.FromJson<Shape> """{"HEIGHT":2,"$type":"rectangle","width":1}""")

[<Fact>]
let ``a type member names the case in binary too`` () =
    let first = dict [ "$type", box "Circle"; "radius", box 2.0 ]
    let last = dict [ "radius", box 3.0; "$type", box "Circle" ]
    let message = BinaronConvert.SerializeToBytes [ first; last ]
    Assert.Equal<Shape list>([ Circle 2.0; Circle 3.0 ], BinaronConvert.Deserialize<Shape list> message)

[<Fact>]
let ``a naming policy applies to fields and not to cases`` () =
    let options = SerializerOptions(JsonOptions = JsonSerializerOptions.Web)
    Assert.Equal("""{"$type":"Just","item":1}""", BinaronConvert.ToJson(Just 1, options))

[<Fact>]
let ``cases and fields can be reordered, added and removed`` () =
    for format in formats do
        let stored = write format [ Shape.Dot; Shape.Rectangle(1, 2) ]
        Assert.Equal<Reordered list>([ Dot; Rectangle(2L, None, 1) ], read<Reordered list> format stored)
        Assert.Equal(Shape.Rectangle(1, 2), read<Shape> format (write format (Rectangle(2L, Some 3, 1))))

[<Fact>]
let ``an unknown case is an error, or is skipped`` () =
    for format in formats do
        let stored =
            write format [ box Shape.Dot; box (Circle 1.0); box Hearts; box {| A = 1 |}; box [ 1 ] ]

        let error = fails (fun () -> read<Reordered list> format stored)
        Assert.Equal("$[1]", error.Path)
        Assert.Contains("Circle", error.Message)

        let lenient = DeserializerOptions(Format = format, SkipMismatchedValues = true)
        Assert.Equal<Reordered option list>([ Some Dot ], readWith<Reordered option list> lenient stored)

[<Fact>]
let ``a shared case keeps its identity`` () =
    for format in formats do
        let shared = Branch(Leaf, 1, Leaf)

        let bytes =
            BinaronConvert.SerializeToBytes(
                [ shared; shared ],
                SerializerOptions(Format = format, PreserveReferences = true)
            )

        let copy =
            readWith<Tree<int> list> (DeserializerOptions(Format = format, PreserveReferences = true)) bytes

        Assert.Same(copy[0], copy[1])

[<Fact>]
let ``a large tree is written asynchronously`` () =
    let rec grow depth =
        if depth = 0 then
            Leaf
        else
            Branch(grow (depth - 1), depth, grow (depth - 1))

    task {
        for format in formats do
            use stream = new MemoryStream()
            do! BinaronConvert.SerializeAsync(grow 13, stream, SerializerOptions(Format = format))
            Assert.Equal<byte>(write format (grow 13), stream.ToArray())
    }

[<Fact>]
let ``what cannot be restored is refused`` () =
    for format in formats do
        Assert.Equal("$.Run", (fails (fun () -> write format { Run = id })).Path)

        Assert.Equal(
            "$.Item",
            (fails (fun () -> write format (Choice<obj, int>.Choice1Of2(box (fun x -> x + 1))))).Path
        )

        Assert.Contains("Some null", (fails (fun () -> write format (Some(null: string)))).Message)

        let deep = List.fold (fun tree i -> Branch(tree, i, Leaf)) Leaf [ 1..1000 ]
        Assert.Contains("MaxDepth", (fails (fun () -> write format deep)).Message)

type Entry =
    { Id: int option
      Note: string voption
      Shapes: Shape option list
      Next: Entry option }

[<Fact>]
let ``A log takes records with options`` () =
    let folder = Directory.CreateTempSubdirectory "binaron-"
    let path = Path.Combine(folder.FullName, "entries.log")

    let first =
        { Id = None
          Note = ValueSome "a"
          Shapes = [ Some Shape.Dot; None ]
          Next = None }

    let entries =
        [ first
          { first with
              Id = Some 1
              Next = Some first } ]

    try
        using (BinaronLog.Open<Entry> path) (fun log -> List.iter log.Append entries)
        Assert.Equal<Entry>(entries, BinaronLog.Read<Entry> path)
    finally
        folder.Delete true
