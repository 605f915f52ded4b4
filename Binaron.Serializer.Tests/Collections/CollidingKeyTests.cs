using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;

namespace Binaron.Serializer.Tests.Collections;

public class CollidingKeyTests
{
    private const int Count = 4000;
    private const int Many = 30_000;

    private enum Wide : long;

    [Fact]
    public void Keys_with_one_hash_code_get_a_seeded_comparer()
    {
        Hardened(Folding);
        Hardened(i => (ulong)Folding(i));
        Hardened(i => (Wide)Folding(i));
        Hardened(i => (long?)Folding(i));
        Hardened(i => (object)Folding(i));
        Hardened(i => BitConverter.Int64BitsToDouble(Folding(i + 1)));
        Hardened(i => new decimal(i, i, 0, false, 0));
        Hardened(i => new Guid([.. BitConverter.GetBytes(Folding(i)), .. new byte[8]]));
        Hardened(i => new DateTime(Folding(i)));
        Hardened(i => new DateTimeOffset(Folding(i), TimeSpan.Zero));
        Hardened(i => new TimeSpan(Folding(i)));
    }

    [Fact]
    public void Keys_that_share_a_bucket_get_a_seeded_comparer()
    {
        int buckets = new HashSet<int>(Count).Capacity;
        Hardened(i => i * buckets);
    }

    [Fact]
    public void Ordinary_keys_keep_the_default_comparer()
    {
        var random = new Random(5);
        Hardened(i => i, isCrowded: false);
        Hardened(_ => random.NextInt64(), isCrowded: false);
        Hardened(i => new DateTime(2030, 1, 1).AddDays(i), isCrowded: false);
        Assert.Same(EqualityComparer<int>.Default, Convert<HashSet<int>>(new int[Many]).Comparer);
    }

    [Fact]
    public void The_seeded_comparer_keeps_the_meaning_of_equality()
    {
        HashSet<decimal> decimals = Convert<HashSet<decimal>>(Enumerable.Range(0, Count).Select(i => new decimal(i, i, 0, false, 0)).Append(1.50m));
        Assert.True(decimals.IsSupersetOf([1.5m, 1.5000m, -0.00m]));
        HashSet<double> doubles = Convert<HashSet<double>>(Enumerable.Range(0, Count).Select(i => BitConverter.Int64BitsToDouble(Folding(i))).Append(double.NaN));
        Assert.True(doubles.IsSupersetOf([-0.0, BitConverter.Int64BitsToDouble(long.MaxValue)]));
    }

    [Fact]
    public void Every_hashed_collection_is_guarded()
    {
        KeyValuePair<long, int>[] pairs = [.. Enumerable.Range(0, Count).Select(i => KeyValuePair.Create(Folding(i), i))];
        long[] keys = [.. pairs.Select(pair => pair.Key)];
        Assert.All(
            [
                Convert<Dictionary<long, int>>(pairs).Comparer,
                Convert<ConcurrentDictionary<long, int>>(pairs).Comparer,
                Convert<OrderedDictionary<long, int>>(pairs).Comparer,
                Convert<ImmutableDictionary<long, int>>(pairs).KeyComparer,
                Convert<FrozenDictionary<long, int>>(pairs).Comparer,
                Convert<ImmutableHashSet<long>>(keys).KeyComparer,
                Convert<FrozenSet<long>>(keys).Comparer,
            ],
            comparer => Assert.NotSame(EqualityComparer<long>.Default, comparer));
    }

    [Fact]
    public void Where_no_comparer_can_help_a_crowd_is_refused()
    {
        KeyValuePair<long, int>[] pairs = [.. Enumerable.Range(0, Many).Select(i => KeyValuePair.Create(Folding(i), i))];
        Refused<Map>(pairs);
        Refused<Hashtable>(pairs);
        Refused<Set>(pairs.Select(pair => pair.Key));
        Refused<HashSet<Id>>(pairs.Select(pair => new Id(pair.Key)));
        Assert.Equal(500, Convert<HashSet<Id>>(pairs.Take(500).Select(pair => new Id(pair.Key))).Count);

        static void Refused<T>(object items) => Assert.Contains("collide", Assert.Throws<BinaronException>(() => Convert<T>(items)).Message);
    }

    /// <summary>A number whose halves cancel in <see cref="long.GetHashCode"/>.</summary>
    private static long Folding(int i) => ((long)i << 32) | (uint)i;

    private static T Convert<T>(object items) => BinaronConvert.Deserialize<T>(BinaronConvert.SerializeToBytes(items));

    private static void Hardened<T>(Func<int, T> create, bool isCrowded = true)
    {
        T[] keys = [.. Enumerable.Range(0, Count).Select(create)];
        HashSet<T> set = Convert<HashSet<T>>(keys);
        Assert.True(isCrowded != ReferenceEquals(set.Comparer, EqualityComparer<T>.Default), typeof(T).Name);
        Assert.True(set.SetEquals(keys));
    }

    private sealed record Id(long Value);

    private sealed class Map : Dictionary<long, int>;

    private sealed class Set : HashSet<long>;
}
