import type { Frames } from './frames.js';
import { chunksOf, node } from './platform.js';

/** Expands the rest of a message as it arrives. Input is taken only as fast as the output is. */
export async function* inflate(wire: Frames): AsyncGenerator<Uint8Array, void> {
    // Node.js has DecompressionStream too, but there it takes input without bound, and ignores bytes after the data.
    const engine = node?.('zlib').createInflateRaw();
    const stream = engine ? undefined : new DecompressionStream('deflate-raw');
    const writer = stream?.writable.getWriter();
    const output = chunksOf(engine ?? stream!.readable);
    let size = 0;
    let failure: unknown;

    // The engine's own faults are seen on its output. One of the input goes first, since it is their cause.
    const fail = (): never => {
        throw failure ?? wire.fail('Invalid compressed data');
    };

    void (async () => {
        try {
            while (!wire.isLast) {
                await wire.until(() => wire.frame());
                const payload = wire.bytes.subarray(wire.start, wire.stop) as Uint8Array<ArrayBuffer>;
                size += payload.length;
                await (writer?.write(payload).catch(Boolean) ?? new Promise<unknown>(written => engine!.write(payload, written)));
            }
        } catch (error) {
            failure = error;
        }

        engine?.end();
        writer?.close().catch(Boolean);
    })();

    try {
        for (let chunk; !(chunk = await output.next().catch(fail)).done;) {
            yield (wire.credit -= chunk.value!.length) < 0 ? wire.exceed('maxExpansion') : chunk.value!;
        }
    } finally {
        output.return!().catch(Boolean);
    }

    if (!wire.isLast || (engine && engine.bytesWritten < size)) {
        fail();
    }
}
