import { Flag } from './format.js';
import { Frames } from './frames.js';
import type { Bytes, DecodeOptions } from './options.js';
import { bytesOf } from './platform.js';
import { run, startMessage } from './reader.js';

/**
 * Reads one whole message. A compressed one needs `decodeAsync`.
 * `T` is only what the caller expects: nothing checks it.
 * @throws {BinaronError} If the bytes are not one valid message, or are beyond a limit.
 */
export function decode<T = unknown>(bytes: Bytes, options?: DecodeOptions): T {
    const wire = new Frames(options);
    wire.bytes = bytesOf(bytes);
    if (!wire.header()) {
        wire.failTruncated();
    }

    if (wire.flags & Flag.Deflate) {
        wire.fail('A compressed message needs decodeAsync', 'unsupported');
    }

    const message = startMessage(wire, wire);
    run(message, true);
    wire.expectEnd();
    return message.result as T;
}
