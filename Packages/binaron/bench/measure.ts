// Runs in Node.js and in browsers. The libraries are passed in, since each place loads them in its own way.
import type * as Binaron from 'binaron';
import type * as Cbor from 'cbor-x';
import type * as Msgpackr from 'msgpackr';

export interface Libraries {
    binaron: typeof Binaron;
    msgpackr: typeof Msgpackr;
    cbor: typeof Cbor;
}

/** One value, as .NET wrote it in each form. */
export interface Workload {
    name: string;
    json: Uint8Array;
    binary: Uint8Array;
}

/** Microseconds for each contender. */
export type Times = Record<string, number>;

export interface Result {
    name: string;
    read: Times;
    write: Times;
}

/** The contenders take turns, so that all meet the same machine, and each one's median counts. */
function race(contenders: Record<string, () => unknown>): Times {
    const rounds = 7;
    const milliseconds = 20;
    const samples = Object.entries(contenders).map(([name, run]) => ({ name, run, times: [] as number[] }));
    for (let round = -7; round < rounds; round++) {
        for (const { run, times } of samples) {
            const start = performance.now();
            let calls = 0;
            do {
                // Ever longer runs between two looks at the clock.
                for (let left = (calls >> 2) + 1; left--; calls++) {
                    run();
                }
            } while (performance.now() - start < milliseconds);

            if (round >= 0) {
                times.push((performance.now() - start) * 1000 / calls);
            }
        }
    }

    return Object.fromEntries(samples.map(({ name, times }) => [name, times.toSorted((a, b) => a - b)[rounds >> 1]!]));
}

export function measure({ binaron, msgpackr, cbor }: Libraries, workloads: Workload[], generateCode: boolean): Result[] {
    const decoder = new TextDecoder();
    const encoder = new TextEncoder();
    const options = { generateCode };
    return workloads.map(({ name, json, binary }) => {
        const value: unknown = JSON.parse(decoder.decode(json));
        const packr = new msgpackr.Packr({ useRecords: true });
        const cborer = new cbor.Encoder({ useRecords: true });
        const encoded = binaron.encode(value);
        const packed = packr.pack(value);
        const cbored = cborer.encode(value);
        return {
            name,
            read: race({
                JSON: () => JSON.parse(decoder.decode(json)) as unknown,
                Binaron: () => binaron.decode(binary, options),
                own: () => binaron.decode(encoded, options),
                msgpackr: () => packr.unpack(packed) as unknown,
                'cbor-x': () => cborer.decode(cbored) as unknown,
            }),
            write: race({
                JSON: () => encoder.encode(JSON.stringify(value)),
                Binaron: () => binaron.encode(value),
                msgpackr: () => packr.pack(value),
                'cbor-x': () => cborer.encode(value),
            }),
        };
    });
}

/** The first read in a new process or page: loading the package, reading JSON, and reading binary. */
export async function measureFirst(load: () => Promise<typeof Binaron>, { json, binary }: Workload): Promise<Times> {
    const start = performance.now();
    const { decode } = await load();
    const loaded = performance.now();
    JSON.parse(new TextDecoder().decode(json));
    const parsed = performance.now();
    decode(binary);
    return { load: (loaded - start) * 1000, JSON: (parsed - loaded) * 1000, Binaron: (performance.now() - parsed) * 1000 };
}
