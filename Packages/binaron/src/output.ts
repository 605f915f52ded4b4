// The frames, counts and strings of the message that is being written. As in cursor.ts, the position is the module's own state.
import { crc32c } from './crc.js';
import { type Flag, Header, Tag } from './format.js';
import { noBytes, viewOf } from './platform.js';

export const enum Size {
    /** A frame ends before the first token that would begin after this many bytes of it. */
    Frame = 16_384,
    /** The code units of one string token, and the bytes of raw elements between two looks at the frame. */
    Part = 8000,
    /** Room for the rest of any frame and the next one's head, so that no token needs to look for room. */
    Room = 33_000,
}

/** Kept between calls, and wiped. */
let bytes: Uint8Array<ArrayBuffer> = noBytes;
let view: DataView;
let at = 0;
/** Where the current frame starts, and the bytes before its payload. */
let frame: number;
let headSize: number;

/** Gives the message whose value `write` writes. A getter or `toJSON` may make another meanwhile, which lies behind it in the buffer. */
export function writeMessage(flags: Flag.References | 0, isChecked: boolean | undefined, write: () => void): Uint8Array<ArrayBuffer> {
    const start = at;
    const outerFrame = frame;
    const outerHeadSize = headSize;
    try {
        headSize = isChecked ? 7 : 2;
        at += isChecked || flags ? 2 : 1;
        beginFrame();
        bytes[start + 1] = flags;
        bytes[start] = isChecked ? Header.Checksums : Header.Plain - flags;
        write();
        endFrame(0x8000);
        for (let head = start + 2, crc = crc32c(0, bytes, start, head); isChecked && head < at;) {
            const end = head + 7 + (view.getUint16(head, true) & 0x7fff);
            bytes[head + 2] = ~(bytes[head]! ^ bytes[head + 1]!);
            view.setInt32(head + 3, crc = crc32c(crc, bytes, head, end), true);
            head = end;
        }

        return bytes.slice(start, at);
    } finally {
        bytes.fill(0, start, at + 8);
        at = start;
        frame = outerFrame;
        headSize = outerHeadSize;
        if (!at && bytes.length > 2 ** 22) {
            view = viewOf(bytes = noBytes);
        }
    }
}

function beginFrame(): void {
    if (at + Size.Room > bytes.length) {
        const larger = new Uint8Array((at + Size.Room) * 2);
        larger.set(bytes);
        view = viewOf(bytes = larger);
    }

    frame = at;
    at += headSize;
}

const endFrame = (mark: number): void => view.setUint16(frame, at - frame - headSize | mark, true);

/** Comes before each token. */
export function boundary(): void {
    if (at - frame > Size.Frame) {
        endFrame(0);
        beginFrame();
    }
}

export function writeByte(value: number): void {
    bytes[at++] = value;
}

export function writeBytes(values: ArrayLike<number>): void {
    bytes.set(values, at);
    at += values.length;
}

export function writeCounted(tag: number, count: number): void {
    writeByte(tag);
    for (; count > 127; count = Math.floor(count / 128)) {
        writeByte(count | 128);
    }

    writeByte(count);
}

export function writeNumber(value: number): void {
    if (!Number.isSafeInteger(value) || Object.is(value, -0)) {
        writeByte(Tag.Double);
        view.setFloat64(at, value, true);
        at += 8;
    } else if (value >= 0 && value < Tag.SmallInt64) {
        writeByte(value);
    } else {
        const isInt32 = (value | 0) === value;
        const high = isInt32 ? value : Math.floor(value / 2 ** 32);
        const length = (40 - Math.clz32(high ^ high >> 31) >> 3) + (isInt32 ? 0 : 4);
        writeByte((isInt32 ? Tag.Int32 : Tag.Int64) + length - 1);
        view.setInt32(at, value, true);
        view.setInt32(at + 4, high, true);
        at += length;
    }
}

/** `tag` is the one whose length has one byte. */
function writeLength(tag: Tag, length: number): void {
    writeByte(length < 256 ? tag : tag + 1);
    writeByte(length);
    if (length > 255) {
        writeByte(length >> 8);
    }
}

/** Writes a string token, of at most `Size.Part` code units. */
export function writeString(text: string): void {
    const { length } = text;
    const start = at;
    if (length < 64) {
        writeByte(Tag.ShortString + length);
    } else {
        writeLength(Tag.Latin1, length);
    }

    let i = 0;
    for (let unit; i < length && (unit = text.charCodeAt(i)) < 256; i++) {
        bytes[at + i] = unit;
    }

    at += length;
    if (i < length) {
        at = start;
        writeLength(Tag.Utf16, length);
        for (i = 0; i < length; i++) {
            view.setUint16(at + i * 2, text.charCodeAt(i), true);
        }

        at += length * 2;
    }
}

/** Gives a copy of what it wrote. The names are written twice, since the count of their bytes comes before them. */
export function writeDefinition(names: string[]): Uint8Array {
    const start = at;
    names.forEach(writeString);
    const size = at - start;
    at = start;
    writeCounted(Tag.NewShape, size);
    names.forEach(writeString);
    return bytes.slice(start, at);
}
