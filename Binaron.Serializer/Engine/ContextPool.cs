using System.Runtime.CompilerServices;

namespace Binaron.Serializer.Engine;

/// <summary>Each thread keeps a context for its synchronous calls. An asynchronous call takes it away while it lasts, or else borrows from a small shared pool.</summary>
internal static class ContextPool
{
    private static readonly WriteContext?[] SpareWriters = new WriteContext[4 * Environment.ProcessorCount];
    private static readonly ReadContext?[] SpareReaders = new ReadContext[4 * Environment.ProcessorCount];

    [ThreadStatic]
    private static WriteContext? t_writing;

    [ThreadStatic]
    private static ReadContext? t_reading;

    /// <summary>A context for a synchronous call. Its <c>End</c> is all that returns it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static WriteContext Writing() => t_writing is { IsInUse: false } context ? context : Another(ref t_writing);

    /// <inheritdoc cref="Writing"/>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ReadContext Reading() => t_reading is { IsInUse: false } context ? context : Another(ref t_reading);

    public static WriteContext BorrowWriting() => Borrow(ref t_writing, SpareWriters) ?? new();

    public static ReadContext BorrowReading() => Borrow(ref t_reading, SpareReaders) ?? new();

    public static void Return(WriteContext context) => Return(ref t_writing, SpareWriters, context);

    public static void Return(ReadContext context) => Return(ref t_reading, SpareReaders, context);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static T Another<T>(ref T? first)
        where T : CallContext, new()
    {
        CallContext context = first ??= new T();
        while (context.IsInUse)
        {
            context = context.Nested ??= new T();
        }

        return (T)context;
    }

    private static T? Borrow<T>(ref T? own, T?[] spares)
        where T : CallContext
    {
        if (own is { IsInUse: false } free)
        {
            own = null;
            return free;
        }

        for (int i = 0; i < spares.Length; i++)
        {
            if (spares[i] is not null && Interlocked.Exchange(ref spares[i], null) is { } context)
            {
                return context;
            }
        }

        return null;
    }

    private static void Return<T>(ref T? own, T?[] spares, T context)
        where T : class
    {
        if (own is null)
        {
            own = context;
            return;
        }

        int i = 0;
        while (i < spares.Length && (spares[i] is not null || Interlocked.CompareExchange(ref spares[i], context, null) is not null))
        {
            i++;
        }
    }
}
