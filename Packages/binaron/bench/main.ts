// Prints the tables of docs/javascript.md. The arguments choose among the runs below; the default is all of them.
import { execFileSync } from 'node:child_process';
import type * as Binaron from 'binaron';
import { buildSync } from 'esbuild';
import type { Browser } from 'playwright-core';
import { packageFolder } from '../test/support/checkout.js';
import { startBrowser, startPeer, withoutBrowser, withoutPeer } from '../test/support/peer.js';
import type * as Measure from './measure.js';
import { folder, saveWorkloads } from './workloads.js';

if (withoutPeer) {
    throw new Error(withoutPeer);
}

const peer = await startPeer();
const names = await saveWorkloads(peer.address);
let browser: Browser | undefined;

function inNode<T>(mode: string, workloads: string[]): T {
    const flags = mode === 'strict' ? ['--disallow-code-generation-from-strings'] : [];
    return JSON.parse(execFileSync(process.execPath, [...flags, `${packageFolder}build/bench/child.js`, mode, folder, ...workloads], { encoding: 'utf8' })) as T;
}

async function inBrowser<T>(mode: string, workloads: string[]): Promise<T> {
    if (withoutBrowser) {
        throw new Error(withoutBrowser);
    }

    const contents = 'export * as msgpackr from "msgpackr"; export * as cbor from "cbor-x";';
    buildSync({ stdin: { contents, resolveDir: packageFolder }, bundle: true, format: 'esm', outfile: `${folder}/peers.js` });
    const page = await (browser ??= await startBrowser()).newPage();
    await page.goto(`${peer.address}/page?allowsEval=${mode === 'code'}`);
    const result = await page.evaluate(async ([how, chosen, paths]) => {
        const get = async (file: string): Promise<Uint8Array> => new Uint8Array(await (await fetch(`/build/workloads/${file}`)).arrayBuffer());
        const loaded = await Promise.all(chosen.map(async name => ({ name, json: await get(`${name}.json`), binary: await get(`${name}.bin`) })));
        const { measure, measureFirst } = await import(paths.measure) as typeof Measure;
        const load = (): Promise<typeof Binaron> => import(paths.binaron);
        return how === 'first' ? measureFirst(load, loaded[0]!) : measure({ ...await import(paths.peers) as Measure.Libraries, binaron: await load() }, loaded, how === 'code');
    }, [mode, workloads, { binaron: '/dist/index.js', measure: '/build/bench/measure.js', peers: '/build/workloads/peers.js' }] as const);
    await page.close();
    return result as T;
}

const time = (microseconds: number): string => microseconds < 1000 ? `${Number(microseconds.toPrecision(2))} µs` : `${Number((microseconds / 1000).toPrecision(2))} ms`;

function printRatios(results: Measure.Result[]): void {
    console.log('| Workload | JSON | Binaron | Binaron, reading its own | msgpackr | cbor-x |\n|---|--:|--:|--:|--:|--:|');
    for (const { name, read, write } of results) {
        const shares = ['Binaron', 'own', 'msgpackr', 'cbor-x']
            .map(who => [write, read].filter(times => who in times).map(times => (times[who]! / times.JSON!).toFixed(2)).join(' / '));
        console.log(`| ${name} | ${time(write.JSON!)} / ${time(read.JSON!)} | ${shares.join(' | ')} |`);
    }
}

async function printFirst(place: (mode: string, workloads: string[]) => Measure.Times | Promise<Measure.Times>): Promise<void> {
    console.log('| Workload | Loading the package | Binaron | JSON |\n|---|--:|--:|--:|');
    for (const name of ['order', 'orders']) {
        const runs: Measure.Times[] = [];
        while (runs.length < 5) {
            runs.push(await place('first', [name]));
        }

        console.log(`| ${name} | ${['load', 'Binaron', 'JSON'].map(what => time(runs.map(run => run[what]!).toSorted((a, b) => a - b)[2]!)).join(' | ')} |`);
    }
}

const runs: Record<string, () => unknown> = {
    node: () => printRatios(inNode('code', names)),
    'node-strict': () => printRatios(inNode('strict', names)),
    'node-first': () => printFirst(inNode),
    chromium: async () => printRatios(await inBrowser('code', names)),
    'chromium-strict': async () => printRatios(await inBrowser('strict', names)),
    'chromium-first': () => printFirst(inBrowser),
};

try {
    for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(runs)) {
        console.log(`\n${name}\n`);
        await (runs[name] ?? (() => console.log(`Choose among: ${Object.keys(runs).join(', ')}`)))();
    }
} finally {
    peer.stop();
    await browser?.close();
}
