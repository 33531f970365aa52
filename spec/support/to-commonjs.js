// Jest runs neither TypeScript nor a required ES module, as Node does.
const { readFileSync } = require('node:fs');
const { transformSync } = require('esbuild');

const tsconfigRaw = readFileSync(require.resolve('../../tsconfig.json'), 'utf8');

exports.process = (source, sourcefile) =>
  transformSync(source, {
    sourcefile,
    loader: sourcefile.endsWith('.ts') ? 'ts' : 'js',
    format: 'cjs',
    sourcemap: 'inline',
    supported: { 'dynamic-import': false },
    tsconfigRaw,
  });
