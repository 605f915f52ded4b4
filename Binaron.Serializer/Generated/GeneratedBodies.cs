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
internal sealed class GeneratedBodies<T, TBody>(Type[]? parameters, string[] members) : Precompiled<T>(parameters, members)
    where TBody : struct, IBody
{
    private const int Unbounded = int.MaxValue;

    public override WriteBody<TWriter, T> Writer<TWriter>(int first, int count) => new Writing<TWriter>(first, count);

    public override ReadBody<TReader, T> Reader<TReader>(int first, ConstructorInfo? constructor) => new Reading<TReader>(first, constructor, Calls(constructor));

    public override WriteLane<TWriter, T> WriteLane<TWriter>(int first, int count) => new WritingWhole<TWriter>(IsAll(first, count) ? null : new(first, count));

    public override ReadLane<TReader, T> ReadLane<TReader>(int first, int count, ConstructorInfo? constructor, int arguments) =>
        new ReadingWhole<TReader>(IsAll(first, count) ? null : new(first, constructor, Calls(constructor)), constructor, Calls(constructor), arguments);

    public override Accessor<T> Accessor(MemberModel[] models, ConstructorInfo? constructor) => new Access(
        new ReflectionAccessor<T>(models, constructor),
        Array.ConvertAll(models, model => IndexOf(model, isSetting: false)),
        Array.ConvertAll(models, model => IndexOf(model, isSetting: true)),
        Calls(constructor));

    /// <summary>Calls a constructor that takes nothing.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Create(ref T owner, ConstructorInfo? constructor, bool isGenerated)
    {
        if (isGenerated)
        {
            Span<Cell> none = default;
            TBody.Construct<Span<Cell>, CellOps>(ref none, ref Unsafe.As<T, byte>(ref owner), null!);
        }
        else
        {
            owner = constructor is null ? default! : (T)constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null);
        }
    }

    private sealed class Writing<TWriter>(int first, int count) : WriteBody<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public override int Write(ref TWriter writer, ref T owner, WriteSlot<TWriter>[] slots, int from) =>
            TBody.Write<TWriter, WireWriteOps<TWriter>>(ref writer, ref Unsafe.As<T, byte>(ref owner), slots, first, from, count);
    }

    private sealed class Reading<TReader>(int first, ConstructorInfo? constructor, bool constructs) : ReadBody<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public override int Read(ref TReader reader, ref T owner, ReadSlot<TReader>[] slots, int from, int to)
        {
            if (owner is null)
            {
                Create(ref owner, constructor, constructs);
            }

            return TBody.Read<TReader, WireReadOps<TReader>>(ref reader, ref Unsafe.As<T, byte>(ref owner), slots, first, from, to);
        }
    }

    /// <summary>It goes through the body <paramref name="part"/> unless the run is all the members.</summary>
    private sealed class WritingWhole<TWriter>(Writing<TWriter>? part) : WriteLane<TWriter, T>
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
            int stopped = part is null
                ? TBody.Write<TWriter, WireWriteOps<TWriter>>(ref writer, ref Unsafe.As<T, byte>(ref owner), Slots, 0, 0, Unbounded)
                : WritePart(ref writer, value);
            if (stopped >= 0)
            {
                return Stop(ref writer, value, stopped);
            }

            End(ref writer);
            return true;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private int WritePart(ref TWriter writer, T value) => part!.Write(ref writer, ref value, Slots, 0);
    }

    /// <summary>As <see cref="WritingWhole{TWriter}"/>.</summary>
    private sealed class ReadingWhole<TReader>(Reading<TReader>? part, ConstructorInfo? constructor, bool constructs, int arguments) : ReadLane<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        /// <summary>What <see cref="IBody.Construct"/> returns when it has.</summary>
        private const int Constructed = int.MaxValue;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public override bool Read(ref TReader reader, ref T value)
        {
            if (!Begin(ref reader))
            {
                return Decline(ref reader, ref value);
            }

            ReadSlot<TReader>[] slots = Slots;
            if (!TReader.IsPositional && !ReadOps<TReader>.FirstName(ref reader, slots, 0))
            {
                return arguments == 0 ? Stop(ref reader, ref value, 0) : StopEarly(ref reader, ref value, 0);
            }

            if (arguments == 0)
            {
                Create(ref value, constructor, constructs);
            }
            else if (TBody.Construct<TReader, WireReadOps<TReader>>(ref reader, ref Unsafe.As<T, byte>(ref value), slots) is not Constructed and int result)
            {
                return StopEarly(ref reader, ref value, result);
            }
            else if (arguments == slots.Length)
            {
                return true;
            }

            int next = part is null
                ? TBody.Read<TReader, WireReadOps<TReader>>(ref reader, ref Unsafe.As<T, byte>(ref value), slots, 0, arguments, Unbounded)
                : part.Read(ref reader, ref value, slots, arguments, slots.Length);
            return (next >= slots.Length && reader.TryEndObject()) || Stop(ref reader, ref value, Math.Min(next, slots.Length));
        }
    }

    /// <summary>A single member is a run of one, with a cell in place of the message.</summary>
    private sealed class Access(Accessor<T> fallback, int[] getters, int[] setters, bool constructs) : Accessor<T>
    {
        public override void Get(ref T owner, int member, ref Cell value)
        {
            if (getters[member] < 0)
            {
                fallback.Get(ref owner, member, ref value);
                return;
            }

            var cells = new Span<Cell>(ref value);
            TBody.Write<Span<Cell>, CellOps>(ref cells, ref Unsafe.As<T, byte>(ref owner), null!, getters[member], 0, 1);
        }

        public override void Set(ref T owner, int member, ref Cell value)
        {
            if (setters[member] < 0)
            {
                fallback.Set(ref owner, member, ref value);
                return;
            }

            var cells = new Span<Cell>(ref value);
            TBody.Read<Span<Cell>, CellOps>(ref cells, ref Unsafe.As<T, byte>(ref owner), null!, setters[member], 0, 1);
        }

        public override T Construct(Span<Cell> arguments)
        {
            if (!constructs)
            {
                return fallback.Construct(arguments);
            }

            T owner = default!;
            TBody.Construct<Span<Cell>, CellOps>(ref arguments, ref Unsafe.As<T, byte>(ref owner), null!);
            return owner;
        }
    }
}
