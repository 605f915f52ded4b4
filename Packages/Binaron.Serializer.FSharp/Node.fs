namespace Binaron.Serializer.FSharp

open System
open System.Runtime.CompilerServices
open Binaron.Serializer.Trees
open FSharp.Data

module internal Shared =
    let True = JsonValue.Boolean true
    let False = JsonValue.Boolean false
    let EmptyArray = JsonValue.Array [||]

/// A JsonValue as the core's tree codecs see it. They ask a node only for what its kind has.
[<Struct; NoEquality; NoComparison>]
type internal Node(value: JsonValue) =
    member _.Value = value

    interface ITreeNode<Node> with
        member _.Kind =
            match value with
            | JsonValue.String null
            | JsonValue.Null -> TreeKind.Null
            | JsonValue.String _ -> TreeKind.String
            | JsonValue.Number _ -> TreeKind.Decimal
            | JsonValue.Float _ -> TreeKind.Double
            | JsonValue.Record _ -> TreeKind.Object
            | JsonValue.Array _ -> TreeKind.Array
            | JsonValue.Boolean flag -> if flag then TreeKind.True else TreeKind.False

        member _.Text =
            match value with
            | JsonValue.String text -> text
            | _ -> null

        member _.Decimal =
            match value with
            | JsonValue.Number number -> number
            | _ -> 0m

        member _.Double =
            match value with
            | JsonValue.Float number -> number
            | _ -> 0.0

        member _.Count =
            match value with
            | JsonValue.Record members -> members.Length
            | JsonValue.Array elements -> elements.Length
            | _ -> 0

        [<MethodImpl(MethodImplOptions.AggressiveInlining)>]
        member _.GetMember index =
            match value with
            | JsonValue.Record members ->
                let name, item = members[index]
                TreeItem(name, Node item)
            | _ -> Unchecked.defaultof<_>

        [<MethodImpl(MethodImplOptions.AggressiveInlining)>]
        member _.GetElement index =
            match value with
            | JsonValue.Array elements -> Node elements[index]
            | _ -> Unchecked.defaultof<_>

        member _.CreateNull() = Node JsonValue.Null

        member _.CreateBoolean flag =
            Node(if flag then Shared.True else Shared.False)

        member _.CreateString text = Node(JsonValue.String text)

        member _.CreateDecimal number = Node(JsonValue.Number number)

        member _.CreateDouble number = Node(JsonValue.Float number)

        member _.CreateObject(items: ReadOnlySpan<TreeItem<Node>>) =
            let members = Array.zeroCreate<string * JsonValue> items.Length
            // A span checks the array's type once, where the array would for every element.
            let target = members.AsSpan()

            for i in 0 .. members.Length - 1 do
                target[i] <- items[i].Name, items[i].Value.Value

            Node(JsonValue.Record members)

        member _.CreateArray(items: ReadOnlySpan<TreeItem<Node>>) =
            if items.IsEmpty then
                Node Shared.EmptyArray
            else
                let elements = Array.zeroCreate<JsonValue> items.Length
                let target = elements.AsSpan()

                for i in 0 .. elements.Length - 1 do
                    target[i] <- items[i].Value.Value

                Node(JsonValue.Array elements)
