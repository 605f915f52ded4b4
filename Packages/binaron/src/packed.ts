import { at, bytes, end, form, invalid, peek, Price, readByte, spend, take } from './cursor.js';
import { hasShape, Kind, typedArrays } from './format.js';
import { base64, concat } from './platform.js';
import { enter, leave } from './reader.js';
import { readRaw } from './scalars.js';
import { readShape, setMember } from './shapes.js';

/** Reads a column of packed rows, or an element of a raw array. */
export type Column = () => unknown;

export function readLayout(tag: number, depth: number, level: number): Column {
    if (level > 1 && tag && tag <= Kind.OffsetTime) {
        return () => readRaw(tag);
    }

    const shape = hasShape(tag) && level <= 4 ? readShape(tag) : undefined;
    if (!shape?.names.length) {
        invalid('layout');
    }

    const columns = shape.names.map(() => readLayout(readByte(), enter(depth), level + 1));
    return () => {
        spend(shape.cost + Price.Container);
        const row = {};
        columns.forEach((column, i) => setMember(row, shape.names[i]!, column()));
        return row;
    };
}

/** Reads the `left` elements of a raw array that are not in `chunks` yet, and gives a typed array or Base64. */
export function readBlock(kind: Kind, left: number, chunks: Uint8Array[]): unknown {
    const type = typedArrays[kind]!;
    const width = type.BYTES_PER_ELEMENT;
    try {
        while (left) {
            peek();
            const count = Math.min(left, Math.floor((end - at) / width) || 1);
            chunks.push(bytes.subarray(take(count * width), at));
            left -= count;
        }
    } catch (error) {
        throw leave(error, undefined, readBlock, kind, left, chunks);
    }

    return form.typedArrays ? new type(concat(chunks).buffer) : base64(concat(chunks));
}
