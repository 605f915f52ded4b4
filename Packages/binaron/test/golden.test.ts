import assert from 'node:assert/strict';
import { createReadStream } from 'node:fs';
import { test } from 'node:test';
import * as binaron from 'binaron';
import { drain, hex } from './support/bytes.js';
import { golden, repository } from './support/checkout.js';
import { checkGolden } from './support/golden.js';
import { exact } from './support/random.js';

test('every golden message, stream and log gives its value or is refused', async () => {
    assert.deepEqual(await checkGolden(binaron, golden), []);
});

test('invalid golden messages are refused with every option too', () => {
    for (const entry of golden.invalid) {
        assert.throws(() => binaron.decode(hex(entry.hex), { ...exact, references: true }), binaron.BinaronError, entry.name);
    }
});

test('what is read from a golden message can be written, and reads the same again', async () => {
    const options = { ...exact, references: true };
    for (const entry of golden.valid.filter(({ name }) => !/keys of different types|local time/i.test(name))) {
        const value = await binaron.decodeAsync(hex(entry.hex), options);
        assert.deepEqual(binaron.decode(binaron.encode(value, options), options), value, entry.name);
    }
});

test('the golden log reads from a file stream', async () => {
    const { items, error } = await drain(binaron.decodeLog<{ X: number }>(createReadStream(`${repository}golden/points.binaron`)));
    assert.ifError(error);
    assert.deepEqual(items.map(point => point.X), Array.from({ length: 40 }, (_, index) => index + 1));
});
