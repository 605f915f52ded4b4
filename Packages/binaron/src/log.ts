import { BinaronError } from './error.js';
import { Header, Kind, Tag } from './format.js';
import { Frames } from './frames.js';
import type { ByteSource, DecodeOptions } from './options.js';
import { chunksOf, concat } from './platform.js';
import { decodeItems } from './streams.js';

/**
 * Yields the records of a log, each batch's once all its checksums have been verified.
 * A torn tail, which is a write that is under way or was cut off, ends the loop with no error.
 * @throws {BinaronError} At a damaged batch, with that batch's offset.
 */
export async function* decodeLog<T = unknown>(source: ByteSource, options?: DecodeOptions): AsyncGenerator<T, void> {
    const frames = new Frames({ ...options, checksum: true }, chunksOf(source));
    try {
        while (await frames.hasMore()) {
            const batch: Uint8Array[] = [];
            const keep = (step: () => boolean): Promise<void> => frames.until(() => {
                const { stop } = frames;
                return step() && !!batch.push(frames.bytes.subarray(stop, frames.stop));
            });

            try {
                await keep(() => frames.header());
                while (!frames.isLast) {
                    await keep(() => frames.frame());
                }

                yield* decodeItems<T>(concat(batch), options);
            } catch (error) {
                if (!(error instanceof BinaronError)) {
                    throw error;
                }

                if (frames.wanted <= frames.stop || !await isTorn(frames, batch)) {
                    throw new BinaronError(error.kind, error.reason, frames.origin, error.path);
                }

                return;
            }
        }
    } finally {
        frames.abandon();
    }
}

/** Whether the last byte that the failed test needed was never written: the file ends before it, or has only zeros from there on. */
async function isTorn(frames: Frames, batch: Uint8Array[]): Promise<boolean> {
    if (hasLaterBatch(concat([...batch, frames.bytes.subarray(frames.stop, frames.wanted)]), frames.base + frames.stop - frames.origin)) {
        return false;
    }

    for (frames.stop = frames.wanted - 1; !frames.bytes.subarray(frames.stop).some(Boolean);) {
        frames.stop = frames.bytes.length;
        if (!await frames.hasMore()) {
            return true;
        }
    }

    return false;
}

/** Whether a sound batch lies in the unverified part of a torn one, other than as a record's bytes. */
function hasLaterBatch(bytes: Uint8Array, soundEnd: number): boolean {
    for (let at = 1, dataEnd = 0; at < bytes.length; at++) {
        if (bytes[at] === Tag.RawArray && bytes[at + 1] === (7 << 5 | Kind.Byte)) {
            let count = 0;
            let end = at + 2;
            for (let unit = 1; unit < 2 ** 63 && bytes[end - 1]! > 127; unit *= 128) {
                count += (bytes[end++]! & 127) * unit;
            }

            // The heads of the frames that the array runs through lie in it too.
            dataEnd = Math.max(dataEnd, end + count + 7 * (Math.floor(count / 16_384) + +(at < soundEnd)));
        } else if (at >= soundEnd && bytes[at] === Header.Checksums) {
            const frames = new Frames();
            frames.bytes = bytes.subarray(at);
            try {
                for (let isThere = frames.header(); isThere && !frames.isLast;) {
                    isThere = frames.frame();
                }
            } catch {
                // It only began like a batch.
            }

            if (frames.isLast && at + frames.stop > dataEnd) {
                return true;
            }
        }
    }

    return false;
}
