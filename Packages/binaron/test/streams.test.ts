import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { constants, deflateRawSync } from 'node:zlib';
import { decodeAsync, decodeItems, decodeLog, encode } from 'binaron';
import { drain, hex, message, streamOf } from './support/bytes.js';

function held(first: Uint8Array): { stream: ReadableStream<Uint8Array>; cancelled: Promise<void> } {
    let stream!: ReadableStream<Uint8Array>;
    const cancelled = new Promise<void>(cancel => {
        stream = new ReadableStream({ start: controller => controller.enqueue(first), cancel: () => cancel() });
    });
    return { stream, cancelled };
}

test('an item comes as soon as its frame has, and leaving cancels the source', async () => {
    const inner = hex('02 00 ED 07');
    const packed = deflateRawSync(inner, { finishFlush: constants.Z_SYNC_FLUSH });
    for (const first of [[0xb5, ...inner], [0xb4, 4, packed.length, 0, ...packed]]) {
        const { stream, cancelled } = held(Uint8Array.from(first));
        const items = decodeItems(stream);
        assert.deepEqual(await items.next(), { done: false, value: 7 });
        await items.return();
        await cancelled;
    }
});

test('items that span frames come whole and in order, from a Node.js stream too', async () => {
    const items = Array.from({ length: 30 }, (_, id) => ({ id, text: 'x'.repeat(id * 1000), map: { deep: [[Array.from({ length: id * 300 }, (__, index) => index)]] } }));
    assert.deepEqual(await drain(decodeItems(streamOf(encode(items), 777))), { items });
    assert.deepEqual(await drain(decodeItems(Readable.from([encode(items)]))), { items });
});

test('every form of sequence has items, null has none, and anything else is a mismatch', async () => {
    for (const payload of ['A2 01 02', 'EC 02 01 02', 'ED 01 02 F0', 'EE 44 01 02', 'F2 A2 01 02', 'F5 01 A2 01 02']) {
        assert.deepEqual(await drain(decodeItems(message(payload, 'B4 01'), { typedArrays: true })), { items: [1, 2] }, payload);
    }

    assert.deepEqual(await drain(decodeItems(message('F4 02 EA 02 41 58 04 01 02'))), { items: [{ X: 1 }, { X: 2 }] });
    assert.deepEqual(await drain(decodeItems(encode(null))), { items: [] });
    await assert.rejects(decodeItems(encode({ a: [1] })).next(), { kind: 'mismatch' });
});

test('the items before a fault are handed out, and the path has the index', async () => {
    const { items, error } = await drain(decodeItems(streamOf(hex('B5 02 00 ED 01 02 80 02 FF'), 1)));
    assert.deepEqual(items, [1, 2]);
    assert.match(`${error}`, /Path: \$\[2\], offset 8/);
});

test('a second message is not silently dropped', async () => {
    const two = hex('B5 01 80 A0 B5 01 80 A0');
    await assert.rejects(decodeAsync(streamOf(two, 4)), { kind: 'malformed', offset: 4 });
    await assert.rejects(decodeItems(streamOf(two, 4)).next(), { kind: 'malformed', offset: 4 });
});

test('the source\'s own error passes through', async () => {
    const failure = new RangeError('The connection broke');
    for (const start of ['B5 01 00 ED', 'B4 04', 'BA 00']) {
        const source = async function* (): AsyncGenerator<Uint8Array> {
            yield hex(start);
            throw failure;
        };

        await assert.rejects(start === 'BA 00' ? decodeLog(source()).next() : decodeAsync(source()), error => error === failure);
    }
});

test('a log that is cut anywhere, or filled with zeros from there, gives its whole batches', async () => {
    const first = encode(['a', 'b'], { checksum: true });
    const log = Buffer.concat([first, encode([{ text: 'c' }], { checksum: true })]);
    for (let length = 0; length < log.length; length++) {
        const items = length < first.length ? [] : ['a', 'b'];
        assert.deepEqual(await drain(decodeLog(log.subarray(0, length))), { items });
        assert.deepEqual(await drain(decodeLog(streamOf(Buffer.concat([log.subarray(0, length)], 100), 3))), { items });
    }
});
