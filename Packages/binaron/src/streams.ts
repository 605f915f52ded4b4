import { Flag } from './format.js';
import { Frames } from './frames.js';
import { inflate } from './inflate.js';
import type { ByteSource, DecodeOptions } from './options.js';
import { chunksOf } from './platform.js';
import { run, startMessage } from './reader.js';

/** Yields each message's value or, given `items`, its elements through that array. */
async function* read<T>(source: ByteSource, options?: DecodeOptions, isSingle?: boolean, items?: T[]): AsyncGenerator<T, void> {
    const wire = new Frames(options, chunksOf(source));
    let frames = wire;
    try {
        while (isSingle || await wire.hasMore()) {
            await wire.until(() => wire.header());
            frames = wire;
            if (wire.flags & Flag.Deflate) {
                // The offsets of the inner frames go on from the header.
                frames = new Frames(options, inflate(wire));
                frames.base = (frames.origin = wire.origin) + 2;
            }

            const message = startMessage(frames, wire, items);
            for (let hasEnded = false; ; hasEnded = !await frames.more()) {
                try {
                    if (run(message, hasEnded)) {
                        break;
                    }
                } finally {
                    // What came before a fault is handed out too.
                    yield* items?.splice(0) ?? [];
                }
            }

            for (const ending of [frames, wire]) {
                if (isSingle || ending !== wire) {
                    await ending.hasMore();
                    ending.expectEnd();
                }
            }

            if (items) {
                return;
            }

            yield message.result as T;
        }
    } finally {
        frames.abandon();
        wire.abandon();
    }
}

/** Reads the one message of a source, compressed or not, as it arrives. */
export const decodeAsync = async <T = unknown>(source: ByteSource, options?: DecodeOptions): Promise<T> =>
    (await read<T>(source, options, true).next()).value as T;

/** Yields the elements of a message that is a sequence, as they arrive, and keeps none. Leaving the loop cancels the source. */
export const decodeItems = <T = unknown>(source: ByteSource, options?: DecodeOptions): AsyncGenerator<T, void> => read<T>(source, options, true, []);

/** Yields the value of each message of a source that has any number of them, one after another. */
export const decodeMessages = <T = unknown>(source: ByteSource, options?: DecodeOptions): AsyncGenerator<T, void> => read(source, options);
