import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { deflateRawSync } from 'node:zlib';
import { BinaronError, decode, decodeAsync, type DecodeOptions, encode } from 'binaron';
import { hex, message, streamOf } from './support/bytes.js';
import { golden, packageFolder } from './support/checkout.js';
import { exact, Random } from './support/random.js';

async function assertLimit(bytes: Uint8Array, options: DecodeOptions, name: string): Promise<void> {
    const error = { kind: 'limit', message: new RegExp(name) };
    assert.throws(() => decode(bytes, options), error);
    await assert.rejects(decodeAsync(streamOf(bytes, 1000), options), error);
}

test('an error has the path and the offset', async () => {
    const bytes = encode({ lines: [{}, { 'unit price': null }] });
    bytes[bytes.length - 1] = 0xff;
    const error = { name: 'BinaronError', kind: 'malformed', path: '$.lines[1]["unit price"]', offset: bytes.length - 1 };
    assert.throws(() => decode(bytes), error);
    await assert.rejects(decodeAsync(streamOf(bytes, 1)), error);
});

test('a message that is cut says how far it got', async () => {
    const bytes = encode({ items: Array.from({ length: 9000 }, () => 1000) }).subarray(0, 20_000);
    const error = { kind: 'truncated', path: /^\$\.items\[\d{4}\]$/, offset: 20_000 };
    assert.throws(() => decode(bytes), error);
    await assert.rejects(decodeAsync(streamOf(bytes, 999)), error);
});

test('a name brings no control character into an error, and only a part of its length', () => {
    const bytes = encode({ [`\u001b\u009b\u2028\u202e${'n'.repeat(999)}`]: null });
    bytes[bytes.length - 1] = 0xff;
    assert.throws(() => decode(bytes), { message: /^[ -~]{50,200}$/ });
});

test('version 4 is named, with the way out', () => {
    assert.throws(() => decode(hex('21 02 00 00 00 44 05 00 06 00')), { kind: 'unsupported', message: /version 4.*binaron upgrade/ });
});

test('any flipped bit is noticed under a checksum, which can be required', () => {
    const bytes = encode({ text: 'some text', numbers: [1, 2, 300] }, { checksum: true });
    for (let bit = 0; bit < bytes.length * 8; bit++) {
        assert.throws(() => decode(bytes.map((byte, at) => at === bit >> 3 ? byte ^ 1 << bit % 8 : byte)), BinaronError);
    }

    assert.throws(() => decode(encode(1), { checksum: true }), { message: /checksum/ });
});

test('each limit is named, and allows what is just within it', async () => {
    const cases: [keyof DecodeOptions, number, Uint8Array][] = [
        ['maxDepth', 3, encode([{ a: new Map() }])],
        ['maxMessageSize', 7, encode('abc')],
        ['maxValueSize', 3, encode('abc')],
        ['maxValueSize', 9000, encode('a'.repeat(9000))],
        ['maxShapes', 2, encode([{ a: 1 }, { b: 1 }])],
        ['maxDigits', 3, message('E9 03 43 31 32 33')],
    ];
    for (const [name, most, bytes] of cases) {
        assert.deepEqual(decode(bytes, { [name]: most }), decode(bytes));
        await assertLimit(bytes, { [name]: most - 1 }, name);
    }

    assert.equal(decode(encode(10n ** 10_000n - 1n)), '9'.repeat(10_000));
    await assertLimit(encode(10n ** 10_010n), {}, 'maxDigits');
});

test('nesting is a limit, also beyond the stack', () => {
    const nested = (depth: number): Uint8Array => message(`${'A1'.repeat(depth)}00`);
    assert.equal(JSON.stringify(decode(nested(512))).length, 1025);
    assert.throws(() => decode(nested(513)), { kind: 'limit', offset: 515 });
    assert.throws(() => decode(nested(32_000), { maxDepth: Infinity }), { name: 'BinaronError', kind: 'limit' });
});

test('names, shared strings and compression count against one budget', async () => {
    const name = 'n'.repeat(5000);
    await assertLimit(encode(Array.from({ length: 20_000 }, () => ({ [name]: 1 }))), {}, 'maxExpansion');
    await assertLimit(message(`ED E1 FF ${'61'.repeat(255)} ${'E6 00'.repeat(999)} F0`, 'B4 02'), { maxExpansion: 50, expansionAllowance: 0 }, 'maxExpansion');

    const packed = deflateRawSync(encode(new Uint8Array(9_000_000)).subarray(1));
    const compressed = message(packed.toString('hex'), 'B4 04');
    assert.equal((await decodeAsync<Uint8Array>(compressed, exact)).length, 9_000_000);
    await assert.rejects(decodeAsync(compressed, { expansionAllowance: 1_000_000 }), { kind: 'limit', message: /maxExpansion/ });
    await assert.rejects(decodeAsync(compressed, { maxMessageSize: 1_000_000 }), { kind: 'limit', message: /maxMessageSize/ });
    assert.throws(() => decode(compressed), { kind: 'unsupported', message: /decodeAsync/ });
});

test('what unpacked bytes become counts too', async () => {
    const compress = (bytes: Uint8Array): Uint8Array => message(deflateRawSync(bytes.subarray(1)).toString('hex'), 'B4 04');
    const many = (item: unknown): Uint8Array => encode(Array(30_000).fill(item));
    const options = { expansionAllowance: 100_000 };
    const messages = [
        ...[{}, [], '', 0, new Map(), new Map([[1, 1]])].map(many),
        encode(new Int8Array(30_000)),
        message(`EE F3 80 28 ${'00000000'.repeat(5120)}`),
        message(`F4 80 40 EA 01 40 04 ${'00'.repeat(8192)}`),
    ];
    for (const [index, bytes] of messages.entries()) {
        assert.deepEqual(await decodeAsync(compress(bytes)), decode(bytes, options));
        await assert.rejects(decodeAsync(compress(bytes), options), { kind: 'limit', message: /maxExpansion/ }, `${index}`);
    }

    await assert.rejects(decodeAsync(compress(encode(Array(3_000_000).fill({})))), { kind: 'limit', message: /maxExpansion/ });
});

test('claimed counts and numeric names take no more memory than their bytes warrant', () => {
    const script = `
        import { decode, encode } from 'binaron';
        const claims = Uint8Array.from([0xb5, 0xd0, 0x87, ...Array(400).fill([0xec, 0xff, 0xff, 0xff, 0x0f]).flat()]);
        try { decode(claims); } catch (error) { console.log(error.kind); }
        console.log(decode(encode(Array(50_000).fill({ 1000: 1 }))).length);`;
    const output = execFileSync(process.execPath, ['--max-old-space-size=64', '--input-type=module', '-e', script], { cwd: packageFolder, encoding: 'utf8' });
    assert.deepEqual(output.match(/[a-z]+|\d{5}/g), ['malformed', '50000']);
});

test('mutated messages give a value or a BinaronError, the same from a stream', async () => {
    const random = new Random(1);
    const seeds = golden.valid.map(entry => hex(entry.hex)).filter(bytes => bytes.length < 500);
    for (let round = 0; round < 10_000; round++) {
        const bytes = random.pick(seeds).slice();
        for (let changes = 1 + random.below(3); changes--;) {
            bytes[random.below(bytes.length)] = random.pick([random.below(256), 0xc8 + random.below(48), random.below(4)]);
        }

        const options = round % 2 ? { ...exact, references: true } : {};
        const refusal = (error: unknown): string => {
            assert.ok(error instanceof BinaronError && error.kind !== 'limit' || /exceeds/.test(`${error}`), `${error} for ${Buffer.from(bytes).toString('hex')}`);
            return 'refused';
        };

        const whole = await Promise.resolve().then(() => [decode(bytes, options)]).catch(refusal);
        if (round % 5 === 0 && (bytes[0] === 0xb5 || !(bytes[1]! & 4))) {
            assert.deepEqual(await decodeAsync(streamOf(bytes, 7), options).then(value => [value], refusal), whole);
        } else if (round % 5 === 0) {
            await decodeAsync(bytes, options).catch(refusal);
        }
    }
});
