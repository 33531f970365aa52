// Jest runs neither TypeScript nor a required ES module, as Node does.
const { transformSync } = require('esbuild');

exports.process = (source, sourcefile) =>
  transformSync(source, {
    sourcefile,
    loader: sourcefile.endsWith('.ts') ? 'ts' : 'js',
    format: 'cjs',
    sourcemap: 'inline',
    supported: { 'dynamic-import': false },
    tsconfigRaw: { compilerOptions: { strict: true, useDefineForClassFields: false } },
  });
