// The functions that loop take their state as arguments, so that they can be resumed with it. See reader.ts.
import { at, fail, form, invalid, message, peek, Price, readByte, readCount, readLatin1, readString, seek, spendIfUnpacked, take, unexpected } from './cursor.js';
import { Flag, hasShape, isScalar, isStringToken, Kind, Tag, typedArrays } from './format.js';
import { readMap } from './maps.js';
import { readNamed, readShaped } from './objects.js';
import { type Column, readBlock, readLayout } from './packed.js';
import { enter, leave, readValue } from './reader.js';
import { readRaw } from './scalars.js';
import { type Members, readShape, setMember } from './shapes.js';

/** Not far above these numbers, V8 ends the process or slows to a crawl. */
export const enum Most {
    Elements = 100_000_000,
    Members = 8_000_000,
}

/** Comes with each item that has no place in a shape. */
export function admitItem(count: number, most: Most): void {
    spendIfUnpacked(Price.Item);
    if (count > most) {
        fail('Too many items', 'limit');
    }
}

/** A `count` of infinity is a sequence of unknown length. With a `column`, the elements have no tags. */
export function readSequence(target: unknown[], count: number, depth: number, index: number, column?: Column): unknown[] {
    try {
        for (; index < count; index++) {
            if (column) {
                peek();
            } else if (count === Infinity && peek() === Tag.End) {
                take(1);
                break;
            }

            const value = column ? column() : readValue(depth);
            // The elements of a root may have been taken away meanwhile.
            const place = target === message.items ? target.length : index;
            admitItem(place, Most.Elements);
            target[place] = value;
        }
    } catch (error) {
        throw leave(error, index, readSequence, target, count, depth, index, column);
    }

    return target;
}

/** Reads any form of sequence. `id` is its number if it is shared, and otherwise 0. */
export function readList(tag: number, depth: number, id: number): unknown {
    const items = !depth && message.items;
    const target = items || [];
    const inner = enter(depth);
    if (id) {
        // Items that are handed out one by one leave nothing to refer to.
        message.shared[id - 1] = items ? undefined : target;
    }

    switch (tag) {
        case Tag.Sequence:
            return readSequence(target, readCount(), inner, 0);
        case Tag.OpenSequence:
            return readSequence(target, Infinity, inner, 0);
        case Tag.Rows: {
            const count = readCount();
            return readSequence(target, count, inner, 0, readLayout(readByte(), count ? inner : -4, 1));
        }
        case Tag.RawArray: {
            const head = readByte();
            const kind: Kind = head & 31;
            const count = head >> 5 < 7 ? head >> 5 : readCount();
            if (!kind || kind > Kind.Guid) {
                invalid('kind');
            }

            const isBlock = form.typedArrays ? typedArrays[kind] : kind === Kind.Byte && (!id || form.references);
            return isBlock && !items ? readBlock(kind, count, []) : readSequence(target, count, inner, 0, () => readRaw(kind));
        }
        default:
            return tag >> 4 === 10 ? readSequence(target, tag & 15, inner, 0) : unexpected(tag);
    }
}

export function readPrefixed(tag: number, depth: number): unknown {
    const { discriminator = '$type' } = form;
    const head: Members = {};
    let id = 0;
    if (tag === Tag.Shared && message.wire.flags & Flag.References) {
        admitItem(id = message.shared.push(head), Most.Elements);
        if (!form.references) {
            head.$id = `${id}`;
        }

        tag = readByte();
    }

    const isIdentified = tag === Tag.Identifier;
    if (isIdentified) {
        const identifier = readIdentifier();
        if (discriminator !== null) {
            setMember(head, discriminator, identifier);
        }

        tag = readByte();
    } else if (tag === Tag.Comparer) {
        const rule = readByte();
        if (rule > 2 || (rule === 2 && (readByte() > 127 || !/^[\w-]{0,84}$/.test(readLatin1(readByte()))))) {
            invalid('comparer');
        }

        tag = readByte();
    }

    if (hasShape(tag)) {
        return readShaped(readShape(tag), enter(depth), head);
    }

    if (tag === Tag.Named) {
        return readNamed(head, enter(depth), 0);
    }

    return isIdentified ? unexpected(tag) : readWrapped(head, id, () => tag === Tag.Map ? readMap(head, depth, id) : readList(tag, depth, id));
}

/** A shared container that is not an object in JSON is wrapped in one, which has its number. With no arguments, it reads the root. */
export function readWrapped(head?: Members, id = 0, read = (): unknown => readValue(0)): unknown {
    let container;
    try {
        container = read();
    } catch (error) {
        throw leave(error, undefined, readWrapped, head, id);
    }

    if (!id || container === head || container === message.items) {
        return container;
    }

    message.shared[id - 1] = container;
    return form.references ? container : { ...head, $values: container };
}

/** The identifier lies in its prefix's frame, has at most one part, and is never a shared string. */
function readIdentifier(): unknown {
    const start = at;
    const tag = readByte();
    if (isStringToken(tag)) {
        return readString(tag);
    }

    const isLegal = tag === Tag.BigInteger ? readCount() === readString(readByte()).length : isScalar(tag) && tag < Tag.SharedString;
    seek(start);
    return (isLegal ? readValue(0) : null) ?? invalid('identifier');
}
