// Bundles the sources into the one module that the package ships. tsc adds the types.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { minify } from 'terser';

// Properties that only this package sees get short names. None may be one that the platform or the public API has.
const internal = `base builder bytes chunks cost crc credit exceed expectEnd fail failTruncated flags frame
    frames hasMore header isChecked isLast isPlain items more names options origin recent result shapes shared spelling start steps
    stop strings trail until uses wanted wire`;

for (const folder of ['dist', 'build']) {
    rmSync(folder, { recursive: true, force: true });
}

const { outputFiles: [bundle] } = await build({
    entryPoints: ['src/index.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minifySyntax: true,
    mangleProps: new RegExp(`^(${internal.replace(/\s+/g, '|')})$`),
    write: false,
});

// V8 calls a constant without first checking what it holds, which makes reading a tenth faster. They go first, as functions would.
const declaration = /^function (\w+)(\(.*\)) (\{\n[^]*?^\})\n/gm;
const constants = Array.from(bundle.text.matchAll(declaration), ([, name, parameters, body]) => `const ${name} = ${parameters} => ${body};\n`);
const source = constants.join('') + bundle.text.replace(declaration, '');

// A function that is folded into its one caller becomes a closure, which is made anew for each call.
const compress = { passes: 2, keep_fargs: false, reduce_funcs: false, hoist_funs: true, pure_getters: true, unsafe: true };
const { code } = await minify(source, { module: true, ecma: 2020, compress });
mkdirSync('dist');
writeFileSync('dist/index.js', code);
copyFileSync('../../LICENSE', 'dist/LICENSE');
