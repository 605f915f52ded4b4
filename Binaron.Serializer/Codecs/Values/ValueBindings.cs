using System.Collections;
using System.Globalization;
using System.Net;
using System.Numerics;
using System.Text;
using Binaron.Serializer.Codecs.Surrogates;

namespace Binaron.Serializer.Codecs.Values;

/// <summary>
/// Binds the framework's value-like types, and refuses those that are not data. Types are recognised by name and
/// bound in methods of their own, so that a model which has none of them loads none of their assemblies.
/// </summary>
internal static class ValueBindings
{
    public static Binding? TryBind(Type type)
    {
        if (type.IsArray)
        {
            Type element = type.GetElementType()!;
            return element.IsPointer || element.IsFunctionPointer ? Refusal.Of(type, Refusal.Pointer) : null;
        }

        for (Type? level = type; level is not null; level = level.BaseType)
        {
            if (level.IsGenericType && level.Name != "ValueTask`1")
            {
                continue;
            }

            string name = $"{level.Namespace}.{level.Name}";
            if (WhyNotData(name) is { } reason)
            {
                return Refusal.Of(type, reason);
            }

            if (name is "System.Numerics.BFloat16" or "System.Numerics.Decimal32" or "System.Numerics.Decimal64" or "System.Numerics.Decimal128"
                && type.Assembly == typeof(object).Assembly)
            {
                return Binding.Create(typeof(FloatingBinding<>), type);
            }

            if (Find(name) is { } binding)
            {
                // The framework's own hidden subclasses, such as that of IPAddress.Loopback, add no state and cannot be declared.
                bool isSame = level == type || (!type.IsVisible && type.Assembly == level.Assembly);
                return isSame ? binding : Refusal.Of(type, $"it derives from {level.Name}, whose state is private");
            }
        }

        return null;
    }

    private static string? WhyNotData(string name) => name switch
    {
        "System.Delegate" or "System.Linq.Expressions.Expression" => "it is code, not data",
        "System.Reflection.MemberInfo" or "System.Reflection.Assembly" or "System.Reflection.Module" or "System.Reflection.ParameterInfo" =>
            "it describes code, and a message never loads any",
        "System.IO.Stream" or "System.IO.TextReader" or "System.IO.TextWriter" => "it is a source or destination of data, and reading it would use it up",
        "System.Threading.Tasks.Task" or "System.Threading.Tasks.ValueTask" or "System.Threading.Tasks.ValueTask`1" =>
            "it is work in progress (await it and serialize the result)",
        "System.Threading.CancellationToken" or "System.Threading.CancellationTokenSource" or "System.Threading.Thread" or "System.Threading.WaitHandle"
            or "System.Runtime.InteropServices.SafeHandle" or "System.Runtime.InteropServices.CriticalHandle" or "System.Runtime.InteropServices.GCHandle"
            or "System.RuntimeTypeHandle" or "System.RuntimeMethodHandle" or "System.RuntimeFieldHandle" => "it means nothing outside its process",
        _ => null,
    };

    private static Binding? Find(string name) =>
        name.StartsWith("System.Net.", StringComparison.Ordinal) ? FindNetwork(name)
        : name.StartsWith("System.Numerics.", StringComparison.Ordinal) ? FindNumeric(name)
        : name is "System.Uri" or "System.Version" or "System.Index" or "System.Range" or "System.IntPtr" or "System.UIntPtr" or "System.TimeZoneInfo"
            or "System.Text.Rune" or "System.Text.StringBuilder" or "System.Globalization.CultureInfo" or "System.Collections.BitArray" ? FindOther(name)
        : null;

    private static SurrogateBinding? FindNetwork(string name) => name switch
    {
        "System.Net.IPAddress" => As<IPAddress, string>(address => address.ToString(), ValueText.ParseAddress),
        "System.Net.IPEndPoint" => As<IPEndPoint, string>(endPoint => endPoint.ToString(), ValueText.ParseEndPoint),
        "System.Net.IPNetwork" => As<IPNetwork, string>(network => network.ToString(), IPNetwork.Parse),
        _ => null,
    };

    private static Binding? FindNumeric(string name) => name switch
    {
        "System.Numerics.Complex" => new ComponentsBinding<Complex, double>("Real Imaginary"),
        "System.Numerics.Vector2" => new ComponentsBinding<Vector2, float>("X Y"),
        "System.Numerics.Vector3" => new ComponentsBinding<Vector3, float>("X Y Z"),
        "System.Numerics.Vector4" => new ComponentsBinding<Vector4, float>("X Y Z W"),
        "System.Numerics.Quaternion" => new ComponentsBinding<Quaternion, float>("X Y Z W"),
        "System.Numerics.Matrix3x2" => new ComponentsBinding<Matrix3x2, float>("M11 M12 M21 M22 M31 M32"),
        "System.Numerics.Matrix4x4" => new ComponentsBinding<Matrix4x4, float>("M11 M12 M13 M14 M21 M22 M23 M24 M31 M32 M33 M34 M41 M42 M43 M44"),
        _ => null,
    };

    private static SurrogateBinding FindOther(string name) => name switch
    {
        "System.Uri" => As<Uri, string>(ValueText.Format, text => new Uri(text, UriKind.RelativeOrAbsolute)),
        "System.Version" => As<Version, string>(version => version.ToString(), Version.Parse),
        "System.Index" => As<Index, string>(index => index.ToString(), ValueText.ParseIndex),
        "System.Range" => As<Range, string>(range => range.ToString(), ValueText.ParseRange),
        "System.IntPtr" => As<nint, long>(number => number, number => checked((nint)number)),
        "System.UIntPtr" => As<nuint, ulong>(number => number, number => checked((nuint)number)),
        "System.TimeZoneInfo" => As<TimeZoneInfo, string>(ValueText.Format, ValueText.ParseZone),
        "System.Text.Rune" => As<Rune, string>(rune => rune.ToString(), ValueText.ParseRune),
        "System.Text.StringBuilder" => As<StringBuilder, string>(builder => builder.ToString(), text => new StringBuilder(text)),
        "System.Globalization.CultureInfo" => As<CultureInfo, string>(ValueText.Format, ValueText.ParseCulture),
        _ => As<BitArray, bool[]>(ToFlags, flags => new BitArray(flags)),
    };

    private static SurrogateBinding As<T, TSurrogate>(Func<T, TSurrogate> to, Func<TSurrogate, T> from) => SurrogateBinding.Fixed(Surrogate.Create(to, from));

    private static bool[] ToFlags(BitArray bits)
    {
        bool[] flags = new bool[bits.Length];
        bits.CopyTo(flags, 0);
        return flags;
    }
}
