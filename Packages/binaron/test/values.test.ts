import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { Decimal, decode, decodeAsync, encode } from 'binaron';
import { hex, message, streamOf } from './support/bytes.js';
import { exact, Random } from './support/random.js';

test('the specification\'s examples are written byte for byte', () => {
    assert.deepEqual(encode(null), hex('B5 01 80 C8'));
    assert.deepEqual(encode(-300), hex('B5 03 80 B1 D4 FE'));
    assert.deepEqual(encode(new Decimal('12.50')), hex('B5 04 80 CC 22 E2 04'));
    assert.deepEqual(encode('héllo'), hex('B5 06 80 45 68 E9 6C 6C 6F'));
    assert.deepEqual(encode('Да'), hex('B5 06 80 E3 02 14 04 30 04'));
    assert.deepEqual(encode(new Map([[1, true]])), hex('B5 04 80 EF 01 01 CB'));
    assert.deepEqual(encode(7, { checksum: true }), hex('BA 00 01 80 7E 2E AA 7A 7C 07'));
    assert.deepEqual(encode([{ X: 1, Y: 'a' }, { X: 2, Y: 'b' }]), hex('B5 0E 80 A2 EA 04 41 58 41 59 01 41 61 80 02 41 62'));
});

test('seeded values round-trip, whole and in chunks', async () => {
    for (let seed = 0; seed < 300; seed++) {
        const random = new Random(seed);
        const value = random.some(() => random.value(4));
        const options = { ...exact, checksum: seed % 2 === 0, references: seed % 5 === 0, generateCode: seed % 7 > 0 };
        const bytes = encode(value, options);
        assert.deepEqual(decode(bytes, options), value, `seed ${seed}`);
        assert.deepEqual(await decodeAsync(streamOf(bytes, 500 + random.below(5000)), options), value, `seed ${seed}`);
    }
});

test('an integer is a number while that is safe, and then a string or a bigint', () => {
    const bytes = encode([2n ** 53n - 1n, 2n ** 53n, 1n - 2n ** 53n, -(2n ** 53n), 2n ** 64n - 1n, -(10n ** 30n)]);
    assert.deepEqual(decode(bytes), [2 ** 53 - 1, '9007199254740992', 1 - 2 ** 53, '-9007199254740992', '18446744073709551615', `-1${'0'.repeat(30)}`]);
    assert.deepEqual(decode<unknown[]>(bytes, { bigint: true }).slice(0, 2), [2 ** 53 - 1, 2n ** 53n]);
});

test('without options, the result is what JSON would have given', () => {
    const value = { when: new Date(1500), price: new Decimal('12.50'), bytes: Uint8Array.of(1, 2), floats: Float32Array.of(0.1), map: new Map([[7, NaN]]), set: new Set([1]) };
    assert.deepEqual(decode(encode(value)), { when: '1970-01-01T00:00:01.5Z', price: 12.5, bytes: 'AQI=', floats: [0.1], map: { 7: 'NaN' }, set: [1] });
});

test('plain data is written as JSON.stringify sees it', () => {
    class Point {
        x = 1;
    }

    const withToJson = (target: object): object => Object.assign(target, { toJSON: (key: string) => `${typeof key} ${key}` });
    const nothings = [undefined, (): number => 1, Symbol('s'), { toJSON: (): undefined => undefined }];
    const values = [
        ...nothings,
        ...[{}, [1], new Map(), new Set(), new Date(0), /a/, () => 1].map(withToJson),
        ...[1.5, 'text', false].map(Object),
        { toJSON: () => Object(5) as object }, { toJSON: () => withToJson({ once: 1 }) }, { toJSON: 1 }, { constructor: 1 },
        new URL('https://example.com/'), new Point(), Object.create(null) as object,
    ];
    for (const value of values) {
        // A name of that length leaves its object without a shape.
        for (const root of [[0, value], { value, after: 1 }, { value, ['n'.repeat(7000)]: 1 }, value]) {
            assert.deepEqual(decode(encode(root)), JSON.parse(JSON.stringify(root) ?? 'null'));
        }
    }

    assert.equal(decode(encode(Object(5n))), 5);
});

test('values from another context, and views into a larger buffer, keep their types', () => {
    const foreign: unknown = runInNewContext('({ date: new Date(5), map: new Map([[1, 2]]), words: new Int16Array([1, 2, 3]).subarray(1), buffer: new ArrayBuffer(1) })');
    assert.deepEqual(decode(encode(foreign), exact), { date: new Date(5), map: new Map([[1, 2]]), words: Int16Array.of(2, 3), buffer: Uint8Array.of(0) });
    assert.deepEqual(decode(encode(Buffer.from('ab')), exact), Uint8Array.of(97, 98));
    assert.equal(decode(new DataView(hex('00 B5 01 80 07 00').buffer, 1, 4)), 7);
});

test('large typed arrays cross frames, and do not share the message\'s memory', () => {
    for (const type of [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array]) {
        const value = new type(50_000).map((_, index) => index * 1.5);
        const bytes = encode(value);
        const read = decode(bytes, exact);
        bytes.fill(0);
        assert.deepEqual(read, value);
    }

    assert.deepEqual(decode(encode([BigInt64Array.of(-1n), BigUint64Array.of(1n)]), exact), [BigInt64Array.of(-1n), BigUint64Array.of(1n)]);
});

test('a Decimal that .NET cannot hold keeps its digits', () => {
    const value = ['1e400', `0.${'1'.repeat(40)}`, '79228162514264337593543950335', '79228162514264337593543950336', '-0.00', '0'].map(text => new Decimal(text));
    assert.deepEqual(decode(encode(value), exact), value);
    assert.throws(() => new Decimal('1,5'), SyntaxError);
});

test('$type is a member, or on request the identifier, which is read under any name', () => {
    const value = { name: 'Tom', $type: 'cat' };
    assert.equal(JSON.stringify(decode(encode(value), { discriminator: null })), JSON.stringify(value));

    const bytes = encode(value, { identifiers: true });
    assert.equal(JSON.stringify(decode(bytes)), '{"$type":"cat","name":"Tom"}');
    assert.deepEqual(decode(bytes, { discriminator: 'kind' }), { kind: 'cat', name: 'Tom' });
    assert.deepEqual(decode(bytes, { discriminator: null }), { name: 'Tom' });
    assert.deepEqual(decode(encode({ $type: [1] }, { identifiers: true }), { discriminator: null }), { $type: [1] });
});

test('with references, shared bytes are Base64 as any others are', () => {
    assert.deepEqual(decode(message('A2 F2 EE 44 01 02 F3 01', 'B4 01'), { references: true }), ['AQI=', 'AQI=']);
});

test('a long decimal is the nearest number', () => {
    const random = new Random(1);
    const texts = Array.from({ length: 50_000 }, () => {
        const digits = `${BigInt(random.below(2 ** 32) >>> random.below(12)) << 32n | BigInt(random.below(2 ** 32))}`.padStart(23, '0');
        const point = 1 + random.below(22);
        return `${BigInt(digits.slice(0, point))}.${digits.slice(point)}`;
    });
    assert.deepEqual(decode(encode(texts.map(text => new Decimal(text)))), texts.map(Number));
});

test('references are JSON\'s by default, and the very objects on request', () => {
    const list: unknown[] = [];
    const root = { list, again: list };
    list.push(root);
    const bytes = encode(root, { references: true });
    assert.deepEqual(decode(bytes), { $id: '1', list: { $id: '2', $values: [{ $ref: '1' }] }, again: { $ref: '2' } });
    const read = decode<typeof root>(bytes, { references: true });
    assert.equal(read.list[0], read);
    assert.equal(read.again, read.list);
});

test('more shapes, or longer names, than a message may have are spelled out', () => {
    const value = [...Array.from({ length: 5000 }, (_, index) => ({ [`k${index}`]: index })), { ['n'.repeat(20_000)]: 1 }];
    assert.deepEqual(decode(encode(value)), value);
});

test('names are only data, however often their shape is used', () => {
    const names = ['__proto__', 'constructor', 'toString', '"]=1;throw 1//', '\u2028`${1}', '1000', '4294967294'];
    const value = Array.from({ length: 100 }, () => [Object.fromEntries(names.map(name => [name, { marked: 1 }])), ...names.map(name => ({ [name]: { marked: 1 } }))]);
    assert.deepEqual(decode(encode(value)), value);
    assert.deepEqual(decode(encode(new Map([['__proto__', { marked: 1 }]]))), JSON.parse('{"__proto__":{"marked":1}}'));
    assert.equal('marked' in {}, false);
});

test('a member stays absent after its shape has got a builder', () => {
    const read = decode<object[]>(message(`EC 65 EA 02 41 61 01 ${'80 01 '.repeat(99)} 80 C9`));
    assert.deepEqual(read.slice(-2), [{ a: 1 }, {}]);
});

test('a getter may call encode', () => {
    const value = { before: 'text', get inner() { return encode('other'); } };
    assert.deepEqual(decode(encode(value), exact), { before: 'text', inner: encode('other') });
});

test('what cannot come back is refused, with its path', () => {
    for (const bad of [Promise.resolve(), /a/, new Error('e'), new WeakMap(), new Date(NaN), new Date(3e14), new Map([[null, 1]])]) {
        assert.throws(() => encode({ items: [1, { bad }] }), { name: 'BinaronError', kind: 'unsupported', path: '$.items[1].bad' });
    }

    const cycle: unknown[] = [];
    cycle.push(cycle);
    assert.throws(() => encode(cycle), { kind: 'limit', message: /references/ });
    assert.throws(() => encode({ get own() { throw new RangeError('mine'); } }), { name: 'RangeError', message: 'mine' });
});
