// The first step of the build: turns page/ into one JSON module. A host's bundler then has no loose files to lose.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

const bundle = (entry) =>
  buildSync({ entryPoints: [pathOf(entry)], bundle: true, minify: true, target: 'es2022', write: false }).outputFiles[0]
    .text;

const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

const script = bundle('page/main.ts');
const style = bundle('page/style.css');

const html = readFileSync(pathOf('page/index.html'), 'utf8')
  .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);

const policy = [
  "default-src 'none'",
  `script-src ${hashOf(script)}`,
  `style-src ${hashOf(style)}`,
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

writeFileSync(pathOf('page.generated.json'), JSON.stringify({ html, policy }));
