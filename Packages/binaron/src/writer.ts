import { Decimal, numberGrammar } from './decimal.js';
import { BinaronError, type BinaronErrorKind } from './error.js';
import { type PathKey, placed } from './faults.js';
import { Flag, Kind, Tag, typedArrays } from './format.js';
import type { EncodeOptions } from './options.js';
import { boundary, Size, writeByte, writeBytes, writeCounted, writeDefinition, writeMessage, writeNumber, writeString } from './output.js';
import { bytesOf, textOf } from './platform.js';
import type { Members } from './shapes.js';
import { endOfTime, unixEpoch } from './time.js';

interface Job {
    readonly maxDepth: number;
    readonly discriminator: string | null;
    readonly shared: Map<object, number> | undefined;
    /** The shapes' numbers by their names as JSON, and the shape that was last used with each last name. */
    readonly shapes: Map<string, number>;
    readonly recent: Map<string | undefined, [names: string[], number: number]>;
    /** After a fault, the way to it. */
    readonly trail: PathKey[];
}

let job: Job;

/**
 * Writes a value as one message. Plain data is treated as `JSON.stringify` treats it, and `bigint`, `Decimal`, `Date`, `Map`,
 * `Set` and typed arrays keep their types.
 * @throws {BinaronError} If the value has a function, a symbol, or an object whose state cannot be seen, such as a promise.
 */
export function encode(value: unknown, { references, checksum, maxDepth = 512, discriminator = '$type' }: EncodeOptions = {}): Uint8Array<ArrayBuffer> {
    const outer = job;
    job = {
        maxDepth,
        discriminator,
        shared: references ? new Map() : undefined,
        shapes: new Map(),
        recent: new Map(),
        trail: [],
    };

    try {
        return writeMessage(references ? Flag.References : 0, checksum, () => writeValue(value, 0));
    } catch (error) {
        throw placed(error, job.trail);
    } finally {
        job = outer;
    }
}

function refuse(what: string, kind: BinaronErrorKind = 'unsupported'): never {
    throw new BinaronError(kind, `Cannot write ${what}`);
}

/** `key` is where the value lies in its container. */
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

/** Goes by the name of the class, which also holds for a value from another frame or context. */
function writeOther(value: NonNullable<unknown>, depth: number): void {
    if (Array.isArray(value)) {
        return writeContainer(value, depth, writeSequence);
    }

    const { constructor, toJSON } = value as Members;
    const type = constructor === Object ? 'Object' : Object.prototype.toString.call(value).slice(8, -1);
    if (type === 'Object' && typeof toJSON !== 'function') {
        writeContainer(value as Members, depth, writeObject);
    } else if (type === 'Map') {
        writeContainer(value as Map<unknown, unknown>, depth, writeMap);
    } else if (type === 'Set') {
        writeContainer(value as Set<unknown>, depth, (set, inner) => writeSequence([...set], inner));
    } else if (type === 'BigInt') {
        writeBigInt(value as bigint);
    } else if (type === 'Date') {
        writeDate(value as Date);
    } else if (value instanceof Decimal) {
        writeDecimal(value.text);
    } else if (type === 'ArrayBuffer' || ArrayBuffer.isView(value)) {
        writeRawArray(/DataView|Buffer|Clamped/.test(type) ? Kind.Byte : typedArrays.findIndex(array => array?.name === type), bytesOf(value as ArrayBuffer));
    } else if (typeof toJSON === 'function') {
        const plain: unknown = toJSON.call(value);
        return plain === value ? writeContainer(value as Members, depth, writeObject) : writeValue(plain, depth);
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
    const last = bytes.length - (bytes.at(-1) || bytes.length < 2 ? 1 : 2);
    if (exponent || fraction.length > 28 || last > 11) {
        writeParts(Tag.Number, text);
    } else {
        writeBytes([Tag.Decimal + (last >> 2), (sign ? 128 : 0) | (last & 3) << 5 | fraction.length, ...bytes.slice(0, last + 1)]);
    }
}

function writeRawArray(kind: Kind, bytes: Uint8Array): void {
    writeByte(Tag.RawArray);
    writeCounted(7 << 5 | kind, bytes.length / (typedArrays[kind] ?? refuse('this array')).BYTES_PER_ELEMENT);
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

    write(container, depth < job.maxDepth ? depth + 1 : refuse('beyond maxDepth. A cycle needs the option references', 'limit'));
}

function writeSequence(items: unknown[], depth: number): void {
    const { length } = items;
    if (length < 16) {
        writeByte(Tag.ShortSequence + length);
    } else {
        writeCounted(Tag.Sequence, length);
    }

    for (let i = 0; i < length; i++) {
        writeValue(items[i], depth, i);
    }
}

function writeMap(map: Map<unknown, unknown>, depth: number): void {
    writeCounted(Tag.Map, map.size);
    [...map].forEach(([key, value], index) => {
        writeValue(key ?? refuse('a null key'), depth, index);
        writeValue(value, depth, index);
    });
}

function writeObject(source: Members, depth: number): void {
    const { discriminator } = job;
    const names = Object.keys(source);
    const index = names.indexOf(discriminator!);
    const identifier = index < 0 || source[discriminator!];
    // Any other value stays a member. With its prefixes, an object's token then fits the rest of any frame.
    if (typeof identifier === 'number' || (typeof identifier === 'string' && identifier.length <= 2000)) {
        names.splice(index, 1);
        writeByte(Tag.Identifier);
        (typeof identifier === 'number' ? writeNumber : writeString)(identifier as never);
    }

    const hasShape = writeShape(names);
    for (const name of names) {
        const value = source[name];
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

/** Writes an object's token, and says whether it has a shape. */
function writeShape(names: string[]): boolean {
    const { shapes, recent } = job;
    let shape = recent.get(names.at(-1));
    if (shape?.[0].length !== names.length || shape[0].some((name, i) => name !== names[i])) {
        // The text has at least three characters more for each name, so twice its length bounds the definition's bytes.
        const text = JSON.stringify(names);
        if (!shapes.has(text)) {
            if (text.length > 6000 || shapes.size > 4095) {
                writeByte(Tag.Named);
                return false;
            }

            shapes.set(text, shapes.size);
            writeDefinition(names);
            return true;
        }

        recent.set(names.at(-1), shape = [names, shapes.get(text)!]);
    }

    if (shape[1] > 15) {
        writeByte(Tag.HighShape + (shape[1] >> 8));
    }

    writeByte(shape[1] > 15 ? shape[1] : Tag.Shape + shape[1]);
    return true;
}
