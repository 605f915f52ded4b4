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
    public override WriteBody<TWriter, T> Writer<TWriter>(int first, int count) => new Writing<TWriter>(first, count);

    public override ReadBody<TReader, T> Reader<TReader>(int first, ConstructorInfo? constructor) => new Reading<TReader>(first, constructor, Calls(constructor));

    public override ArgumentBody<TReader, T> Arguments<TReader>() => new Constructing<TReader>();

    public override Accessor<T> Accessor(MemberModel[] models, ConstructorInfo? constructor) => new Access(
        new ReflectionAccessor<T>(models, constructor),
        Array.ConvertAll(models, model => IndexOf(model, isSetting: false)),
        Array.ConvertAll(models, model => IndexOf(model, isSetting: true)),
        Calls(constructor));

    private sealed class Writing<TWriter>(int first, int count) : WriteBody<TWriter, T>
        where TWriter : struct, IWireWriter, allows ref struct
    {
        public override int Write(ref TWriter writer, ref T owner, WriteSlot<TWriter>[] slots, int from) =>
            TBody.Write<TWriter, WireWriteOps<TWriter>>(ref writer, ref Unsafe.As<T, byte>(ref owner), slots, first, from, count);
    }

    private sealed class Reading<TReader>(int first, ConstructorInfo? constructor, bool constructs) : ReadBody<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override int Read(ref TReader reader, ref T owner, ReadSlot<TReader>[] slots, int from, int to)
        {
            if (owner is null && constructs)
            {
                Span<Cell> none = default;
                TBody.Construct<Span<Cell>, CellOps>(ref none, ref Unsafe.As<T, byte>(ref owner), null!);
            }
            else if (owner is null)
            {
                owner = (T)constructor!.Invoke(BindingFlags.DoNotWrapExceptions, null, null, null);
            }

            return TBody.Read<TReader, WireReadOps<TReader>>(ref reader, ref Unsafe.As<T, byte>(ref owner), slots, first, from, to);
        }
    }

    private sealed class Constructing<TReader> : ArgumentBody<TReader, T>
        where TReader : struct, IWireReader, allows ref struct
    {
        public override int Read(ref TReader reader, ref T value, ReadSlot<TReader>[] slots) =>
            TBody.Construct<TReader, WireReadOps<TReader>>(ref reader, ref Unsafe.As<T, byte>(ref value), slots);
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
