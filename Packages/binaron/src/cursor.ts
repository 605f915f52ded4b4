// The position in the message that is being read, and its bytes, counts and strings.
// It is the module's own state, which is faster and far smaller than a class. That is safe because reading is synchronous and
// calls none of the user's code, and it stops only at the end of a frame, where nothing here needs to be kept.
import type { BinaronErrorKind } from './error.js';
import type { PathKey } from './faults.js';
import { isStringToken, Tag } from './format.js';
import type { Frames, Limit } from './frames.js';
import type { DecodeOptions } from './options.js';
import { NodeBuffer, textOf, viewOf } from './platform.js';
import type { Shape } from './shapes.js';

/** A container that was left unfinished: where it was, and how it goes on. */
export type Step = [key: PathKey, resume: () => unknown];

/** All that is kept of a message between its frames. */
export interface Message {
    /** The frames that hold the value, and those of the input. They differ if the message is compressed. */
    readonly frames: Frames;
    readonly wire: Frames;
    /** If set, the root's elements go here, and the caller takes them away as they come. */
    readonly items: unknown[] | undefined;
    readonly shapes: Shape[];
    readonly strings: string[] | undefined;
    readonly shared: unknown[];
    /** The unfinished containers, outermost first. */
    readonly steps: Step[];
    result?: unknown;
}

/** Thrown, between two tokens, when the next frame has not arrived. */
export const waiting = {};

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export let message: Message;
export let form: DecodeOptions;
export let bytes: Uint8Array;
export let view: DataView;
export let at: number;
export let end: number;
/** Where the current token starts. */
let token: number;
let isUnpacked: boolean;
let buffer: Buffer | undefined;
/** Latin-1 strings are cut from this text of the bytes around them, which is far cheaper than making each. */
let window = '';
let windowStart = 0;

/** Turns to a message, at the end of a frame. With none, it lets go of the last one. */
export function open(next?: Message): void {
    const frames = next?.frames as Frames;
    message = next!;
    form = frames?.options;
    bytes = frames?.bytes;
    view = frames && viewOf(bytes);
    token = at = end = frames?.stop | 0;
    isUnpacked = frames !== next?.wire;
    buffer = undefined;
    window = '';
}

export function seek(position: number, limit = end): void {
    at = position;
    end = limit;
}

/** Reads with other options, which last until this is called again. */
export function useOptions(options: DecodeOptions): void {
    form = options;
}

export function fail(reason: string, kind?: BinaronErrorKind): never {
    return message.frames.fail(reason, kind, token);
}

export function invalid(what: string): never {
    fail(`Invalid ${what}`);
}

export function unexpected(tag: number): never {
    invalid(`tag 0x${tag.toString(16)}`);
}

export function exceed(limit: Limit): never {
    return message.frames.exceed(limit, token);
}

/** Counts what the message expands into. */
export function spend(amount: number): void {
    if ((message.wire.credit -= amount) < 0) {
        exceed('maxExpansion');
    }
}

/** About the memory that each takes. These are .NET's prices. */
export const enum Price {
    Member = 2,
    Item = 8,
    String = 24,
    Container = 32,
}

/** Counts what unpacked bytes become, since one of them may be a whole object. */
export function spendIfUnpacked(amount: number): void {
    if (isUnpacked) {
        spend(amount);
    }
}

export function nextFrame(): void {
    const { frames } = message;
    token = at;
    if (frames.isLast) {
        fail('Expected more of the message');
    }

    if (!frames.frame()) {
        throw waiting;
    }

    seek(token = frames.start, frames.stop);
}

/** The next tag, or -1 while `end` is, which says that the next value has been read already. */
export function peek(): number {
    while (at >= end) {
        if (end < 0) {
            return -1;
        }

        nextFrame();
    }

    return bytes[token = at]!;
}

/** Like `peek`, but passes over the tag. */
export const readTag = (): number => at < end || peek() >= 0 ? bytes[token = at++]! : -1;

/** Passes over bytes of the current token, and gives their position. */
export function take(count: number): number {
    const start = at;
    if ((at += count) > end) {
        fail('Expected more of the frame');
    }

    return start;
}

export const readByte = (): number => bytes[take(1)]!;

export const readUint16 = (): number => view.getUint16(take(2), true);

export const readUint32 = (): number => view.getUint32(take(4), true);

/** Above 2^53 the result is rounded, but no input can bear out such a count. */
export function readCount(): number {
    let count = 0;
    for (let unit = 1; unit < 2 ** 63; unit *= 128) {
        const byte = readByte();
        count += (byte & 127) * unit;
        if (byte < 128) {
            return count;
        }
    }

    invalid('count');
}

/** TextDecoder is no help here: its Latin-1 is windows-1252, and its UTF-16 replaces lone surrogates. */
const nativeText = (encoding: BufferEncoding, start: number, stop: number): string | undefined =>
    (buffer ??= NodeBuffer?.from(bytes.buffer, bytes.byteOffset, bytes.byteLength))?.toString(encoding, start, stop);

export function readLatin1(length: number): string {
    const start = take(length);
    if (at > windowStart + window.length || start < windowStart) {
        // A string may keep its window alive, so a window is small.
        const stop = Math.min(at + 512, end);
        window = nativeText('latin1', windowStart = start, stop) ?? textOf(bytes.subarray(start, stop));
    }

    return window.slice(start - windowStart, at - windowStart);
}

export function readString(tag: number): string {
    if (!isStringToken(tag)) {
        unexpected(tag);
    }

    if (tag < Tag.Shape) {
        return readLatin1(tag - Tag.ShortString);
    }

    const length = tag === Tag.Latin1 || tag === Tag.Utf16 ? readByte() : readUint16();
    if (tag <= Tag.LongLatin1) {
        return readLatin1(length);
    }

    if (tag < Tag.Utf8) {
        if (NodeBuffer && length > 16) {
            return nativeText('utf16le', take(length * 2), at)!;
        }

        const units = [];
        while (units.length < length) {
            units.push(readUint16());
        }

        return textOf(units);
    }

    try {
        return utf8.decode(bytes.subarray(take(length), at));
    } catch {
        invalid('UTF-8');
    }
}
