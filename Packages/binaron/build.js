// Bundles the sources into the one module that the package ships. tsc adds the types.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { minify } from 'terser';

// Properties that only this package sees get short names. None may be one that the platform or the public API has.
const internal = `abandon base builder bytes chunks cost crc credit exceed expectEnd fail failTruncated flags frame
    frames hasMore header holds isChecked isLast isPlain items more names options origin recent result shapes shared start steps
    stop strings trail until uses wanted wire`;

for (const folder of ['dist', 'build']) {
    rmSync(folder, { recursive: true, force: true });
}

const { outputFiles: [bundle] } = await build({
    entryPoints: ['src/index.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    mangleProps: new RegExp(`^(${internal.replace(/\s+/g, '|')})$`),
    write: false,
});

// V8 uses a constant without first checking what it holds, which makes reading a tenth faster, but esbuild leaves none at the top level.
// Inside functions, one keyword compresses better than two.
const sources = readdirSync('src').map(file => readFileSync(`src/${file}`, 'utf8')).join('\n');
const source = bundle.text
    .replace(/^function (\w+)(\(.*\)) (\{\n[^]*?^\})\n/gm, 'const $1 = $2 => $3;\n')
    .replace(/^var (\w+) =/gm, (line, name) => new RegExp(`^(export )?const ${name}\\b`, 'm').test(sources) ? `const ${name} =` : line)
    .replace(/^( +(for \()?)const /gm, '$1let ')
    // A function that is folded into its one caller becomes a closure, which is made anew for each call.
    .replace(/\b(readScalar|readTime)\(/g, '/* @__NOINLINE__ */ $&');

const compress = { passes: 3, sequences: false, keep_fargs: false, hoist_funs: true, pure_getters: true, unsafe: true, lhs_constants: false };

// Names of two common letters compress better than those of one rare letter.
const letters = 'etrnaislohucfdyg';
const nameOf = number => letters[number % 16] + (number < 16 ? '' : nameOf((number >> 4) - 1));
const { code } = await minify(source, { module: true, ecma: 2020, compress, mangle: { nth_identifier: { get: nameOf } } });
mkdirSync('dist');
writeFileSync('dist/index.js', code);
copyFileSync('../../LICENSE', 'dist/LICENSE');
