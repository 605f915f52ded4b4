using System.Numerics;
using Binaron.Serializer.Engine;

namespace Binaron.Serializer.Codecs.Scalars;

/// <summary>Binds scalars, enums and nullables.</summary>
internal static class ScalarBindings
{
    public static Binding? TryBind(Type type)
    {
        if (!type.IsValueType)
        {
            return type == typeof(string) ? new StringBinding() : null;
        }

        if (Nullable.GetUnderlyingType(type) is { } underlying)
        {
            return Binding.Create(typeof(NullableBinding<>), underlying);
        }

        ScalarKind kind = ScalarKinds.Of(type);
        return kind == ScalarKind.None ? null : type.IsEnum ? Binding.Create(typeof(ScalarBinding<>), type) : Of(kind);
    }

    /// <summary>Spelled out, so that every scalar works under Native AOT without being registered.</summary>
    private static Binding Of(ScalarKind kind) => kind switch
    {
        ScalarKind.Boolean => new ScalarBinding<bool>(),
        ScalarKind.Char => new ScalarBinding<char>(),
        ScalarKind.SByte => new ScalarBinding<sbyte>(),
        ScalarKind.Byte => new ScalarBinding<byte>(),
        ScalarKind.Int16 => new ScalarBinding<short>(),
        ScalarKind.UInt16 => new ScalarBinding<ushort>(),
        ScalarKind.Int32 => new ScalarBinding<int>(),
        ScalarKind.UInt32 => new ScalarBinding<uint>(),
        ScalarKind.Int64 => new ScalarBinding<long>(),
        ScalarKind.UInt64 => new ScalarBinding<ulong>(),
        ScalarKind.Int128 => new ScalarBinding<Int128>(),
        ScalarKind.UInt128 => new ScalarBinding<UInt128>(),
        ScalarKind.Half => new ScalarBinding<Half>(),
        ScalarKind.Single => new ScalarBinding<float>(),
        ScalarKind.Double => new ScalarBinding<double>(),
        ScalarKind.Decimal => new ScalarBinding<decimal>(),
        ScalarKind.DateTime => new ScalarBinding<DateTime>(),
        ScalarKind.TimeSpan => new ScalarBinding<TimeSpan>(),
        ScalarKind.DateOnly => new ScalarBinding<DateOnly>(),
        ScalarKind.TimeOnly => new ScalarBinding<TimeOnly>(),
        ScalarKind.Guid => new ScalarBinding<Guid>(),
        ScalarKind.DateTimeOffset => new ScalarBinding<DateTimeOffset>(),
        _ => new ScalarBinding<BigInteger>(),
    };
}
