using System.Globalization;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Binaron.Serializer.Buffers;

/// <summary>
/// Parses the common numbers of JSON's grammar, to exactly the values that the base library gives. Each method
/// returns the length of the number that starts the text, or 0 to decline it.
/// Invariant: no byte at or after <c>available</c> is read.
/// </summary>
internal static class NumberParser
{
    /// <summary>Any number of this many digits fits 64 bits.</summary>
    private const int SafeDigits = 19;

    private const int SmallestPower = -96;

    /// <summary>The leading 64 bits of the powers of ten from <see cref="SmallestPower"/>, rounded down.</summary>
    private static ReadOnlySpan<ulong> PowerBits =>
    [
        0x88B402F7FD75539B, 0xAAE103B5FCD2A881, 0xD59944A37C0752A2, 0x857FCAE62D8493A5, 0xA6DFBD9FB8E5B88E, 0xD097AD07A71F26B2,
        0x825ECC24C873782F, 0xA2F67F2DFA90563B, 0xCBB41EF979346BCA, 0xFEA126B7D78186BC, 0x9F24B832E6B0F436, 0xC6EDE63FA05D3143,
        0xF8A95FCF88747D94, 0x9B69DBE1B548CE7C, 0xC24452DA229B021B, 0xF2D56790AB41C2A2, 0x97C560BA6B0919A5, 0xBDB6B8E905CB600F,
        0xED246723473E3813, 0x9436C0760C86E30B, 0xB94470938FA89BCE, 0xE7958CB87392C2C2, 0x90BD77F3483BB9B9, 0xB4ECD5F01A4AA828,
        0xE2280B6C20DD5232, 0x8D590723948A535F, 0xB0AF48EC79ACE837, 0xDCDB1B2798182244, 0x8A08F0F8BF0F156B, 0xAC8B2D36EED2DAC5,
        0xD7ADF884AA879177, 0x86CCBB52EA94BAEA, 0xA87FEA27A539E9A5, 0xD29FE4B18E88640E, 0x83A3EEEEF9153E89, 0xA48CEAAAB75A8E2B,
        0xCDB02555653131B6, 0x808E17555F3EBF11, 0xA0B19D2AB70E6ED6, 0xC8DE047564D20A8B, 0xFB158592BE068D2E, 0x9CED737BB6C4183D,
        0xC428D05AA4751E4C, 0xF53304714D9265DF, 0x993FE2C6D07B7FAB, 0xBF8FDB78849A5F96, 0xEF73D256A5C0F77C, 0x95A8637627989AAD,
        0xBB127C53B17EC159, 0xE9D71B689DDE71AF, 0x9226712162AB070D, 0xB6B00D69BB55C8D1, 0xE45C10C42A2B3B05, 0x8EB98A7A9A5B04E3,
        0xB267ED1940F1C61C, 0xDF01E85F912E37A3, 0x8B61313BBABCE2C6, 0xAE397D8AA96C1B77, 0xD9C7DCED53C72255, 0x881CEA14545C7575,
        0xAA242499697392D2, 0xD4AD2DBFC3D07787, 0x84EC3C97DA624AB4, 0xA6274BBDD0FADD61, 0xCFB11EAD453994BA, 0x81CEB32C4B43FCF4,
        0xA2425FF75E14FC31, 0xCAD2F7F5359A3B3E, 0xFD87B5F28300CA0D, 0x9E74D1B791E07E48, 0xC612062576589DDA, 0xF79687AED3EEC551,
        0x9ABE14CD44753B52, 0xC16D9A0095928A27, 0xF1C90080BAF72CB1, 0x971DA05074DA7BEE, 0xBCE5086492111AEA, 0xEC1E4A7DB69561A5,
        0x9392EE8E921D5D07, 0xB877AA3236A4B449, 0xE69594BEC44DE15B, 0x901D7CF73AB0ACD9, 0xB424DC35095CD80F, 0xE12E13424BB40E13,
        0x8CBCCC096F5088CB, 0xAFEBFF0BCB24AAFE, 0xDBE6FECEBDEDD5BE, 0x89705F4136B4A597, 0xABCC77118461CEFC, 0xD6BF94D5E57A42BC,
        0x8637BD05AF6C69B5, 0xA7C5AC471B478423, 0xD1B71758E219652B, 0x83126E978D4FDF3B, 0xA3D70A3D70A3D70A, 0xCCCCCCCCCCCCCCCC,
        0x8000000000000000, 0xA000000000000000, 0xC800000000000000, 0xFA00000000000000, 0x9C40000000000000, 0xC350000000000000,
        0xF424000000000000, 0x9896800000000000, 0xBEBC200000000000, 0xEE6B280000000000, 0x9502F90000000000, 0xBA43B74000000000,
        0xE8D4A51000000000, 0x9184E72A00000000, 0xB5E620F480000000, 0xE35FA931A0000000, 0x8E1BC9BF04000000, 0xB1A2BC2EC5000000,
        0xDE0B6B3A76400000, 0x8AC7230489E80000, 0xAD78EBC5AC620000, 0xD8D726B7177A8000, 0x878678326EAC9000, 0xA968163F0A57B400,
        0xD3C21BCECCEDA100, 0x84595161401484A0, 0xA56FA5B99019A5C8, 0xCECB8F27F4200F3A, 0x813F3978F8940984, 0xA18F07D736B90BE5,
        0xC9F2C9CD04674EDE, 0xFC6F7C4045812296, 0x9DC5ADA82B70B59D, 0xC5371912364CE305, 0xF684DF56C3E01BC6, 0x9A130B963A6C115C,
        0xC097CE7BC90715B3, 0xF0BDC21ABB48DB20, 0x96769950B50D88F4, 0xBC143FA4E250EB31, 0xEB194F8E1AE525FD, 0x92EFD1B8D0CF37BE,
        0xB7ABC627050305AD, 0xE596B7B0C643C719, 0x8F7E32CE7BEA5C6F, 0xB35DBF821AE4F38B, 0xE0352F62A19E306E, 0x8C213D9DA502DE45,
        0xAF298D050E4395D6, 0xDAF3F04651D47B4C, 0x88D8762BF324CD0F, 0xAB0E93B6EFEE0053, 0xD5D238A4ABE98068, 0x85A36366EB71F041,
        0xA70C3C40A64E6C51, 0xD0CF4B50CFE20765, 0x82818F1281ED449F, 0xA321F2D7226895C7, 0xCBEA6F8CEB02BB39, 0xFEE50B7025C36A08,
        0x9F4F2726179A2245, 0xC722F0EF9D80AAD6, 0xF8EBAD2B84E0D58B, 0x9B934C3B330C8577, 0xC2781F49FFCFA6D5, 0xF316271C7FC3908A,
        0x97EDD871CFDA3A56, 0xBDE94E8E43D0C8EC, 0xED63A231D4C4FB27, 0x945E455F24FB1CF8, 0xB975D6B6EE39E436, 0xE7D34C64A9C85D44,
        0x90E40FBEEA1D3A4A, 0xB51D13AEA4A488DD, 0xE264589A4DCDAB14, 0x8D7EB76070A08AEC, 0xB0DE65388CC8ADA8, 0xDD15FE86AFFAD912,
        0x8A2DBF142DFCC7AB, 0xACB92ED9397BF996, 0xD7E77A8F87DAF7FB, 0x86F0AC99B4E8DAFD, 0xA8ACD7C0222311BC, 0xD2D80DB02AABD62B,
        0x83C7088E1AAB65DB, 0xA4B8CAB1A1563F52, 0xCDE6FD5E09ABCF26, 0x80B05E5AC60B6178, 0xA0DC75F1778E39D6, 0xC913936DD571C84C,
        0xFB5878494ACE3A5F, 0x9D174B2DCEC0E47B, 0xC45D1DF942711D9A, 0xF5746577930D6500, 0x9968BF6ABBE85F20, 0xBFC2EF456AE276E8,
    ];

    private static ReadOnlySpan<uint> Powers => [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

    /// <summary>Parses any number of JSON's grammar. One that is too large gives an infinity.</summary>
    public static double ParseDouble(ReadOnlySpan<byte> number) =>
        Read(ref MemoryMarshal.GetReference(number), number.Length, out double value) == number.Length
            ? value
            : double.Parse(number, NumberStyles.Float, CultureInfo.InvariantCulture);

    /// <summary>Reads the integer part of a number that has no sign.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out ulong value)
    {
        value = 0;
        nint length = ReadDigits(ref text, 0, available, ref value);
        return length > SafeDigits || (length > 1 && text == '0') ? 0 : length;
    }

    /// <summary>Reads the integer part of a number.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out long value)
    {
        nint sign = available > 0 && text == '-' ? 1 : 0;
        nint length = Read(ref Raw.At(ref text, sign), available - sign, out ulong size);
        value = ((long)size ^ -sign) + sign;
        return length == 0 || size - (ulong)sign > long.MaxValue ? 0 : length + sign;
    }

    /// <summary>Reads a number up to any exponent.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out decimal value)
    {
        nint length = ReadSignificand(ref text, available, out ulong digits, out int scale);
        value = length == 0 ? default : new decimal((int)digits, (int)(digits >> 32), 0, text == '-', (byte)scale);
        return length;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static nint Read(ref byte text, nint available, out float value)
    {
        // Rounding twice differs from rounding once only from a double midway between two floats.
        nint length = Read(ref text, available, out double wide);
        value = (float)wide;
        return (BitConverter.DoubleToUInt64Bits(wide) & 0x1FFFFFFF) != 0x10000000 && (float.IsNormal(value) || wide == 0) ? length : 0;
    }

    public static nint Read(ref byte text, nint available, out double value)
    {
        value = 0;
        nint length = ReadSignificand(ref text, available, out ulong digits, out int scale);
        if (length == 0)
        {
            return 0;
        }

        int power = -scale;
        if (length + 1 < available && (Raw.At(ref text, length) | 0x20) == 'e')
        {
            byte sign = Raw.At(ref text, length + 1);
            nint start = length + (sign is (byte)'-' or (byte)'+' ? 2 : 1);
            ulong exponent = 0;
            length = ReadDigits(ref text, start, available, ref exponent);
            if (length - start is 0 or > 3)
            {
                return 0;
            }

            power += sign == '-' ? -(int)exponent : (int)exponent;
        }

        ulong bits = digits == 0 ? 0 : Round(digits, power);
        value = BitConverter.UInt64BitsToDouble(bits | (text == '-' ? 1UL << 63 : 0));
        return bits != 0 || digits == 0 ? length : 0;
    }

    /// <summary>How many of the bytes, from the lowest, are below 10.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int CountDigits(ulong digits) => BitOperations.TrailingZeroCount(((digits + 0x7676767676767676) | digits) & 0x8080808080808080) >> 3;

    /// <summary>The number whose eight digits are the bytes, with the first in the lowest.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static uint Join(ulong digits)
    {
        ulong pairs = ((digits * ((10 << 8) + 1)) >> 8) & 0x00FF00FF00FF00FF;
        ulong fours = ((pairs * ((100 << 16) + 1)) >> 16) & 0x0000FFFF0000FFFF;
        return (uint)((fours * ((10_000UL << 32) + 1)) >> 32);
    }

    /// <summary>The bits of the double nearest to <paramref name="digits"/> times a power of ten, or 0 if 64 bits cannot tell.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static ulong Round(ulong digits, int power)
    {
        if ((uint)(power - SmallestPower) >= (uint)PowerBits.Length)
        {
            return 0;
        }

        // The true product is at least this one and less than two units above it, so it rounds alike unless a tie lies between.
        int shift = BitOperations.LeadingZeroCount(digits);
        ulong product = Math.BigMul(digits << shift, PowerBits[power - SmallestPower], out _);
        int dropped = 10 + (int)(product >> 63);
        ulong half = 1UL << (dropped - 1);
        if (((product + 1) & ((2 * half) - 2)) == half)
        {
            return 0;
        }

        // 217,706 / 65,536 is log2(10). The significand's leading bit, and any carry from rounding, add to the exponent.
        long exponent = ((217_706 * power) >> 16) + dropped - shift + 1075;
        return (ulong)(exponent << 52) + (((product >> (dropped - 1)) + 1) >> 1);
    }

    /// <summary>Reads a sign, an integer and a fraction, of which <paramref name="scale"/> is the length.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadSignificand(ref byte text, nint available, out ulong digits, out int scale)
    {
        scale = 0;
        nint sign = available > 0 && text == '-' ? 1 : 0;
        nint whole = Read(ref Raw.At(ref text, sign), available - sign, out digits);
        nint point = sign + whole;
        if (whole == 0 || point == available || Raw.At(ref text, point) != '.')
        {
            return whole == 0 ? 0 : point;
        }

        nint room = digits == 0 ? SafeDigits : SafeDigits - whole;
        nint end = ReadDigits(ref text, point + 1, available, ref digits);
        scale = (int)(end - point - 1);
        return scale == 0 || scale > room ? 0 : end;
    }

    /// <summary>Appends digits to <paramref name="value"/>, which may wrap around, and returns where they end or have become too many.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint ReadDigits(ref byte text, nint index, nint available, ref ulong value)
    {
        while (available - index >= 8)
        {
            ulong digits = Raw.Load<ulong>(ref text, index) ^ 0x3030303030303030;
            int count = CountDigits(digits);
            if (count == 0)
            {
                return index;
            }

            value = (value * Powers[count]) + Join(digits << (64 - (8 * count)));
            index += count;
            if (count < 8 || index > 3 * SafeDigits)
            {
                return index;
            }
        }

        for (; index < available && (uint)(Raw.At(ref text, index) - '0') is < 10 and uint digit; index++)
        {
            value = (value * 10) + digit;
        }

        return index;
    }
}
