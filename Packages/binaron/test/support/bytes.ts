// The support files that browsers load too use nothing of Node.js.

export const hex = (text: string): Uint8Array => Uint8Array.from(text.match(/\w\w/g) ?? [], pair => parseInt(pair, 16));

/** A message with one frame. */
export function message(payload: string, header = 'B5'): Uint8Array {
    const bytes = hex(payload);
    return Uint8Array.from([...hex(header), bytes.length & 255, bytes.length >> 8 | 128, ...bytes]);
}

export function streamOf(bytes: Uint8Array, chunkSize: number): ReadableStream<Uint8Array> {
    let at = 0;
    return new ReadableStream({
        pull: controller => at < bytes.length ? controller.enqueue(bytes.slice(at, at += chunkSize)) : controller.close(),
    });
}

/** The items, and the error that came after them, if any. */
export async function drain<T>(source: AsyncIterable<T>): Promise<{ items: T[]; error?: unknown }> {
    const items = [];
    try {
        for await (const item of source) {
            items.push(item);
        }
    } catch (error) {
        return { items, error };
    }

    return { items };
}
