import { at, bytes, end, exceed, form, invalid, message, readByte, readCount, readString, seek, take } from './cursor.js';
import { Tag } from './format.js';
import { concat } from './platform.js';

export type Members = Record<string, unknown>;

/** A list of names, and the quickest way to make objects that have them. */
export interface Shape {
    readonly names: string[];
    /** The bytes that defined it. */
    readonly spelling: Uint8Array;
    /** What handing out the names counts against the limit on expansion. */
    readonly cost: number;
    /** Whether the members can simply be assigned. */
    readonly isPlain: boolean;
    uses: number;
    builder: ((depth: number) => Members) | undefined;
}

/** An array index so high that an object which has had it keeps its indices in a table. */
const sparseIndex = 2 ** 32 - 2;

/** Whether assigning this name might do more than add a member, as it does for `__proto__` and for an array index. */
const needsCare = (name: string): boolean => name in {} || (name < ':' && +name > 32 && +name < 2048);

export function setMember(target: Members, name: string, value: unknown): void {
    if (!needsCare(name)) {
        target[name] = value;
        return;
    }

    if (+name && !(sparseIndex in target)) {
        // Otherwise the name "1000" would take room for a thousand elements.
        target[sparseIndex] = 0;
        delete target[sparseIndex];
    }

    Object.defineProperty(target, name, { value, writable: true, enumerable: true, configurable: true });
}

/** Reads the rest of a token that defines or cites a shape. */
export function readShape(tag: number): Shape {
    const { shapes } = message;
    if (tag === Tag.NewShape) {
        return shapes.push(readDefinition()) > (form.maxShapes ?? 4096) ? exceed('maxShapes') : shapes.at(-1)!;
    }

    return shapes[tag < Tag.HighShape ? tag - Tag.Shape : (tag - Tag.HighShape) * 256 + readByte()] ?? invalid('shape');
}

/** Recent short shapes by a hash of their bytes, so that a small message does not pay for its names. */
const recent = new Map<number, Shape>();

function readDefinition(): Shape {
    const length = readCount();
    const start = take(length);
    let hash = 0;
    for (let i = 0; i < length; i++) {
        hash = (hash << 5) - hash + bytes[start + i]! & 0xffffff;
    }

    let shape = recent.get(hash);
    let isSame = shape?.spelling.length === length;
    for (let i = 0; i < length; i++) {
        isSame &&= shape!.spelling[i] === bytes[start + i];
    }

    if (!isSame) {
        const frameEnd = end;
        const names: string[] = [];
        for (seek(start, at); at < end;) {
            names.push(readString(readByte()));
        }

        seek(at, frameEnd);
        shape = { names, spelling: concat([bytes.subarray(start, at)]), cost: names.join('').length, isPlain: !names.some(needsCare), uses: 0, builder: undefined };
        if (recent.size > 1000) {
            recent.clear();
        }

        if (length < 2048) {
            recent.set(hash, shape);
        }
    }

    return shape!;
}
