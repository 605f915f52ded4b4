import { decodeAsync, decodeItems } from './streams.js';
import { encode } from './writer.js';
import { BinaronError } from './error.js';
import { quote } from './faults.js';
import type { DecodeOptions, EncodeOptions } from './options.js';

/** The media type of a message. */
export const mediaType = 'application/x-binaron';

/** What `fetch` takes, with the options for the two bodies. */
export interface BinaronRequestInit extends RequestInit, DecodeOptions, EncodeOptions {
    /** A value to send as a binary body. The method is then POST by default. */
    value?: unknown;
}

/** A response whose status is not a success. Its body is unread, so `decodeResponse` can give the problem document. */
export class HttpError extends Error {
    override readonly name = 'HttpError';

    constructor(readonly response: Response) {
        super(`HTTP status ${response.status}`);
    }
}

async function send(resource: string | URL | Request, init: BinaronRequestInit): Promise<Response> {
    const headers = new Headers(init.headers ?? (resource as Request).headers);
    const request = { ...init, headers };
    if (!headers.has('accept')) {
        headers.set('accept', `${mediaType}, application/json;q=0.9`);
    }

    if (init.value !== undefined) {
        headers.set('content-type', mediaType);
        request.body = encode(init.value, init);
        request.method ??= (resource as Partial<Request>).method?.replace('GET', 'POST') ?? 'POST';
    }

    const response = await fetch(resource, request);
    if (!response.ok) {
        throw new HttpError(response);
    }

    return response;
}

/**
 * Asks for binary or JSON, and gives the value of whichever comes.
 * @throws {HttpError} If the status is not a success.
 */
export async function fetchValue<T = unknown>(resource: string | URL | Request, init: BinaronRequestInit = {}): Promise<T> {
    return decodeResponse<T>(await send(resource, init), init);
}

/** Like `fetchValue`, but yields the elements of a sequence: those of a binary one as they arrive, and those of JSON at its end. */
export async function* fetchItems<T = unknown>(resource: string | URL | Request, init: BinaronRequestInit = {}): AsyncGenerator<T, void> {
    const response = await send(resource, init);
    if (isBinary(response)) {
        return yield* decodeItems<T>(response.body!, init);
    }

    const items = await decodeResponse(response) ?? [];
    if (!Array.isArray(items)) {
        throw new BinaronError('mismatch', 'Expected a sequence');
    }

    yield* items as T[];
}

const typeOf = (message: Response | Request): string => message.headers.get('content-type')?.split(/[\s;]/)[0]!.toLowerCase() ?? '';

const isBinary = (message: Response | Request): boolean => typeOf(message) === mediaType && !!message.body;

/** Reads a body by its Content-Type, whatever the status. With no body the result is null. */
export async function decodeResponse<T = unknown>(response: Response | Request, options?: DecodeOptions): Promise<T> {
    if (isBinary(response)) {
        return decodeAsync<T>(response.body!, options);
    }

    const text = await response.text();
    const type = typeOf(response);
    if (!text && !(type && response.body)) {
        return null as T;
    }

    if (!/[/+]json$/.test(type)) {
        throw new BinaronError('unsupported', `Expected binary or JSON, not ${quote(type)}`);
    }

    try {
        const value = JSON.parse(text) as T;
        // A long integer keeps its digits, as it does in binary. The text is valid, so one pass tells its numbers from its strings.
        const keepDigits = (token: string): string => /^-?\d+$/.test(token) && !Number.isSafeInteger(+token) ? `"${token}"` : token;
        return /\d{16}/.test(text) ? JSON.parse(text.replace(/"[^"\\]*(\\.[^"\\]*)*"|[-+.\deE]+/g, keepDigits)) as T : value;
    } catch {
        throw new BinaronError('malformed', 'Invalid JSON');
    }
}
