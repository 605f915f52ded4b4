import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Golden } from './golden.js';

/** The package's folder. This file runs from build/test/support. */
export const packageFolder = fileURLToPath(new URL('../../..', import.meta.url));

export const repository = `${packageFolder}../../`;

export const golden = JSON.parse(readFileSync(`${repository}golden/version5.json`, 'utf8')) as Golden;
