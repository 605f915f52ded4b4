using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Writes an object's members, each through <see cref="WriteOps{TWriter}"/>. This one does it by detours; emitted and generated ones override that.</summary>
internal class WriteBody<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>Writes the members from <paramref name="from"/> on. Returns <see cref="Slot.Done"/>, or the complement of the one that stopped.</summary>
    public virtual int Write(ref TWriter writer, ref T owner, WriteSlot<TWriter>[] slots, int from)
    {
        while (from < slots.Length && WriteOps<TWriter>.Detour(ref writer, ref Unsafe.As<T, byte>(ref owner), slots, from))
        {
            from++;
        }

        return from < slots.Length ? ~from : Slot.Done;
    }
}

/// <summary>Reads members into an instance, each through <see cref="ReadOps{TReader}"/>. This one does it by detours; emitted and generated ones override that.</summary>
internal class ReadBody<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>
    /// Reads the members from <paramref name="from"/>, whose name is consumed, up to <paramref name="to"/> or, where
    /// there are names, until another one comes. The result is as <see cref="Slot"/> describes it.
    /// </summary>
    public virtual int Read(ref TReader reader, ref T owner, ReadSlot<TReader>[] slots, int from, int to)
    {
        do
        {
            if (!ReadOps<TReader>.Detour(ref reader, ref Unsafe.As<T, byte>(ref owner), slots, from))
            {
                return ~from;
            }
        }
        while (++from < to && ReadOps<TReader>.Approach(ref reader, slots, from));
        return from;
    }
}

/// <summary>Reaches single members, in any format, for the general codecs.</summary>
internal abstract class Accessor<T>
{
    public abstract void Get(ref T owner, int member, ref Cell value);

    public abstract void Set(ref T owner, int member, ref Cell value);

    /// <summary>Calls the constructor with one cell for each parameter.</summary>
    public abstract T Construct(Span<Cell> arguments);
}

/// <summary>The only code that exists per type. It is produced once for each recipe, and kept with the type.</summary>
internal static class Bodies
{
    private static readonly ConditionalWeakTable<Type, List<Entry>> Cache = [];

    public static WriteBody<TWriter, T> Writer<TWriter, T>(Recipe recipe)
        where TWriter : struct, IWireWriter, allows ref struct =>
        Generated<T>(recipe) is { } code ? code.Writer<TWriter>(recipe) : (WriteBody<TWriter, T>?)Emitted(typeof(T), typeof(WriteBody<TWriter, T>), recipe, () =>
            Trimming.CanEmit ? BodyEmitter.EmitWriter(typeof(WriteBody<TWriter, T>), typeof(WriteOps<TWriter>), typeof(T), recipe) : throw new UnreachableException()) ?? new();

    public static ReadBody<TReader, T> Reader<TReader, T>(Recipe recipe)
        where TReader : struct, IWireReader, allows ref struct =>
        Generated<T>(recipe) is { } code ? code.Reader<TReader>(recipe) : (ReadBody<TReader, T>?)Emitted(typeof(T), typeof(ReadBody<TReader, T>), recipe, () =>
            Trimming.CanEmit ? BodyEmitter.EmitReader(typeof(ReadBody<TReader, T>), typeof(ReadOps<TReader>), typeof(T), recipe, TReader.IsPositional) : throw new UnreachableException()) ?? new();

    /// <summary>Null if there is none to be had.</summary>
    public static WriteLane<TWriter, T>? WriteLane<TWriter, T>(Recipe recipe)
        where TWriter : struct, IWireWriter, allows ref struct =>
        Generated<T>(recipe)?.WriteLane<TWriter>(recipe) ?? (WriteLane<TWriter, T>?)Emitted(typeof(T), typeof(WriteLane<TWriter, T>), recipe, () =>
            Trimming.CanEmit ? LaneEmitter.EmitWriter(typeof(WriteLane<TWriter, T>), typeof(WriteOps<TWriter>), typeof(T), recipe, TWriter.IsPositional) : throw new UnreachableException());

    /// <summary>Null if there is none to be had.</summary>
    public static ReadLane<TReader, T>? ReadLane<TReader, T>(Recipe recipe)
        where TReader : struct, IWireReader, allows ref struct =>
        Generated<T>(recipe)?.ReadLane<TReader>(recipe) ?? (ReadLane<TReader, T>?)Emitted(typeof(T), typeof(ReadLane<TReader, T>), recipe, () =>
            Trimming.CanEmit ? ReadLaneEmitter.Emit(typeof(ReadLane<TReader, T>), typeof(ReadOps<TReader>), typeof(T), recipe, TReader.IsPositional) : throw new UnreachableException());

    /// <summary>An accessor whose member numbers are places in <paramref name="members"/>.</summary>
    public static Accessor<T> Accessor<T>(MemberModel[] members, ConstructorInfo? constructor) =>
        Array.Exists(members, static member => member.IsStatic) ? new ReflectionAccessor<T>(members, constructor)
        : Registrations.Find(typeof(T)) is Precompiled<T> code && (!Trimming.CanEmit || code.Covers(members, constructor))
            ? code.Accessor(members, constructor)
            : (Accessor<T>?)Emitted(typeof(T), typeof(Accessor<T>), new Recipe(members, []) { Constructor = constructor }, () =>
                Trimming.CanEmit ? AccessorEmitter.Emit(typeof(Accessor<T>), typeof(T), members, constructor) : throw new UnreachableException())
                ?? new ReflectionAccessor<T>(members, constructor);

    /// <summary>The type's generated code, unless it was made for other members and better can be emitted.</summary>
    private static Precompiled<T>? Generated<T>(Recipe recipe) =>
        Registrations.Find(typeof(T)) is Precompiled<T> code && (!Trimming.CanEmit || code.BeginsWith(recipe.Members)) ? code : null;

    private static object? Emitted(Type owner, Type kind, Recipe recipe, Func<object> emit)
    {
        if (!Trimming.CanEmit)
        {
            return null;
        }

        List<Entry> entries = Cache.GetOrCreateValue(owner);
        lock (entries)
        {
            foreach (Entry entry in entries)
            {
                if (entry.Kind == kind && entry.Recipe.IsAlike(recipe))
                {
                    return entry.Code;
                }
            }

            entries.Add(new Entry(kind, recipe, emit()));
            return entries[^1].Code;
        }
    }

    private sealed record Entry(Type Kind, Recipe Recipe, object Code);
}
