import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Browser, chromium } from 'playwright-core';
import { packageFolder, repository } from './checkout.js';

const program = `${repository}Engineering/JavaScriptPeer/bin/Release/net10.0/JavaScriptPeer.dll`;

const browserPath = process.env.CHROMIUM ?? (process.env.PATH ?? '').split(delimiter)
    .flatMap(folder => ['chromium', 'chromium-browser', 'google-chrome'].map(name => join(folder, name)))
    .find(path => existsSync(path));

/** The reasons for a skip, or false. */
export const withoutPeer = !existsSync(program) && 'Needs: dotnet build -c Release Engineering/JavaScriptPeer';
export const withoutBrowser = withoutPeer || (!browserPath && 'Needs chromium on the path, or in CHROMIUM');

export interface Peer {
    address: string;
    stop(): void;
}

/** Starts Kestrel on a free port of the loopback address, in a zone whose offset is neither zero nor whole hours. */
export async function startPeer(): Promise<Peer> {
    const child = spawn('dotnet', [program, packageFolder], { stdio: ['pipe', 'pipe', 'inherit'], env: { ...process.env, TZ: 'America/St_Johns' } });
    for await (const address of createInterface(child.stdout)) {
        return { address, stop: () => child.stdin.end() };
    }

    throw new Error('The peer did not start.');
}

export function startBrowser(): Promise<Browser> {
    return chromium.launch({
        executablePath: browserPath!,
        args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
    });
}
