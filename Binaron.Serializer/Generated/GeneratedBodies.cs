using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Generated;

/// <summary>
/// Puts generated code behind the classes that the emitter derives from. Invariant: <typeparamref name="TBody"/> was
/// generated for <typeparamref name="T"/>. The owner goes to it untyped, so that the call is direct in code that
/// reference types share.
/// </summary>
internal sealed class GeneratedBodies<T, TBody>(GeneratedParameter[]? parameters, GeneratedMember[] members) : Precompiled<T>(parameters, members)
    where TBody : struct, IBody
{
    private const int Unbounded = int.MaxValue;

    public override WriteBody<TWriter, T> Writer<TWriter>(Recipe recipe) => new Writing<TWriter>(RunsOf(recipe));

    public override ReadBody<TReader, T> Reader<TReader>(Recipe recipe) => new Reading<TReader>(RunsOf(recipe));

    public override WriteLane<TWriter, T> WriteLane<TWriter>(Recipe recipe) =>
        new WritingWhole<TWriter>(IsPlain(recipe, GetterOf), IsInOrder(recipe) ? null : new(RunsOf(recipe)));

    public override ReadLane<TReader, T>? ReadLane<TReader>(Recipe recipe)
    {
        bool constructs = Constructs(recipe);
        if (!constructs && recipe.Places.Length > 0)
        {
            return null;
        }

        return IsPlain(recipe, SetterOf) && !recipe.Adapts
            ? new ReadingWhole<TReader, DirectSteps>(recipe, constructs, null)
            : new ReadingWhole<TReader, AnySteps>(recipe, constructs, new(RunsOf(recipe)));
    }

    public override Accessor<T> Accessor(MemberModel[] models, ConstructorInfo? constructor) =>
        new Access(new ReflectionAccessor<T>(models, constructor), Array.ConvertAll(models, GetterOf), Array.ConvertAll(models, SetterOf), Calls(constructor));

    /// <summary>Whether the recipe has all the generated members, in their order.</summary>
    private bool IsInOrder(Recipe recipe) => recipe.Members.Length == Count && BeginsWith(recipe.Members);

    /// <summary>Whether it is in order, and no step needs looking at. The body detours for the members that it cannot move.</summary>
    private bool IsPlain(Recipe recipe, Func<MemberModel, int> mover) =>
        IsInOrder(recipe)
        && recipe.Members.Index().All(member => recipe.Steps[member.Index] == MemberStep.Direct || (mover(member.Item) < 0 && !recipe.Places.Contains(member.Index)));

    private Run[] RunsOf(Recipe recipe)
    {
        var runs = new Run[recipe.Members.Length];
        for (int slot = runs.Length - 1; slot >= 0; slot--)
        {
            int member = IndexOf(recipe.Members[slot]);
            bool goesOn = slot + 1 < runs.Length && runs[slot + 1] is { IsGenerated: true } next && next.Offset == member - slot;
            runs[slot] = new Run(member >= 0, member - slot, goesOn ? runs[slot + 1].End : slot + 1);
        }

        return runs;
    }

    /// <summary>The slots from one up to <paramref name="End"/> that follow each other in the generated code too.</summary>
    private readonly record struct Run(bool IsGenerated, int Offset, int End);

    private sealed class Writing<TWriter>(Run[] runs) : WriteBody<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public override int Write(ref TWriter writer, ref T owner, WriteSlot<TWriter>[] slots, int from)
        {
            ref byte variable = ref Unsafe.As<T, byte>(ref owner);
            int result = Slot.Done;
            while (result == Slot.Done && from < runs.Length)
            {
                Run run = runs[from];
                if (run.IsGenerated)
                {
                    result = TBody.Write<TWriter, WireWriteOps<TWriter, AnySteps>>(ref writer, ref variable, slots, run.Offset, from, run.End).Code;
                    from = run.End;
                }
                else
                {
                    result = WriteOps<TWriter>.Detour(ref writer, ref variable, slots, from) ? result : ~from;
                    from++;
                }
            }

            return result;
        }
    }

    private sealed class Reading<TReader>(Run[] runs) : ReadBody<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public override int Read(ref TReader reader, ref T owner, ReadSlot<TReader>[] slots, int from, int to)
        {
            int end;
            do
            {
                Run run = runs[from];
                end = run.IsGenerated ? Math.Min(run.End, to) : from + 1;
                from = run.IsGenerated
                    ? TBody.Read<TReader, WireReadOps<TReader, AnySteps>>(ref reader, ref Unsafe.As<T, byte>(ref owner), slots, run.Offset, from, end).Code
                    : base.Read(ref reader, ref owner, slots, from, end);
            }
            while (from == end && from < to && ReadOps<TReader>.Approach(ref reader, slots, from));
            return from;
        }
    }

    /// <summary>It goes through <paramref name="body"/> unless the recipe is in order.</summary>
    private sealed class WritingWhole<TWriter>(bool isPlain, Writing<TWriter>? body) : WriteLane<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        private readonly bool _isSealed = typeof(T).IsSealed;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public override bool Write(ref TWriter writer, T value)
        {
            if ((!typeof(T).IsValueType && (value is null || (!_isSealed && value.GetType() != typeof(T)))) || !Begin(ref writer))
            {
                return Decline(ref writer, value);
            }

            T owner = value;
            int result = isPlain ? TBody.Write<TWriter, WireWriteOps<TWriter, DirectSteps>>(ref writer, ref Unsafe.As<T, byte>(ref owner), Slots, 0, 0, Unbounded).Code
                : WriteBody(ref writer, value);
            if (result != Slot.Done)
            {
                return Stop(ref writer, value, result);
            }

            End(ref writer);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private int WriteBody(ref TWriter writer, T value) => body is null
            ? TBody.Write<TWriter, WireWriteOps<TWriter, AnySteps>>(ref writer, ref Unsafe.As<T, byte>(ref value), Slots, 0, 0, Unbounded).Code
            : body.Write(ref writer, ref value, Slots, 0);
    }

    /// <summary>Unless <paramref name="constructs"/>, the constructor takes nothing and the generated code does not call it.</summary>
    private sealed class ReadingWhole<TReader, TSteps>(Recipe recipe, bool constructs, Reading<TReader>? body) : ReadLane<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
        where TSteps : struct, ISteps
    {
        private readonly int _early = recipe.Early;
        private readonly int _count = recipe.Members.Length;
        private readonly bool _finishes = recipe.Finishes;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public override bool Read(ref TReader reader, ref T value)
        {
            if (!Begin(ref reader))
            {
                return Decline(ref reader, ref value);
            }

            ReadSlot<TReader>[] slots = Slots;
            int result = constructs ? TBody.Construct<TReader, WireReadOps<TReader, TSteps>>(ref reader, ref Unsafe.As<T, byte>(ref value), slots).Code : Create(ref reader, ref value);
            if (result != Slot.Done)
            {
                return StopEarly(ref reader, ref value, result);
            }

            if (_early < _count)
            {
                result = TSteps.Vary
                    ? body!.Read(ref reader, ref value, slots, _early, _count)
                    : TBody.Read<TReader, WireReadOps<TReader, DirectSteps>>(ref reader, ref Unsafe.As<T, byte>(ref value), slots, 0, _early, Unbounded).Code;
                if (result != _count || !WireReadOps<TReader, TSteps>.IsEnd(ref reader, slots, result))
                {
                    return Stop(ref reader, ref value, result);
                }
            }

            return !_finishes || Finish(ref reader, ref value);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Create(ref TReader reader, ref T value)
        {
            if (!WireReadOps<TReader, TSteps>.IsComplete(ref reader, Slots, 0))
            {
                return 0;
            }

            value = recipe.Constructor is { } constructor ? (T)constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null) : Blank.Of<T>();
            return Slot.Done;
        }
    }

    private sealed class Access(Accessor<T> fallback, int[] getters, int[] setters, bool constructs) : Accessor<T>
    {
        public override void Get(ref T owner, int member, ref Cell value)
        {
            if (getters[member] < 0)
            {
                fallback.Get(ref owner, member, ref value);
                return;
            }

            TBody.Write<Cell, CellOps>(ref value, ref Unsafe.As<T, byte>(ref owner), null!, getters[member], 0, 1);
        }

        public override void Set(ref T owner, int member, ref Cell value)
        {
            if (setters[member] < 0)
            {
                fallback.Set(ref owner, member, ref value);
                return;
            }

            TBody.Read<Cell, CellOps>(ref value, ref Unsafe.As<T, byte>(ref owner), null!, setters[member], 0, 1);
        }

        public override T Construct(Span<Cell> arguments)
        {
            if (!constructs)
            {
                return fallback.Construct(arguments);
            }

            T owner = default!;
            TBody.Create(ref Unsafe.As<T, byte>(ref owner), new ConstructorArguments(arguments));
            return owner;
        }
    }
}
