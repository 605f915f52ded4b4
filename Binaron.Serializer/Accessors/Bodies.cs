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
            BodyEmitter.EmitWriter(typeof(WriteBody<TWriter, T>), typeof(WriteOps<TWriter>), typeof(T), members));

    public static ReadBody<TReader, T> Reader<TReader, T>(MemberModel[] members, ConstructorInfo? constructor)
        where TReader : struct, IWireReader, allows ref struct =>
        (ReadBody<TReader, T>)Find(typeof(T), typeof(ReadBody<TReader, T>), members, constructor, () =>
            BodyEmitter.EmitReader(typeof(ReadBody<TReader, T>), typeof(ReadOps<TReader>), typeof(T), members, constructor, TReader.IsPositional));

    /// <summary>An accessor whose member numbers are places in <paramref name="members"/>.</summary>
    public static Accessor<T> Accessor<T>(MemberModel[] members, ConstructorInfo? constructor) =>
        (Accessor<T>)Find(typeof(T), typeof(Accessor<T>), members, constructor, () => AccessorEmitter.Emit(typeof(Accessor<T>), typeof(T), members, constructor));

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
