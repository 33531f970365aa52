import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, useCommand } from '../cli/support';
import { DEMO, demoOracle, ROOT } from '../support/models';
import { useStandInHub } from '../support/stand-in-hub';

const hub = useStandInHub();
const { serve } = useCommand();

const read = (...path) => readFileSync(join(...path), 'utf8');
const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)].filter((page) =>
  page.endsWith('.md'),
);
function found(pattern) {
  const matches = pages.flatMap((page) => [...read(ROOT, page).matchAll(pattern)].map(([, text]) => [page, text]));
  if (matches.length === 0) throw new Error(`The manual has nothing like ${pattern}.`);
  return matches;
}

const run = (program, args, env = {}) =>
  promisify(execFile)(program, args, { cwd: ROOT, env: { ...process.env, ...env }, timeout: 30_000 });

it.each(found(/^```js\n(.*?)^```/gms))('runs JavaScript example %# (%s)', async (_, code) => {
  const demoFiles = Object.fromEntries(readdirSync(DEMO).map((name) => [name, read(DEMO, name)]));
  for (const [, id] of code.matchAll(/'(\w+\/[\w.-]+)'/g)) hub.publish(id, demoFiles);
  const prefix = /use\('(\/\w+)'/.exec(code)?.[1] ?? '';
  const route = code.includes('playground') ? '/playground' : '/tokenizer_info';
  // Any other route would go on to an upstream that is not there.
  const probe = code.includes('tokenizeRouter(') ? prefix + route : '';
  const type = code.includes('require(') ? 'commonjs' : 'module';
  const args = ['--require', join(__dirname, 'probe-server.cjs'), `--input-type=${type}`, '--eval', code];

  const { stdout, stderr } = await run(process.execPath, args, { PROBE_PATH: probe });
  expect(stderr).toBe('');
  if (probe) expect(stdout).toContain('status 200');
});

it('runs the curl examples', async () => {
  const { url } = await serve([DEMO]);
  for (const [, command] of found(/^(curl (?:.*\\\n)*.*)/gm)) {
    const { stdout } = await run('sh', ['-c', command.replace('127.0.0.1:8000', url)]);
    expect(JSON.parse(stdout)).toHaveProperty(command.includes('/detokenize') ? 'prompt' : 'tokens');
  }
});

/** What each example of the command must print. */
const OUTPUTS = [
  [/count examples\/demo LICENSE$/, async () => `${(await demoOracle.encode(read(ROOT, 'LICENSE'))).length}\n`],
  [/^printf 'Hello, world!' .* decode/, () => 'Hello, world!'],
  [/"Hi".* --chat .* decode/, () => expect.stringMatching(/user\nHi<\|im_end\|>\n<\|im_start\|>assistant\n$/)],
];

it.each(found(/^((?:.* \| )?tokenize-router (?:count|encode) examples.*)/gm))('%s: %s', async (_, command) => {
  const script = command.replaceAll('tokenize-router', `"${process.execPath}" "${COMMAND}"`);
  const [, output] = OUTPUTS.find(([pattern]) => pattern.test(command));
  expect(await run('sh', ['-c', script])).toEqual({ stdout: await output(), stderr: '' });
});

it('links only to files and headings that exist', () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = found(/\]\((?!http)(\S+?)\)/g).filter(([page, link]) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
    const headings = () => [...read(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) => slug(heading));
    return !existsSync(target) || (anchor && !headings().includes(anchor));
  });
  expect(broken).toEqual([]);
});
