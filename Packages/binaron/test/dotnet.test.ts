import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import * as binaron from 'binaron';
import { drain } from './support/bytes.js';
import { type Peer, startPeer, withoutPeer } from './support/peer.js';
import { exact, Random } from './support/random.js';
import { serviceResult, useService } from './support/service.js';

const { decode, decodeLog, fetchItems, fetchValue, mediaType } = binaron;
const asJson = { headers: { accept: 'application/json' } };

/** Item by item, so that a difference is short enough to read. */
function assertSame(actual: unknown[], wanted: unknown[]): void {
    assert.equal(actual.length, wanted.length);
    actual.forEach((item, index) => assert.deepEqual(item, wanted[index]));
}

describe('with .NET', { skip: withoutPeer }, () => {
    let peer: Peer;
    before(async () => {
        peer = await startPeer();
    });
    after(() => peer.stop());

    const samples = (seed: number, count: number): Promise<unknown[]> => fetchValue(`${peer.address}/api/samples?seed=${seed}&count=${count}`, asJson);

    test('the order service takes and gives binary', async () => {
        assert.deepEqual(await useService(binaron, peer.address), serviceResult);
    });

    test('the two forms of an endpoint are equal', async () => {
        const response = await fetch(`${peer.address}/api/samples?seed=1&count=1000`, { headers: { accept: mediaType } });
        assert.equal(response.headers.get('content-type'), mediaType);
        assertSame(decode(await response.arrayBuffer()), await samples(1, 1000));
    });

    test('they are equal where only the server can see to it', async () => {
        assert.deepEqual(await fetchValue(`${peer.address}/api/mended`), await (await fetch(`${peer.address}/api/mended`)).json());
    });

    test('checksums, compression, shared strings and packed rows change nothing', async () => {
        const wanted = await samples(2, 300);
        for (let settings = 0; settings < 8; settings++) {
            const url = `${peer.address}/stored?seed=2&count=300&checksum=${!!(settings & 1)}&compress=${!!(settings & 2)}&compact=${!!(settings & 4)}`;
            assertSame(await fetchValue(url), wanted);
            assertSame((await drain(fetchItems(url))).items, wanted);
        }
    });

    test('a log is read', async () => {
        for (const compress of [false, true]) {
            const { items, error } = await drain(decodeLog((await fetch(`${peer.address}/log?seed=3&count=100&compress=${compress}`)).body!));
            assert.ifError(error);
            assertSame(items, await samples(3, 100));
        }
    });

    test('what is read fits the .NET model when it is sent back', async () => {
        // .NET refuses to round an integer, so a whole number for a float or Half goes as a Decimal.
        const marked = (item: unknown, name = ''): unknown => {
            if (Array.isArray(item)) {
                return item.map(element => marked(element, name));
            }

            if (item?.constructor === Object) {
                return Object.fromEntries(Object.entries(item).map(([key, member]) => [key, marked(member, key)]));
            }

            return /^(f16|f32|x)$/.test(name) && Number.isSafeInteger(item) && item ? new binaron.Decimal(`${item}`) : item;
        };

        const options = { decimals: true, bigint: true, typedArrays: true };
        const value = await fetchValue<unknown[]>(`${peer.address}/api/samples?seed=4&count=300`, options);
        assertSame(await fetchValue(`${peer.address}/api/samples`, { ...options, value: marked(value) }), value);

        // Without the option, a long decimal was rounded on its way here.
        const plain = await samples(5, 300) as { numbers: { exact: unknown }; lists: { exact: unknown[] } }[];
        for (const sample of plain) {
            sample.numbers.exact = 12.5;
            sample.lists.exact = [];
        }

        assertSame(await fetchValue(`${peer.address}/api/samples`, { value: marked(plain) }), plain);
    });

    test('seeded values come back from an untyped read and write', async () => {
        for (let seed = 0; seed < 100; seed++) {
            const random = new Random(seed);
            const value = random.some(() => random.value(4));
            const read = await fetchValue(`${peer.address}/echo`, { ...exact, references: true, value });
            assert.deepEqual(read, value, `seed ${seed}`);
        }
    });

    test('references are System.Text.Json\'s, and survive the trip', async () => {
        assert.deepEqual(await fetchValue(`${peer.address}/cycle?json=false`), await fetchValue(`${peer.address}/cycle?json=true`));
        const value = await fetchValue(`${peer.address}/cycle?json=false`, { references: true });
        const ann = await fetchValue<{ friends: { friends: unknown[] }[] }>(`${peer.address}/echo`, { references: true, value });
        assert.equal(ann.friends[0], ann.friends[1]);
        assert.equal(ann.friends[0]!.friends[0], ann);
    });

    test('$type names a type, a union\'s case or nothing, just as in JSON', async () => {
        const data = { Labels: { first: 'a', $type: 'label' }, Untyped: { $type: 'data', n: 1 }, $type: 'extra', more: { $type: 1 } };
        const typed = { Pets: [{ $type: 'cat', Name: 'Tom', Lives: 9 }, { $type: 2, Name: 'Rex' }], Vehicles: [{ kind: 'bicycle', Gears: 3 }] };
        const cases = [{ $type: 'Int32', $value: 5 }, { $value: ['a'], $type: 'List' }, { $type: 'Bicycle', Gears: 2 }, { $type: 'Pet', $value: typed.Pets[1] }, 5, null];
        for (const [path, value] of [['/tagged', { ...data, ...typed, Choices: cases }], ['/api/tagged', { ...data, ...typed }]] as const) {
            const json = { method: 'POST', body: JSON.stringify(value), headers: { ...asJson.headers, 'content-type': 'application/json' } };
            // The name of a discriminator is not in a message.
            const wanted = JSON.stringify(await fetchValue(peer.address + path, json)).replace('"kind"', '"$type"');
            assert.match(wanted, /"\$type":"extra"/);
            assert.equal(JSON.stringify(await fetchValue(peer.address + path, { value })), wanted);
        }
    });

    test('no content is null, and no items', async () => {
        assert.equal(await fetchValue(`${peer.address}/api/nothing`), null);
        assert.deepEqual(await drain(fetchItems(`${peer.address}/api/nothing`)), { items: [] });
    });
});
