using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Accessors;

/// <summary>Straight-line code that writes a run of members, each through <see cref="WriteOps{TWriter}"/>.</summary>
internal abstract class WriteBody<TWriter, T>
    where TWriter : struct, IWireWriter, allows ref struct
{
    /// <summary>Writes the members from <paramref name="from"/> on. Returns -1, or the index of the member that returned false.</summary>
    public abstract int Write(ref TWriter writer, ref T owner, WriteSlot<TWriter>[] slots, int from);
}

/// <summary>Straight-line code that reads a run of members, each through <see cref="ReadOps{TReader}"/>.</summary>
internal abstract class ReadBody<TReader, T>
    where TReader : struct, IWireReader, allows ref struct
{
    /// <summary>
    /// Reads the members from <paramref name="from"/>, whose name is consumed, up to <paramref name="to"/> or, where
    /// there are names, until another one comes. Returns the index of the first member not begun, or the complement
    /// of the one that stopped. A body that was given a constructor first calls it if the owner is null.
    /// </summary>
    public abstract int Read(ref TReader reader, ref T owner, ReadSlot<TReader>[] slots, int from, int to);
}

/// <summary>Reaches single members, in any format, for whatever a body does not cover.</summary>
internal abstract class Accessor<T>
{
    public abstract void Get(ref T owner, int member, ref Cell value);

    public abstract void Set(ref T owner, int member, ref Cell value);

    /// <summary>Calls the constructor with one cell for each parameter.</summary>
    public abstract T Construct(Span<Cell> arguments);
}

/// <summary>The only code that exists per type. It depends on no options, so it is produced once and kept with the type.</summary>
internal static class Bodies
{
    private static readonly ConditionalWeakTable<Type, List<Entry>> Cache = [];

    public static WriteBody<TWriter, T> Writer<TWriter, T>(MemberModel[] members)
        where TWriter : struct, IWireWriter, allows ref struct =>
        (WriteBody<TWriter, T>)Find(typeof(T), typeof(WriteBody<TWriter, T>), members, null, () =>
            Covering(typeof(T), members, isSetting: false) is Precompiled<T> code ? code.Writer<TWriter>(code.IndexOf(members[0], isSetting: false), members.Length)
            : Trimming.CanEmit ? BodyEmitter.EmitWriter(typeof(WriteBody<TWriter, T>), typeof(WriteOps<TWriter>), typeof(T), members)
            : throw new UnreachableException());

    public static ReadBody<TReader, T> Reader<TReader, T>(MemberModel[] members, ConstructorInfo? constructor)
        where TReader : struct, IWireReader, allows ref struct =>
        (ReadBody<TReader, T>)Find(typeof(T), typeof(ReadBody<TReader, T>), members, constructor, () =>
            Covering(typeof(T), members, isSetting: true) is Precompiled<T> code ? code.Reader<TReader>(code.IndexOf(members[0], isSetting: true), constructor)
            : Trimming.CanEmit ? BodyEmitter.EmitReader(typeof(ReadBody<TReader, T>), typeof(ReadOps<TReader>), typeof(T), members, constructor, TReader.IsPositional)
            : throw new UnreachableException());

    /// <summary>A lane for members that one body could write.</summary>
    public static WriteLane<TWriter, T> WriteLane<TWriter, T>(MemberModel[] members)
        where TWriter : struct, IWireWriter, allows ref struct =>
        (WriteLane<TWriter, T>)Find(typeof(T), typeof(WriteLane<TWriter, T>), members, null, () =>
            Covering(typeof(T), members, isSetting: false) is Precompiled<T> code ? code.WriteLane<TWriter>(code.IndexOf(members[0], isSetting: false), members.Length)
            : Trimming.CanEmit ? LaneEmitter.EmitWriter(typeof(WriteLane<TWriter, T>), typeof(WriteOps<TWriter>), typeof(T), members)
            : throw new UnreachableException());

    /// <summary>
    /// A lane for a constructor whose parameter <c>i</c> takes the member at <c>places[i]</c>, and the members after those,
    /// which one body could read. Null if there is none to be had.
    /// </summary>
    public static ReadLane<TReader, T>? ReadLane<TReader, T>(MemberModel[] members, ConstructorInfo? constructor, int[] places)
        where TReader : struct, IWireReader, allows ref struct
    {
        int count = places.Length;
        if (Covering(typeof(T), members.AsSpan(count), isSetting: true) is Precompiled<T> code && (count == 0 || (code.Calls(constructor) && AreInOrder(places))))
        {
            return code.ReadLane<TReader>(count == members.Length ? 0 : code.IndexOf(members[count], isSetting: true) - count, members.Length, constructor, count);
        }

        return !Trimming.CanEmit ? null : (ReadLane<TReader, T>)Find(typeof(T), typeof(ReadLane<TReader, T>), members, constructor, () =>
            Trimming.CanEmit ? LaneEmitter.EmitReader(typeof(ReadLane<TReader, T>), typeof(ReadOps<TReader>), typeof(T), members, constructor, places, TReader.IsPositional)
            : throw new UnreachableException());
    }

    /// <summary>An accessor whose member numbers are places in <paramref name="members"/>.</summary>
    public static Accessor<T> Accessor<T>(MemberModel[] members, ConstructorInfo? constructor) =>
        (Accessor<T>)Find(typeof(T), typeof(Accessor<T>), members, constructor, () =>
            Registrations.Find(typeof(T)) is Precompiled<T> code && (!Trimming.CanEmit || code.Covers(members, constructor)) ? code.Accessor(members, constructor)
            : Trimming.CanEmit ? AccessorEmitter.Emit(typeof(Accessor<T>), typeof(T), members, constructor)
            : new ReflectionAccessor<T>(members, constructor));

    /// <summary>Where a body that starts at <paramref name="start"/> can end, at the latest at <paramref name="end"/>. Only the emitter can produce any run.</summary>
    public static int Reach(Type owner, MemberModel[] members, int start, int end, bool isSetting) =>
        Trimming.CanEmit ? end : start + ((Registrations.Find(owner) as Precompiled)?.Covered(members.AsSpan(start..end), isSetting) ?? 0);

    private static bool AreInOrder(int[] places) => places.SequenceEqual(Enumerable.Range(0, places.Length));

    private static Precompiled? Covering(Type owner, ReadOnlySpan<MemberModel> members, bool isSetting) =>
        Registrations.Find(owner) is Precompiled code && code.Covered(members, isSetting) == members.Length ? code : null;

    private static object Find(Type owner, Type kind, MemberModel[] members, ConstructorInfo? constructor, Func<object> produce)
    {
        List<Entry> entries = Cache.GetOrCreateValue(owner);
        lock (entries)
        {
            foreach (Entry entry in entries)
            {
                if (entry.Kind == kind && entry.Constructor == constructor && members.AsSpan().SequenceEqual(entry.Members))
                {
                    return entry.Code;
                }
            }

            entries.Add(new Entry(kind, members, constructor, produce()));
            return entries[^1].Code;
        }
    }

    private sealed record Entry(Type Kind, MemberModel[] Members, ConstructorInfo? Constructor, object Code);
}
