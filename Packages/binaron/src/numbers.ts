import { bytes, form, invalid, take, view } from './cursor.js';
import { Decimal } from './decimal.js';

/** The powers of ten that a double holds exactly, so that one multiplication or division by them rounds as parsing would. */
const powers = new Float64Array(23).map((_, exponent) => Number(`1e${exponent}`));

/** Goes through hexadecimal text, which takes linear time at any length. */
export function bigintOf(source: ArrayLike<number>, start: number, length: number, isSigned?: boolean): bigint {
    let hex = '0x';
    for (let at = start + length; at-- > start;) {
        hex += (source[at]! + 256).toString(16).slice(1);
    }

    return isSigned ? BigInt.asIntN(length * 8, BigInt(hex)) : BigInt(hex);
}

export function fitInteger(value: bigint): unknown {
    if (Number.isSafeInteger(Number(value))) {
        return Number(value);
    }

    return form.bigint ? value : `${value}`;
}

/** An integer of one to four bytes. It reads the word that ends with them, so at least four bytes must lie before their end. */
function wordAt(start: number, length: number, isSigned?: boolean): number {
    const word = view.getInt32(start + length - 4, true);
    return isSigned ? word >> 32 - length * 8 : word >>> 32 - length * 8;
}

export function readInteger(length: number, isSigned: boolean): unknown {
    const start = take(length);
    if (length < 5) {
        return wordAt(start, length, isSigned);
    }

    const value = length < 9 && wordAt(start + 4, length - 4, isSigned) * 2 ** 32 + wordAt(start, 4);
    return Number.isSafeInteger(value) ? value : fitInteger(length === 8 && isSigned ? view.getBigInt64(start, true) : bigintOf(bytes, start, length, isSigned));
}

/** What a JSON number with this text becomes. */
export function fitNumber(text: string): unknown {
    if (form.decimals) {
        return new Decimal(text);
    }

    return /^-?\d{16,}$/.test(text) ? fitInteger(BigInt(text)) : Number(text);
}

/** Reads a magnitude of `length` bytes. `top` is its third word, which the raw form has before the others. */
export function readDecimal(length: number, scale: number, sign: number, top: number): unknown {
    const start = take(length);
    if (scale > 28) {
        invalid('decimal');
    }

    const low = wordAt(start, length < 4 ? length : 4);
    const high = length > 4 && length < 9 ? wordAt(start + 4, length - 4) * 2 ** 32 : 0;
    const isRounded = high >= 2 ** 53;
    if (form.decimals || top || length > 8 || scale > 20 || (isRounded && !scale)) {
        const digits = `${bigintOf(bytes, start, length) | BigInt(top) << 64n}`.padStart(scale + 1, '0');
        return fitNumber((sign ? '-' : '') + (scale ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits));
    }

    const power = powers[scale]!;
    let size = (high + low) / power;
    if (isRounded) {
        // Dekker's product gives the exact remainder, which corrects the last bit. Up to 10^20, the products of these halves are exact.
        const product = size * power;
        const a = Math.fround(size);
        const b = Math.fround(power);
        const lost = a * b - product + a * (power - b) + (size - a) * b + (size - a) * (power - b);
        size += (high - product + low - lost) / power;
    }

    return sign ? -size : size;
}

export const fitFloat = (value: number): unknown => isFinite(value) || form.nonFinite ? value : `${value}`;

/** The number with the fewest digits that `narrow` turns into this one: 0.1, and not 0.10000000149011612. */
export function shortest(value: number, narrow: (wide: number) => number): number {
    if (!value || !isFinite(value)) {
        return value;
    }

    const size = Math.abs(value);
    for (let places = -Math.floor(Math.log10(size)); ; places++) {
        const scaled = places < 0 ? size / 10 ** -places : size * 10 ** places;
        const nearest = roundToEven(scaled, 1);
        // Just above a power of two the gaps are wider, so the next number up may fit where the nearest does not.
        for (let digits = nearest; digits < nearest + 2; digits++) {
            const candidate = powers[places] ? digits / powers[places]! : Number(`${digits}e${-places}`);
            if (narrow(candidate) === size) {
                return value < 0 ? -candidate : candidate;
            }
        }
    }
}

const roundToEven = (size: number, unit: number): number => size + unit * 2 ** 52 - unit * 2 ** 52;

export function halfOf(bits: number): number {
    const exponent = bits >> 10 & 31;
    const fraction = bits & 1023;
    let size = exponent ? (fraction + 1024) * 2 ** (exponent - 25) : fraction * 2 ** -24;
    if (exponent === 31) {
        size = fraction ? NaN : Infinity;
    }

    return shortest(bits >> 15 ? -size : size, wide => roundToEven(wide, 2 ** (Math.max(Math.floor(Math.log2(wide)), -14) - 10)));
}
