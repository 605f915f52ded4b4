// One measurement in a process of its own. It prints the result as JSON.
import { readFileSync } from 'node:fs';
import { measure, measureFirst, type Workload } from './measure.js';

const [mode, folder, ...names] = process.argv.slice(2);
const workloads = names.map((name): Workload =>
    ({ name, json: new Uint8Array(readFileSync(`${folder}/${name}.json`)), binary: new Uint8Array(readFileSync(`${folder}/${name}.bin`)) }));

const result = mode === 'first'
    ? await measureFirst(() => import('binaron'), workloads[0]!)
    : measure({ binaron: await import('binaron'), msgpackr: await import('msgpackr'), cbor: await import('cbor-x') }, workloads, mode === 'code');
console.log(JSON.stringify(result));
