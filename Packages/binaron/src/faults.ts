import { BinaronError } from './error.js';

/** A step of a path: a name, an index, or nothing for a container that is between two members. */
export type PathKey = string | number | undefined;

/** Text from a message is cut short, and cannot bring control characters into a log or a terminal. */
export const quote = (text: string): string => JSON.stringify(text.slice(0, 100)).replace(/[\p{C}\u2028\u2029]/gu, '?');

function stepOf(key: PathKey): string {
    if (typeof key === 'string') {
        return /^[\w$]{1,100}$/.test(key) ? `.${key}` : `[${quote(key)}]`;
    }

    return key === undefined ? '' : `[${key}]`;
}

/** Gives a fault its path. Any other error is the caller's own, and stays as it is. */
export const placed = (error: unknown, keys: PathKey[]): unknown =>
    error instanceof BinaronError ? new BinaronError(error.kind, error.reason, error.offset, `$${keys.map(stepOf).join('')}`) : error;
