import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mediaType } from 'binaron';
import { packageFolder, repository } from '../test/support/checkout.js';

export const folder = `${packageFolder}build/workloads`;

/** Has .NET write each workload in both forms, where other processes and pages find them, and gives their names. */
export async function saveWorkloads(address: string): Promise<string[]> {
    const names: string[] = [];
    const get = async (path: string, init: RequestInit): Promise<Uint8Array> => new Uint8Array(await (await fetch(address + path, init)).arrayBuffer());
    const save = (name: string, json: Uint8Array | string, binary: Uint8Array): void => {
        names.push(name);
        writeFileSync(`${folder}/${name}.json`, json);
        writeFileSync(`${folder}/${name}.bin`, binary);
    };

    mkdirSync(folder, { recursive: true });
    for (const [name, count] of [['order', 1], ['orders', 1000]] as const) {
        save(name, await get(`/api/purchases?count=${count}`, {}), await get(`/api/purchases?count=${count}`, { headers: { accept: mediaType } }));
    }

    const documents = process.env.DOCUMENTS ?? `${repository}../shared/data/json-documents`;
    for (const name of ['twitter', 'citm_catalog', 'canada']) {
        if (existsSync(`${documents}/${name}.json`)) {
            // White space would only slow JSON down.
            const body = readFileSync(`${documents}/${name}.json`, 'utf8').replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');
            save(name, body, await get('/from-json', { method: 'POST', body }));
        } else {
            console.error(`Skipped ${name}: it is not in ${documents}.`);
        }
    }

    return names;
}
