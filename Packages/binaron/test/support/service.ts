// What a client does with the order service, in Node.js and in browsers.
import type * as Binaron from 'binaron';
import { drain } from './bytes.js';

interface Order {
    id: number;
    customer: string;
    total: number;
}

export async function useService({ fetchValue, fetchItems, decodeResponse, HttpError }: typeof Binaron, address: string): Promise<unknown> {
    const placed = await fetchValue<Order>(`${address}/orders`, { value: { customer: 'Zoë \u0085 日本', lines: [{ sku: 'TEA', quantity: 3, price: 3.1 }] } });
    const json = await (await fetch(`${address}/orders/${placed.id}`)).text();
    const listed = await drain(fetchItems<Order>(`${address}/orders`));
    const refusal = await fetchValue(`${address}/orders`, { value: { customer: 'Ann', lines: [{ quantity: 'many' }] } }).catch((error: unknown) => error);
    const problem = refusal instanceof HttpError ? await decodeResponse<{ status: number; errors: object }>(refusal.response) : undefined;

    // Each item is asked for only when the one before has come.
    const fed = [];
    const feed = (item: number): Promise<unknown> => fetchValue(`${address}/api/feed?item=${item}`, { method: 'POST' });
    await feed(1);
    for await (const item of fetchItems<number>(`${address}/api/feed`)) {
        fed.push(item);
        await feed(item < 3 ? item + 1 : -1);
    }

    return {
        placed: [placed.customer, placed.total],
        equalsJson: JSON.stringify(placed) === JSON.stringify(JSON.parse(json)),
        listed: listed.items.map(order => order.id),
        problem: [problem?.status, Object.keys(problem?.errors ?? {})],
        fed,
    };
}

export const serviceResult = { placed: ['Zoë \u0085 日本', 9.3], equalsJson: true, listed: [1], problem: [400, ['$.lines[0].quantity']], fed: [1, 2, 3] };
