import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { packageFolder, repository } from './support/checkout.js';

test('all of the package is under 10 KB gzipped', () => {
    const size = gzipSync(readFileSync(`${packageFolder}dist/index.js`)).length;
    assert.ok(size < 10_000, `${size} bytes`);
});

test('the lock file names no registry', () => {
    assert.doesNotMatch(readFileSync(`${packageFolder}package-lock.json`, 'utf8'), /"resolved"/);
});

test('packed, it installs alone in a new project, where the manual\'s samples compile and run with no generated code', context => {
    const project = mkdtempSync(join(tmpdir(), 'binaron-'));
    context.after(() => rmSync(project, { recursive: true }));
    const run = (command: string, ...args: string[]): string => execFileSync(command, args, { cwd: project, encoding: 'utf8' });

    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    const archive = run('npm', 'pack', '--ignore-scripts', '--silent', packageFolder).trim();
    run('npm', 'install', '--offline', '--no-audit', `./${archive}`);
    assert.deepEqual(Object.keys((JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8')) as { packages: object }).packages), ['', 'node_modules/binaron']);

    const samples = Array.from(readFileSync(`${repository}docs/javascript.md`, 'utf8').matchAll(/^```ts\n(.*?)^```$/gms), match => match[1]!);
    samples.forEach((sample, index) => writeFileSync(join(project, `${index}.ts`), sample));
    writeFileSync(join(project, 'tsconfig.json'), '{ "compilerOptions": { "strict": true, "module": "nodenext", "target": "es2022", "types": [] } }');
    run(`${packageFolder}node_modules/.bin/tsc`);

    // A sample that prints says what in a comment. The others need a server.
    const printing = samples.map((sample, index) => ({ index, lines: Array.from(sample.matchAll(/console\.log.*\/\/ (.*)/g), match => match[1]) })).filter(({ lines }) => lines.length);
    assert.ok(printing.length > 1);
    for (const { index, lines } of printing) {
        assert.deepEqual(run(process.execPath, '--disallow-code-generation-from-strings', `${index}.js`).trim().split('\n'), lines);
    }
});
