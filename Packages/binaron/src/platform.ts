import type { Bytes, ByteSource } from './options.js';

/** Node.js's modules are asked for at run time, so that a bundler for browsers finds nothing to resolve. */
export const node = globalThis.process?.getBuiltinModule as typeof process.getBuiltinModule | undefined;

export const NodeBuffer = node?.('buffer').Buffer;

export const noBytes = new Uint8Array();

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function bytesOf(input: Bytes): Uint8Array {
    // Anything else is a TypeError, since no DataView can be made of it.
    const view = ArrayBuffer.isView(input) ? input : new DataView(input);
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function concat(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
    const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
    let at = 0;
    for (const chunk of chunks) {
        whole.set(chunk, at);
        at += chunk.length;
    }

    return whole;
}

/** The code units must be few enough to be one call's arguments, as those of a frame are. */
export const textOf = (units: ArrayLike<number>): string => String.fromCharCode.apply(null, units as number[]);

export const unitsOf = (text: string): number[] => text.split('').map(unit => unit.charCodeAt(0));

export function base64(bytes: Uint8Array<ArrayBuffer>): string {
    if (NodeBuffer) {
        return NodeBuffer.from(bytes.buffer).toString('base64');
    }

    let text = '';
    for (let at = 0; at < bytes.length; at += 8000) {
        text += textOf(bytes.subarray(at, at + 8000));
    }

    return btoa(text);
}

export interface Chunks {
    next(): Promise<{ done?: boolean; value?: Uint8Array | void }>;
    return?(): Promise<unknown>;
}

export function chunksOf(source: ByteSource): Chunks {
    // Not every browser can iterate over a stream, and an iterator cannot cancel one while a read is pending.
    const reader = (source as Partial<ReadableStream<Uint8Array>>).getReader?.();
    return reader ? { next: () => reader.read(), return: () => reader.cancel() } : (async function* () {
        yield* Symbol.asyncIterator in source ? source : [source as Uint8Array];
    })() as Chunks;
}
