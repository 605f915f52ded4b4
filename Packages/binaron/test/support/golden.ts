// Runs golden/version5.json, in Node.js and in browsers. What a value should be is worked out here, in other ways than the package's.
import type * as Binaron from 'binaron';
import { drain, hex, streamOf } from './bytes.js';

type Notation = [type: string, ...contents: unknown[]];

export interface Golden {
    valid: { name: string; hex: string; value: Notation }[];
    invalid: { name: string; hex: string }[];
    streams: { name: string; hex: string; values: Notation[]; torn?: boolean }[];
    logs: { name: string; hex: string; records: Notation[]; damagedAt?: number }[];
}

const ticksPerDay = 864_000_000_000n;

function clock(ticks: bigint): string {
    const fraction = `.${`${ticks % 10_000_000n}`.padStart(7, '0')}`.replace(/\.?0*$/, '');
    return new Date(Number(ticks / 10_000n) - 62_135_596_800_000).toISOString().slice(0, 19) + fraction;
}

const offset = (minutes: number): string => (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);

function span(ticks: bigint): string {
    const size = ticks < 0 ? -ticks : ticks;
    const time = clock(size % ticksPerDay).slice(11);
    return (ticks < 0 ? '-' : '') + (size < ticksPerDay ? '' : `${size / ticksPerDay}.`) + (time.length > 8 ? time.padEnd(16, '0') : time);
}

function float(type: string, bits: string): number | string {
    const view = new DataView(hex(bits).buffer);
    let value;
    if (type === 'Double') {
        value = view.getFloat64(0);
    } else if (type === 'Single') {
        const exact = view.getFloat32(0);
        value = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(digits => Number(exact.toPrecision(digits))).find(near => Object.is(Math.fround(near), exact)) ?? exact;
    } else {
        const word = view.getUint16(0);
        const exponent = word >> 10 & 31;
        const gap = 2 ** (Math.max(exponent, 1) - 25);
        const exact = ((word & 1023) + (exponent ? 1024 : 0)) * gap;
        const special = word & 1023 ? NaN : Infinity;
        const size = [1, 2, 3, 4, 5].map(digits => Number(exact.toPrecision(digits))).find(near => Math.abs(near - exact) < gap / 2)!;
        value = (word >> 15 ? -1 : 1) * (exponent === 31 ? special : size);
    }

    return Number.isFinite(value) ? value : `${value}`;
}

/** What `decode` gives by default, by "As JSON" in the specification. */
function expected(root: Notation): unknown {
    let shared = 0;
    const all = (values: unknown): unknown[] => (values as Notation[]).map(value => of(value));

    function of([type, first, second]: Notation, head: [string, unknown][] = []): unknown {
        const text = first as string;
        const list = (items: unknown[]): unknown => head.length ? Object.fromEntries([...head, ['$values', items]]) : items;
        switch (type) {
            case 'Null': return null;
            case 'Boolean': return text === 'true';
            case 'String': case 'Guid': return text;
            case 'Char': case 'CodeUnits': return text.split(' ').map(unit => String.fromCharCode(parseInt(unit, 16))).join('');
            case 'Half': case 'Single': case 'Double': return float(type, text);
            case 'TimeSpan': case 'TimeOnly': return span(BigInt(text));
            case 'DateOnly': return clock(BigInt(text) * ticksPerDay).slice(0, 10);
            case 'DateTime': case 'LocalDateTime': {
                const [ticks, zone, minutes] = text.split(' ') as [string, string, string?];
                const shown = clock(BigInt(ticks));
                return shown + (['', 'Z'][Number(zone)] ?? offset(Number(minutes ?? -Math.round(new Date(shown).getTimezoneOffset()))));
            }
            case 'DateTimeOffset': {
                const [ticks, minutes] = text.split(' ').map(BigInt) as [bigint, bigint];
                return clock(ticks + minutes * 600_000_000n) + offset(Number(minutes));
            }
            case 'Sequence': case 'Rows': return list(all(first));
            case 'RawArray': {
                const items = all((second as string[]).map(item => [text, item]));
                return text === 'Byte' && !head.length ? btoa(String.fromCharCode(...items as number[])) : list(items);
            }
            case 'Object': case 'Map': {
                const entries = first as [Notation, Notation][];
                const pairs = entries.map(([key, value]) => [of(key), of(value)]);
                const hasNames = pairs.every(([key]) => typeof key !== 'object');
                return hasNames ? Object.fromEntries([...head, ...pairs.map(([key, value]) => [`${key}`.replace(/^true$/, 'True').replace(/^false$/, 'False'), value])]) : list(pairs.map(([Key, Value]) => ({ Key, Value })));
            }
            case 'Identified': return of(second as Notation, [...head, ['$type', of(first as Notation)]]);
            case 'Shared': return of(first as Notation, [['$id', `${++shared}`]]);
            case 'Compared': return of(second as Notation, head);
            case 'Reference': return { $ref: text };
            default: return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? text : Number(text);
        }
    }

    return of(root);
}

/** Tells apart all that matters here: the order of members, minus zero, and the infinity that a huge Number becomes. */
const spelled = (value: unknown): string => JSON.stringify(value, (_, item: unknown) => typeof item === 'number' ? { number: Object.is(item, -0) ? '-0' : `${item}` } : item);

/** The Int32 1 and the Int64 1 are one key in JavaScript, and the specification has such a reader refuse the map. */
const cannotBeHeld = ['keys of different types'];

/** Gives a line for each failure. */
export async function checkGolden(binaron: typeof Binaron, golden: Golden): Promise<string[]> {
    const failures: string[] = [];
    const outcome = (error: unknown): unknown => error instanceof binaron.BinaronError ? 'refused' : `${error}`;
    const check = (name: string, actual: unknown, wanted: unknown): void => {
        if (spelled(actual) !== spelled(wanted)) {
            failures.push(`${name}: ${spelled(actual).slice(0, 300)} is not ${spelled(wanted).slice(0, 300)}`);
        }
    };

    for (const entry of [...golden.valid, ...golden.invalid]) {
        const bytes = hex(entry.hex);
        const wanted = 'value' in entry && !cannotBeHeld.includes(entry.name) ? { value: expected(entry.value as Notation) } : 'refused';
        const isCompressed = bytes[0] !== 0xb5 && bytes[1]! & 4;
        const ways = {
            whole: async () => binaron.decode(bytes),
            awaited: () => binaron.decodeAsync(bytes),
            trickled: () => binaron.decodeAsync(streamOf(bytes, bytes.length > 5000 ? 97 : 1)),
        };

        for (const [way, read] of Object.entries(ways)) {
            check(`${entry.name}, ${way}`, await read().then(value => ({ value }), outcome), way === 'whole' && isCompressed ? 'refused' : wanted);
        }
    }

    for (const chunkSize of [1, 1 << 20]) {
        for (const { name, hex: text, values, torn } of golden.streams) {
            const { items, error } = await drain(binaron.decodeMessages(streamOf(hex(text), chunkSize)));
            check(name, [items, error && (error as Binaron.BinaronError).kind], [values.map(expected), torn ? 'truncated' : undefined]);
        }

        for (const { name, hex: text, records, damagedAt } of golden.logs) {
            const { items, error } = await drain(binaron.decodeLog(streamOf(hex(text), chunkSize)));
            check(name, [items, error && ((error as Binaron.BinaronError).offset ?? `${error}`)], [records.map(expected), damagedAt]);
        }
    }

    return failures;
}
