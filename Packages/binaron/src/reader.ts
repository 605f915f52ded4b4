// A message is read by recursion. When a frame has not arrived, or there is a fault, each open container notes a step as the
// stack unwinds. The steps give a fault its path, and let reading go on where it stopped, so that no byte is read twice.
// A resumed container first asks for the value that it was waiting for, and is handed the result of the step inside it.
import { readList, readPrefixed, readSequence, readWrapped } from './containers.js';
import {
    at, end, exceed, fail, form, invalid, message, type Message, nextFrame, open, Price, readCount, readLatin1, readString, readTag, seek, spend,
    spendIfUnpacked, type Step, unexpected, waiting,
} from './cursor.js';
import { BinaronError } from './error.js';
import { type PathKey, placed } from './faults.js';
import { Flag, Tag } from './format.js';
import type { Frames } from './frames.js';
import { readMap } from './maps.js';
import { readInteger } from './numbers.js';
import { readNamed, readShaped } from './objects.js';
import { readParts } from './parts.js';
import { readScalar } from './scalars.js';
import { readShape } from './shapes.js';

/** The containers that are being left just now, innermost first. */
const left: Step[] = [];

/** While a result waits to be handed to a resumed container, `end` is -1 and this has its value. */
let frameEnd: number;
let maxDepth: number;
let maxValueSize: number;

export const startMessage = (frames: Frames, wire: Frames, items?: unknown[]): Message => ({
    frames,
    wire,
    items,
    shapes: [],
    strings: wire.flags & Flag.SharedStrings ? [] : undefined,
    shared: [],
    steps: [[undefined, readWrapped]],
});

/** Reads as far as the frames that have arrived allow, and says whether the message is complete. `hasEnded` says that no more will. */
export function run(next: Message, hasEnded: boolean): boolean {
    const { steps, frames, items } = next;
    open(next);
    maxDepth = form.maxDepth ?? 512;
    maxValueSize = form.maxValueSize ?? 1e9;
    try {
        try {
            while (steps.length) {
                next.result = steps.pop()![1]();
                frameEnd = end;
                seek(at, steps.length ? -1 : end);
            }

            while (at === end && !frames.isLast) {
                nextFrame();
            }
        } catch (error) {
            while (left.length) {
                steps.push(left.pop()!);
            }

            if (error === waiting) {
                return hasEnded && frames.failTruncated();
            }

            // The engine has run out of stack, or of room for a string.
            throw error instanceof BinaronError ? error : fail(`${error}`, 'limit');
        }

        if (at < end) {
            frames.fail('Expected the end of the message', undefined, at);
        }

        return !items || (next.result ?? items) === items || fail('Expected a sequence', 'mismatch');
    } catch (error) {
        throw placed(error, steps.map(step => step[0]));
    } finally {
        open();
    }
}

/** Notes that `resume` goes on with these arguments, and gives the error back to be thrown. */
export function leave<State extends unknown[]>(error: unknown, key: PathKey, resume: (...state: State) => unknown, ...state: State): unknown {
    left.push([key, () => resume(...state)]);
    return error;
}

/** Gives the depth inside a container that lies at this one. */
export function enter(depth: number): number {
    spendIfUnpacked(Price.Container);
    return depth < maxDepth ? depth + 1 : exceed('maxDepth');
}

/** Comes with each string, and each part of one. */
export function admitString(length: number): void {
    spendIfUnpacked(Price.String);
    if (length > maxValueSize) {
        exceed('maxValueSize');
    }
}

/** Reads a value that lies in `depth` containers. An absent member is undefined. */
export function readValue(depth: number, mayBeAbsent?: boolean): unknown {
    const tag = readTag();
    if (tag < Tag.ShortString) {
        if (tag < 0) {
            seek(at, frameEnd);
            return message.result;
        }

        return tag < Tag.SmallInt64 ? tag : tag - Tag.SmallInt64;
    }

    if (tag < Tag.Shape) {
        return numbered(readLatin1(tag - Tag.ShortString));
    }

    if (tag < Tag.ShortSequence) {
        return readShaped(readShape(tag), enter(depth));
    }

    if (tag < Tag.Int32) {
        return depth ? readSequence(Array(tag & 15), tag & 15, enter(depth), 0) : readList(tag, depth, 0);
    }

    if (tag < Tag.Null) {
        return tag < Tag.Int64 ? readInteger((tag & 3) + 1, tag < Tag.UInt32) : readInteger((tag & 7) + 1, tag < Tag.UInt64);
    }

    if (tag < Tag.Decimal) {
        if (tag === Tag.Absent) {
            return mayBeAbsent ? undefined : unexpected(tag);
        }

        return tag === Tag.Null ? null : tag === Tag.True;
    }

    return tag < Tag.Latin1 ? readScalar(tag) : readRare(tag, depth);
}

/** This is apart so that the common tags are in a function small enough to be compiled soon. */
function readRare(tag: number, depth: number): unknown {
    switch (tag) {
        case Tag.NewShape:
            return readShaped(readShape(tag), enter(depth));
        case Tag.SharedString: {
            const text = message.strings?.[readCount()] ?? invalid('reference');
            spend(text.length);
            return text;
        }
        case Tag.StringParts:
        case Tag.BigInteger:
        case Tag.Number:
            return readParts(tag, readCount(), '');
        case Tag.Named:
            return readNamed({}, enter(depth), 0);
        case Tag.Map:
            return readMap({}, depth, 0);
        case Tag.Reference: {
            const id = readCount();
            const target = message.shared[id - 1] ?? invalid('reference');
            spendIfUnpacked(Price.Container);
            return form.references ? target : { $ref: `${id}` };
        }
        case Tag.Identifier:
        case Tag.Shared:
        case Tag.Comparer:
            return readPrefixed(tag, depth);
        default:
            return tag > Tag.Utf8 ? readList(tag, depth, 0) : numbered(readString(tag));
    }
}

function numbered(text: string): string {
    const { strings } = message;
    admitString(text.length);
    if (strings && strings.length < 65_536 && text.length > 2 && text.length <= 256) {
        strings.push(text);
    }

    return text;
}
