import { Decimal, numberGrammar } from './decimal.js';
import { BinaronError, type BinaronErrorKind } from './error.js';
import { type PathKey, placed } from './faults.js';
import { Flag, Kind, Tag, typedArrays } from './format.js';
import type { EncodeOptions } from './options.js';
import { boundary, Size, writeByte, writeBytes, writeCounted, writeDefinition, writeMessage, writeNumber, writeString } from './output.js';
import { bytesOf, textOf } from './platform.js';
import type { Members } from './shapes.js';
import { endOfTime, unixEpoch } from './time.js';

interface Job extends EncodeOptions {
    readonly shared: Map<object, number> | undefined;
    /** The shapes' numbers by their names as JSON. */
    readonly shapes: Map<string, number>;
    /** After a fault, the way to it. */
    readonly trail: PathKey[];
}

let job: Job;

/**
 * Writes a value as one message. Plain data is treated as `JSON.stringify` treats it, and `bigint`, `Decimal`, `Date`, `Map`,
 * `Set` and typed arrays keep their types.
 * @throws {BinaronError} If the value has an object whose state cannot be seen, such as a promise.
 */
export function encode(value: unknown, options?: EncodeOptions): Uint8Array<ArrayBuffer> {
    const outer = job;
    job = { ...options, shared: options?.references ? new Map() : undefined, shapes: new Map(), trail: [] };
    try {
        return writeMessage(job.shared ? Flag.References : 0, job.checksum, () => writeValue(plainOf(value, ''), 0));
    } catch (error) {
        throw placed(error, job.trail);
    } finally {
        job = outer;
    }
}

function refuse(what: string, kind: BinaronErrorKind = 'unsupported'): never {
    throw new BinaronError(kind, `Cannot write ${what}`);
}

/** What stands for a value, which is undefined if `JSON.stringify` would leave it out. */
function plainOf(value: unknown, key: string | number): unknown {
    if (typeof value === 'object' || typeof value === 'function') {
        const toJSON = (value as Members | null)?.toJSON;
        if (typeof toJSON === 'function' && !keepsItsType(value!, toJSON)) {
            value = toJSON.call(value, `${key}`);
        }
    }

    return typeof value === 'function' || typeof value === 'symbol' ? undefined : value;
}

/** A Date has a form of its own too, unless the program gave it another `toJSON`. */
const keepsItsType = (value: object, toJSON: unknown): boolean =>
    value instanceof Decimal || ArrayBuffer.isView(value) || (value instanceof Date ? toJSON === Date.prototype.toJSON : typeOf(value) === 'Date');

/** The name of the class, which also holds for a value from another frame or context. */
const typeOf = (value: unknown): string => ({}).toString.call(value).slice(8, -1);

/** Writes what `plainOf` gave. `key` is where the value lies in its container. */
function writeValue(value: unknown, depth: number, key?: PathKey): void {
    boundary();
    if (typeof value === 'string') {
        if (value.length > Size.Part) {
            writeParts(Tag.StringParts, value);
        } else {
            writeString(value);
        }
    } else if (typeof value === 'number') {
        writeNumber(value);
    } else if (typeof value === 'boolean') {
        writeByte(value ? Tag.True : Tag.False);
    } else if (value === null || value === undefined) {
        writeByte(Tag.Null);
    } else {
        try {
            writeOther(value, depth);
        } catch (error) {
            job.trail.unshift(key);
            throw error;
        }
    }
}

function writeParts(tag: Tag, units: string | number[]): void {
    writeCounted(tag, units.length);
    for (let at = 0; at < units.length; at += Size.Part) {
        const part = units.slice(at, at + Size.Part);
        boundary();
        writeString(typeof part === 'string' ? part : textOf(part));
    }
}

/** The shortest two's complement, by way of hexadecimal text, which takes linear time. */
function littleEndian(value: bigint): number[] {
    const hex = (value < 0 ? ~value : value).toString(16);
    const padded = hex.padStart(hex.length + (hex >= '8' ? 2 : 1) & ~1, '0');
    return padded.match(/../g)!.map(pair => +`0x${pair}` ^ (value < 0 ? 255 : 0)).reverse();
}

function writeOther(value: NonNullable<unknown>, depth: number): void {
    if (Array.isArray(value)) {
        return writeContainer(value, depth, writeSequence);
    }

    if (value.constructor === Object) {
        return writeContainer(value as Members, depth, writeObject);
    }

    const type = typeOf(value);
    const kind = /^(ArrayBuffer|DataView|Uint8ClampedArray)$/.test(type) ? Kind.Byte : typedArrays.findIndex(array => array?.name === type);
    if (value instanceof Decimal) {
        writeDecimal(value.text);
    } else if (type === 'Object') {
        writeContainer(value as Members, depth, writeObject);
    } else if (type === 'Map') {
        writeContainer(value as Map<unknown, unknown>, depth, writeMap);
    } else if (type === 'Set') {
        writeContainer(value as Set<unknown>, depth, (set, inner) => writeSequence([...set], inner));
    } else if (type === 'BigInt') {
        writeBigInt(value.valueOf() as bigint);
    } else if (type === 'Date') {
        writeDate(value as Date);
    } else if (kind > 0) {
        writeRawArray(kind, bytesOf(value as ArrayBuffer));
    } else if (type === 'Number' || type === 'String' || type === 'Boolean') {
        writeValue(value.valueOf(), depth);
    } else {
        refuse(`a ${type}`);
    }
}

function writeBigInt(value: bigint): void {
    const bytes = littleEndian(value);
    if (bytes.length < 9) {
        writeBytes([Tag.Int64 + bytes.length - 1, ...bytes]);
    } else {
        writeParts(Tag.BigInteger, bytes);
    }
}

function writeDate(date: Date): void {
    const milliseconds = +date + unixEpoch * 1000;
    if (!(milliseconds >= 0 && milliseconds < endOfTime * 1000)) {
        refuse('this Date');
    }

    // The bit above the ticks says UTC.
    writeBytes([Tag.DateTime, ...littleEndian(BigInt(milliseconds) * 10_000n | 1n << 62n)]);
}

function writeDecimal(text: string): void {
    const [, sign, whole, fraction = '', exponent] = numberGrammar.exec(text)!;
    const bytes = littleEndian(BigInt(whole + fraction));
    const last = Math.max(bytes.findLastIndex(Boolean), 0);
    if (exponent || fraction.length > 28 || last > 11) {
        writeParts(Tag.Number, text);
    } else {
        writeBytes([Tag.Decimal + (last >> 2), (sign ? 128 : 0) | (last & 3) << 5 | fraction.length, ...bytes.slice(0, last + 1)]);
    }
}

function writeRawArray(kind: Kind, bytes: Uint8Array): void {
    writeByte(Tag.RawArray);
    writeCounted(7 << 5 | kind, bytes.length / typedArrays[kind]!.BYTES_PER_ELEMENT);
    for (let at = 0; at < bytes.length; at += Size.Part) {
        boundary();
        writeBytes(bytes.subarray(at, at + Size.Part));
    }
}

function writeContainer<T extends object>(container: T, depth: number, write: (container: T, depth: number) => void): void {
    const { shared } = job;
    if (shared) {
        if (shared.has(container)) {
            return writeCounted(Tag.Reference, shared.get(container)!);
        }

        shared.set(container, shared.size + 1);
        writeByte(Tag.Shared);
    }

    write(container, depth < (job.maxDepth ?? 512) ? depth + 1 : refuse('beyond maxDepth. A cycle needs the option references', 'limit'));
}

function writeSequence(items: unknown[], depth: number): void {
    const { length } = items;
    if (length < 16) {
        writeByte(Tag.ShortSequence + length);
    } else {
        writeCounted(Tag.Sequence, length);
    }

    for (let i = 0; i < length; i++) {
        writeValue(plainOf(items[i], i), depth, i);
    }
}

function writeMap(map: Map<unknown, unknown>, depth: number): void {
    writeCounted(Tag.Map, map.size);
    [...map].forEach(([key, value], index) => {
        writeValue(plainOf(key, index) ?? refuse('a null key'), depth, index);
        writeValue(plainOf(value, index), depth, index);
    });
}

function writeObject(source: Members, depth: number): void {
    let names = Object.keys(source);
    const identifier = job.identifiers && source.$type;
    // Any other value stays a member. With its prefixes, an object's token then fits the rest of any frame.
    if (typeof identifier === 'number' || (typeof identifier === 'string' && identifier.length <= 2000)) {
        names = names.filter(name => name !== '$type');
        writeByte(Tag.Identifier);
        (typeof identifier === 'number' ? writeNumber : writeString)(identifier as never);
    }

    const hasShape = writeShape(names);
    if (!hasShape) {
        writeByte(Tag.Named);
    }

    for (const name of names) {
        const value = plainOf(source[name], name);
        if (value !== undefined) {
            if (!hasShape) {
                writeValue(name, depth);
            }

            writeValue(value, depth, name);
        } else if (hasShape) {
            boundary();
            writeByte(Tag.Absent);
        }
    }

    if (!hasShape) {
        boundary();
        writeByte(Tag.End);
    }
}

/** The shape that was last used with each last name, so that a small message does not pay for its names. */
const recent = new Map<string | undefined, [names: string[], text: string, definition?: Uint8Array]>();

/** Writes the token of an object with a shape, unless these names can have none. */
function writeShape(names: string[]): boolean {
    const { shapes } = job;
    let shape = recent.get(names.at(-1));
    if (shape?.[0].length !== names.length || shape[0].some((name, i) => name !== names[i])) {
        shape = [names, JSON.stringify(names)];
        // The text has at least three characters more for each name, so twice its length bounds the definition's bytes.
        if (shape[1].length > 6000) {
            return false;
        }

        if (recent.size > 1000) {
            recent.clear();
        }

        recent.set(names.at(-1), shape);
    }

    const number = shapes.get(shape[1]);
    if (number === undefined) {
        if (shapes.size > 4095) {
            return false;
        }

        shapes.set(shape[1], shapes.size);
        if (shape[2]) {
            writeBytes(shape[2]);
        } else {
            shape[2] = writeDefinition(names);
        }
    } else {
        if (number > 15) {
            writeByte(Tag.HighShape + (number >> 8));
        }

        writeByte(number > 15 ? number : Tag.Shape + number);
    }

    return true;
}
