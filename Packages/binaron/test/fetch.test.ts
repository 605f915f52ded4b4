import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from 'node:test';
import { decodeResponse, encode, fetchItems, fetchValue } from 'binaron';
import { drain } from './support/bytes.js';

const response = (body: BodyInit, type: string): Response => new Response(body, { headers: { 'content-type': type } });

test('a server that knows only JSON works, and gets the caller\'s headers', async context => {
    const server = createServer((request, reply) => {
        reply.setHeader('content-type', 'application/json; charset=utf-8');
        reply.end(JSON.stringify([request.method, request.headers.accept, request.headers['x-mine']]));
    }).listen(0, '127.0.0.1');
    context.after(() => server.close().closeAllConnections());
    await once(server, 'listening');

    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const accept = 'application/x-binaron, application/json;q=0.9';
    assert.deepEqual(await fetchValue(url, { headers: { 'x-mine': '1' } }), ['GET', accept, '1']);
    assert.deepEqual(await fetchValue(new Request(url, { method: 'PUT', headers: { 'x-mine': '2' } }), { value: 1 }), ['PUT', accept, '2']);
    assert.deepEqual(await drain(fetchItems(url, { value: 1 })), { items: ['POST', accept, null] });
});

test('a body is read by its Content-Type', async () => {
    assert.equal(await decodeResponse(response(encode(5), 'Application/X-Binaron; a=b')), 5);
    assert.equal(await decodeResponse(response('\ufeff5', 'application/problem+json')), 5);
    await assert.rejects(decodeResponse(response('<html>', 'text/html')), { name: 'BinaronError', message: /text\/html/ });
    await assert.rejects(decodeResponse(response('[1,', 'application/json')), { name: 'BinaronError', kind: 'malformed' });
});

test('a long integer in JSON keeps its digits, as in binary', async () => {
    const text = '[9007199254740993, -9007199254740993, 9007199254740991, 0.12345678901234567, 1e30, "\\" 9007199254740993"]';
    assert.deepEqual(await decodeResponse(response(text, 'application/json')), ['9007199254740993', '-9007199254740993', 2 ** 53 - 1, 0.12345678901234566, 1e30, '" 9007199254740993']);
});
