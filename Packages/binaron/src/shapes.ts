import { at, end, exceed, form, invalid, message, readByte, readCount, readLatin1, readString, seek } from './cursor.js';
import { Tag } from './format.js';

export type Members = Record<string, unknown>;

/** A list of names, and the quickest way to make objects that have them. */
export interface Shape {
    readonly names: string[];
    /** What handing out the names counts against the limit on expansion. */
    readonly cost: number;
    /** Whether the members can simply be assigned. */
    readonly isPlain: boolean;
    uses: number;
    builder?: (depth: number) => Members;
}

/** An array index so high that an object which has had it keeps its indices in a table. */
const sparseIndex = 4e9;

/** Whether assigning this name might do more than add a member, as it does for `__proto__` and for an array index. */
const needsCare = (name: string): boolean => name in {} || (name < ':' && +name > 32 && +name < 2000);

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

/** Recent short shapes by their bytes, so that a small message does not pay for its names. */
const recent = new Map<string, Shape>();

/** The engine's own copy of a name, which it compares by its address, and which keeps nothing else of the message alive. */
const interned = (name: string): string => Object.keys({ [name]: 0 })[0]!;

function readDefinition(): Shape {
    const length = readCount();
    const spelling = readLatin1(length);
    let shape = recent.get(spelling);
    if (!shape) {
        const frameEnd = end;
        const names: string[] = [];
        for (seek(at - length, at); at < end;) {
            names.push(interned(readString(readByte())));
        }

        seek(at, frameEnd);
        shape = { names, cost: names.join('').length, isPlain: !names.some(needsCare), uses: 0 };
        if (recent.size > 1000) {
            recent.clear();
        }

        if (length < 2000) {
            recent.set(interned(spelling), shape);
        }
    }

    return shape;
}
