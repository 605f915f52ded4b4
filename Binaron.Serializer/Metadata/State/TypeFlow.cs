using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Metadata.State;

/// <summary>What the code of a type and of its base classes does with their fields. Each routine is followed once, when it is first asked for.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = Trimming.ModelsAreKept)]
[UnconditionalSuppressMessage("Trimming", "IL2075", Justification = Trimming.ModelsAreKept)]
internal sealed class TypeFlow
{
    public const int NoSelf = -1;

    private const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>How many calls deep the type's own code is followed, and the code of other types beside it.</summary>
    private const int Deepest = 24;
    private const int DeepestOutside = 3;

    private static readonly ConditionalWeakTable<Type, TypeFlow> Cache = [];

    private readonly Lock _lock = new();
    private readonly List<Type> _levels = [];
    private readonly List<string> _names = [];
    private readonly List<FieldInfo> _fields = [];
    private readonly List<string> _keys = [];
    private readonly Dictionary<string, Summary?> _summaries = [];
    private readonly List<Routine> _running = [];
    private readonly List<Routine>?[] _routines;
    private List<(Routine Routine, Summary Summary)>? _entries;

    private TypeFlow(Type type)
    {
        for (Type? level = type; level is not null && level != typeof(object) && level != typeof(ValueType); level = level.BaseType)
        {
            _levels.Add(level);
            _names.Add(Routine.NameOf(level));
            _fields.AddRange(level.GetFields(Declared));
        }

        _keys.AddRange(_fields.ConvertAll(KeyOf));
        _routines = new List<Routine>?[_levels.Count];
        FirstArgument = Roots.FirstField + _fields.Count;
        Fields = Bits.Range(Roots.FirstField, FirstArgument);
    }

    /// <summary>The root of a routine's first argument, which is the instance if it has one.</summary>
    public int FirstArgument { get; }

    public Bits Fields { get; }

    /// <summary>Whatever can be called from outside, of the type and of the types nested in it, with what it does.</summary>
    public List<(Routine Routine, Summary Summary)> Entries
    {
        get
        {
            lock (_lock)
            {
                return _entries ??= FindEntries();
            }
        }
    }

    public FieldInfo this[int root] => _fields[root - Roots.FirstField];

    public static TypeFlow Of(Type type) => Cache.GetValue(type, static type => new TypeFlow(type));

    public static string KeyOf(FieldInfo field) => $"{Routine.NameOf(field.DeclaringType!)}.{field.Name}";

    public int RootOf(string key) => _keys.IndexOf(key) is >= 0 and var index ? Roots.FirstField + index : Origin.NoRoot;

    public int RootOf(FieldInfo? field) => field is null ? Origin.NoRoot : RootOf(KeyOf(field));

    public Bits ArgumentsIn(Bits roots) => roots - Bits.Range(0, FirstArgument);

    public Bits FieldsOf(string level) => FieldsWhere(field => Routine.NameOf(field.DeclaringType!) == level);

    public Bits FieldsWhere(Predicate<FieldInfo> holds)
    {
        Bits found = Bits.None;
        foreach (int root in Fields)
        {
            found = holds(this[root]) ? found | Bits.Of(root) : found;
        }

        return found;
    }

    public bool IsLevel(string owner) => _names.Contains(owner);

    /// <summary>Whether it can see the private fields of the type or of a base class.</summary>
    public bool IsOwn(Routine routine) =>
        _names.Exists(name => routine.Owner.StartsWith(name, StringComparison.Ordinal) && (routine.Owner.Length == name.Length || routine.Owner[name.Length] == '+'));

    public bool IsRunning(Routine routine) => _running.Exists(other => other.Key == routine.Key);

    /// <summary>Whether the code of a level can be seen.</summary>
    public static bool CanSee(Type level) => CompiledRoutine.IsAvailable || ListedRoutine.Of(level) is not null;

    /// <summary>What a method of the instance does; null if its code cannot be seen.</summary>
    public Summary? Summarize(MethodBase? method) => method is not null && RoutineOf(method) is { } routine ? Summarize(routine, 0) : null;

    public Routine? RoutineOf(MethodBase method)
    {
        if (Trimming.CanEmit)
        {
            return new CompiledRoutine(method);
        }

        Type level = method.DeclaringType!;
        var definition = (MethodBase)(level.IsGenericType ? level.GetGenericTypeDefinition().GetMemberWithSameMetadataDefinitionAs(method) : method);
        string key = new Routine(Routine.NameOf(level), method.Name, CompiledRoutine.ParametersOf(definition), Traits.None).Key;
        return _levels.IndexOf(level) is >= 0 and var index && RoutinesOf(index).Find(routine => routine is ListedRoutine && routine.Key == key) is { } listed ? listed
            : CompiledRoutine.IsAvailable ? new CompiledRoutine(method)
            : null;
    }

    /// <summary>What a routine does when its argument at <paramref name="self"/> is the instance. Null if it cannot be followed from here.</summary>
    public Summary? Summarize(Routine routine, int self)
    {
        lock (_lock)
        {
            string key = $"{routine.Key} {self}";
            if (_summaries.TryGetValue(key, out Summary? known))
            {
                return known;
            }

            if (IsRunning(routine) || _running.Count >= Deepest || (!IsOwn(routine) && _running.FindAll(other => !IsOwn(other)).Count >= DeepestOutside))
            {
                return null;
            }

            _running.Add(routine);
            try
            {
                // A base class in another assembly has a listing of its own.
                Step[]? body = routine.Body ?? (_names.IndexOf(routine.Owner) is >= 0 and var level && routine is ListedRoutine ? Match(level, routine, Traits.None)?.Body : null);
                return _summaries[key] = body is null ? null : Flow.Run(this, routine, body, self);
            }
            finally
            {
                _running.RemoveAt(_running.Count - 1);
            }
        }
    }

    /// <summary>The code that a virtual call on the instance runs.</summary>
    public Routine Override(Routine called)
    {
        for (int level = 0; called.Is(Traits.Virtual) && level < _levels.Count && _names[level] != called.Owner; level++)
        {
            if (Match(level, called, Traits.Virtual) is { } found)
            {
                return found;
            }
        }

        return called;
    }

    private Routine? Match(int level, Routine called, Traits required)
    {
        List<Routine> named = RoutinesOf(level).FindAll(routine =>
            routine.Owner == _names[level] && routine.Arity == called.Arity && (required == Traits.None || routine.Is(required))
            && (routine.Name == called.Name || routine.Name.EndsWith("." + called.Name, StringComparison.Ordinal)));

        // A listing names a type parameter where an override names its argument.
        return named.Find(routine => routine.Parameters.SequenceEqual(called.Parameters))
            ?? (called is ListedRoutine && called.Owner.Contains('`', StringComparison.Ordinal) ? named.FirstOrDefault() : null);
    }

    private List<Routine> RoutinesOf(int level)
    {
        lock (_lock)
        {
            if (_routines[level] is null && (Trimming.CanEmit ? null : ListedRoutine.Of(_levels[level])) is var listed)
            {
                _routines[level] = listed ?? (CompiledRoutine.IsAvailable ? [.. Compiled(_levels[level])] : []);
            }

            return _routines[level]!;
        }
    }

    /// <summary>Closures and state machines are left out, since the methods that make them lead to their code.</summary>
    private static IEnumerable<Routine> Compiled(Type type) =>
        type.GetMethods(Declared | BindingFlags.Static).Concat<MethodBase>(type.GetConstructors(Declared))
            .Select(static method => (Routine)new CompiledRoutine(method))
            .Concat(type.GetNestedTypes(BindingFlags.Public | BindingFlags.NonPublic).Where(static nested => !nested.Name.StartsWith('<')).SelectMany(Compiled));

    /// <summary>The extension methods for the type in its own assembly, which can see its internal fields.</summary>
    public IEnumerable<Routine> FindExtensions() => _levels.Index().SelectMany(level =>
        RoutinesOf(level.Index).Exists(static routine => routine is ListedRoutine) || !CompiledRoutine.IsAvailable
            ? RoutinesOf(level.Index).Where(routine => !IsOwn(routine))
            : CompiledRoutine.ExtensionsOf(level.Item));

    private List<(Routine, Summary)> FindEntries()
    {
        List<(Routine, Summary)> entries = [];
        for (int level = 0; level < _levels.Count; level++)
        {
            foreach (Routine routine in RoutinesOf(level))
            {
                // Only a derived class's constructor calls a base class's, and only an override calls what it overrides.
                bool isOnInstance = !routine.IsStatic && routine.Owner == _names[level];
                bool isReachedFromDerived = isOnInstance && level > 0 && (routine.IsConstructor || Override(routine) != routine);
                if (routine.Is(Traits.Entry | Traits.Callback) && IsOwn(routine) && !isReachedFromDerived && Summarize(routine, isOnInstance ? 0 : NoSelf) is { } summary)
                {
                    entries.Add((routine, summary));
                }
            }
        }

        return entries;
    }
}
