namespace Binaron.Serializer.Metadata.State;

/// <summary>What a method of the framework does with its first argument.</summary>
internal enum Intrinsic : byte
{
    /// <summary>It is not known.</summary>
    None,
    Same,

    /// <summary>Gives it, or zero in place of null.</summary>
    SameOrZero,
    View,
    Copy,
    SetCopy,
    Cursor,
    Item,

    /// <summary>Gives some of it, without copying.</summary>
    Slice,
    Empty,

    /// <summary>Changes nothing that matters, even if its result is not used.</summary>
    Look,

    /// <summary>Gives something else each time.</summary>
    Ambient,

    /// <summary>Stores the second argument in it.</summary>
    Exchange,

    /// <summary>Stores a new object in it if it is null, and gives it.</summary>
    Initialize,

    /// <summary>Adds the last argument's items to it.</summary>
    AddAll,

    /// <summary>Puts its items into another argument.</summary>
    CopyTo,
}

/// <summary>The methods whose code is not read. They are known by name, which is all that the source generator can pass on.</summary>
internal static class Intrinsics
{
    public static Intrinsic Of(Routine method)
    {
        if (IsAmbient(method))
        {
            return Intrinsic.Ambient;
        }

        if (!method.Owner.StartsWith("System.", StringComparison.Ordinal) && !method.Owner.StartsWith("<>z__ReadOnly", StringComparison.Ordinal))
        {
            return Intrinsic.None;
        }

        string type = method.Owner[(method.Owner.LastIndexOf('.') + 1)..];
        if (method.IsConstructor)
        {
            return OfConstructor(type, method.Parameters);
        }

        if (method.Arity == 0)
        {
            return method.Name is "Empty" or "get_Empty" && (IsCollection(method) || type is "Enumerable" || IsMemory(type)) ? Intrinsic.Empty : Intrinsic.None;
        }

        bool takesOne = Array.TrueForAll(method.Parameters[(method.IsStatic ? 1 : 0)..], IsComparer);
        return (type, method.Name) switch
        {
            ("Volatile" or "Interlocked", "Read") or ("Unsafe", "As" or "AsRef") or ("Nullable`1", "get_Value" or "op_Implicit") => Intrinsic.Same,
            ("Enumerable", "AsEnumerable" or "Cast") or ("KeyValuePair`2", "get_Key" or "get_Value") => Intrinsic.Same,
            ("Nullable`1", "GetValueOrDefault") when method.Arity == 1 => Intrinsic.SameOrZero,
            ("Volatile", "Write") or ("Interlocked", "Exchange" or "CompareExchange") => Intrinsic.Exchange,
            ("LazyInitializer", "EnsureInitialized") => Intrinsic.Initialize,
            (_, "AsReadOnly" or "AsMemory" or "AsSpan" or "get_Span" or "AsImmutableArray" or "AsArray") when takesOne => Intrinsic.View,
            (_, "op_Implicit") when IsMemory(type) => Intrinsic.View,
            (_, "AsMemory" or "AsSpan" or "Slice") => Intrinsic.Slice,
            ("Array", "Clone") => Intrinsic.Copy,
            (_, "ToArray" or "ToList" or "ToDictionary" or "ToImmutableArray" or "ToImmutableList" or "ToImmutableDictionary"
                or "ToImmutableSortedDictionary" or "ToFrozenDictionary") when takesOne => Intrinsic.Copy,
            ("ImmutableArray" or "ImmutableList" or "ReadOnlyCollection", "Create" or "CreateRange" or "CreateCollection")
                when method.Parameters is ["ReadOnlySpan`1" or "IEnumerable`1" or [.., '[', ']']] => Intrinsic.Copy,
            (_, "ToHashSet" or "ToImmutableHashSet" or "ToImmutableSortedSet" or "ToFrozenSet") when takesOne => Intrinsic.SetCopy,
            (_, "GetEnumerator") => Intrinsic.Cursor,
            (_, "get_Current" or "get_Item") => Intrinsic.Item,
            (_, "AddRange" or "UnionWith") when method.Arity == 2 => Intrinsic.AddAll,
            (_, "CopyTo") when method is { IsStatic: false, Parameters: [not "Int32", ..] } or { IsStatic: true, Arity: 2 } => Intrinsic.CopyTo,
            ("Array", "Copy") or ("Buffer", "BlockCopy") => Intrinsic.CopyTo,
            ("CollectionsMarshal", "SetCount") or ("List`1", "ForEach") or (_, "MoveNext" or "Dispose" or "EnsureCapacity" or "Invoke") => Intrinsic.Look,
            _ => Intrinsic.None,
        };
    }

    public static bool IsCollection(Routine method) => method.Owner == Routine.NewArray.Owner || method.Owner.StartsWith("System.Collections.", StringComparison.Ordinal);

    /// <summary>Whether it changes its first argument even where its result is used, or although it is static.</summary>
    public static bool Mutates(Routine method) =>
        method.Name is "Add" or "TryAdd" or "GetOrAdd" or "AddOrUpdate" or "TryUpdate" or "AddFirst" or "AddLast" or "AddRange" or "Insert" or "Remove" or "RemoveAll"
            or "RemoveWhere" or "TryRemove" or "Pop" or "TryPop" or "Dequeue" or "TryDequeue" or "TryTake" or "Clear" or "Fill" or "Sort"
            or "Append" or "AppendLine" or "AppendFormat" or "AppendJoin" or "InitializeArray" or "GetValueRefOrAddDefault"
        && (method.Owner is "System.Text.StringBuilder" or "System.MemoryExtensions" or "System.Runtime.CompilerServices.RuntimeHelpers"
                or "System.Runtime.InteropServices.CollectionsMarshal"
            || (IsCollection(method) && !method.Owner.StartsWith("System.Collections.Immutable.", StringComparison.Ordinal)));

    /// <summary>How it changes its first argument.</summary>
    public static WriteKind ChangeOf(Routine method, int arguments) => method.Name switch
    {
        "Add" or "TryAdd" or "GetOrAdd" when arguments == 3 => WriteKind.Keyed,
        "set_Item" => WriteKind.Keyed,
        "Set" when method.Owner.EndsWith(']') => WriteKind.Keyed,
        "Remove" or "TryRemove" when method.Owner.Contains("Dictionary", StringComparison.Ordinal) => WriteKind.Removal,
        _ => WriteKind.Store,
    };

    /// <summary>Whether it empties its first argument, also by setting its length to the zero that it is given.</summary>
    public static bool Empties(Routine method, bool isGivenZero) =>
        (method is { Name: "Clear" or "Restart", Arity: 1 } || (isGivenZero && method.Name is "set_Length" or "SetLength"))
        && method.Owner.StartsWith("System.", StringComparison.Ordinal) && !method.Owner.StartsWith("System.Collections.Immutable.", StringComparison.Ordinal);

    /// <summary>The argument into which it formats a value, or -1.</summary>
    public static int BufferOf(Routine method)
    {
        bool formats = method.Name is "TryFormat" or "TryWriteBytes" or "GetBytes" or "GetChars" || method.Name.EndsWith("Endian", StringComparison.Ordinal);
        int buffer = formats && method.Owner.StartsWith("System.", StringComparison.Ordinal) ? Array.IndexOf(method.Parameters, "Span`1") : -1;
        return buffer < 0 || method.IsStatic ? buffer : buffer + 1;
    }

    private static Intrinsic OfConstructor(string type, string[] parameters)
    {
        if (parameters.Length == 0 || IsComparer(parameters[0]) || !Array.TrueForAll(parameters[1..], IsComparer))
        {
            return Intrinsic.None;
        }

        return type switch
        {
            "Nullable`1" => Intrinsic.Same,
            _ when parameters[0] == "Int32" => Intrinsic.None,
            "ReadOnlyCollection`1" or "ReadOnlyDictionary`2" or "ReadOnlySet`1" or "ReadOnlyObservableCollection`1" or "Collection`1"
                or "<>z__ReadOnlyArray`1" or "<>z__ReadOnlyList`1" => Intrinsic.View,
            _ when IsMemory(type) => Intrinsic.View,
            "List`1" or "Dictionary`2" or "ObservableCollection`1" or "Queue`1" or "LinkedList`1" or "SortedDictionary`2" or "SortedList`2"
                or "ConcurrentDictionary`2" or "ConcurrentQueue`1" => Intrinsic.Copy,
            "HashSet`1" or "SortedSet`1" => Intrinsic.SetCopy,
            _ => Intrinsic.None,
        };
    }

    private static bool IsComparer(string type) => type is "IEqualityComparer`1" or "IComparer`1";

    private static bool IsMemory(string type) => type is "Memory`1" or "ReadOnlyMemory`1" or "Span`1" or "ReadOnlySpan`1" or "ArraySegment`1";

    private static bool IsAmbient(Routine method) =>
        method.Name is "get_Now" or "get_UtcNow" or "get_Today" or "GetUtcNow" or "GetLocalNow" or "GetCurrentInstant" or "GetTimestamp" or "StartNew" or "CreateVersion7"
        || (method.Owner is "System.Random" or "System.Security.Cryptography.RandomNumberGenerator" or "System.Environment" && method.Name is not ("get_Shared" or "get_NewLine" or Routine.Constructor))
        || (method is { IsStatic: true, Arity: 0 } && (method.Name.StartsWith("New", StringComparison.Ordinal) || method.Name.StartsWith("Generate", StringComparison.Ordinal)));
}
