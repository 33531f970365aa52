import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, useCommand } from '../cli/support';
import { DEMO, demoOracle, ROOT } from '../support/models';
import { useStandInHub } from '../support/stand-in-hub';
import { useUpstreams } from '../upstream/stand-in';

const hub = useStandInHub();
const { serve } = useCommand();
const { standIn } = useUpstreams();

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

it.each(found(/^```js\n(.*?)^```/gms))('runs JavaScript example %# (%s)', async (_, written) => {
  const hasUpstream = /upstream:|upstreamResolver\(/.test(written);
  const code = hasUpstream ? written.replace(/http:\/\/127\.0\.0\.1:\d+/g, (await standIn('python')).url) : written;
  const demoFiles = Object.fromEntries(readdirSync(DEMO).map((name) => [name, read(DEMO, name)]));
  for (const [, id] of code.matchAll(/'(\w+\/[\w.-]+)'/g)) hub.publish(id, demoFiles);
  const prefix = /use\('(\/\w+)'/.exec(code)?.[1] ?? '';
  const route = code.includes('playground') ? '/playground' : '/tokenizer_info';
  // Any other route would go on to an upstream that is not there.
  const probe = code.includes('tokenizeRouter(') ? prefix + route : '';
  const type = code.includes('require(') ? 'commonjs' : 'module';
  const args = ['--require', join(__dirname, 'probe-server.cjs'), `--input-type=${type}`, '--eval', code];

  const { stdout, stderr } = await run(process.execPath, args, { PROBE_PATH: probe });
  expect(hasUpstream ? stderr.replace(/^tokenize-router: (Model "m"|.*does not list).*\n/gm, '') : stderr).toBe('');
  if (probe) expect(stdout).toContain('status 200');
});

it('runs the curl examples', async () => {
  const { url } = await serve([DEMO]);
  for (const [, command] of found(/^(curl (?:.*\\\n)*.*)/gm)) {
    const { stdout } = await run('sh', ['-c', command.replace('127.0.0.1:8000', url)]);
    expect(JSON.parse(stdout)).toHaveProperty(command.includes('/detokenize') ? 'prompt' : 'tokens');
  }
});

const HI = '<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n';
const lengthOf = async (text) => (await demoOracle.encode(text)).length;

/** What each example of the command must print, and what it must say on standard error. */
const OUTPUTS = [
  [/count examples\/demo LICENSE$/, async () => `${await lengthOf(read(ROOT, 'LICENSE'))}\n`],
  [/^printf 'Hello, world!' .* decode/, () => 'Hello, world!'],
  [/"Hi".* --chat .* decode/, () => expect.stringMatching(/user\nHi<\|im_end\|>\n<\|im_start\|>assistant\n$/)],
  [/--api responses$/, async () => `${await lengthOf(`<|im_start|>system\nBe brief<|im_end|>\n${HI}`)}\n`],
  [
    /--jsonl --over 8$/,
    async () => `${await lengthOf('Hello')}\n${await lengthOf(HI)}\n`,
    expect.stringMatching(/^records +2\n.*over 8 +1\n$/s),
  ],
  [
    /'One idea.* split /,
    () => '{"text":"One idea.\\n\\n","start":0,"end":11}\n{"text":"Another idea.","start":11,"end":24}\n',
  ],
];

it.each(found(/^((?:.* \| )?tokenize-router (?:count|encode|split) examples.*)/gm))('%s: %s', async (_, command) => {
  const script = command.replaceAll('tokenize-router', `"${process.execPath}" "${COMMAND}"`);
  const [, output, stderr = ''] = OUTPUTS.find(([pattern]) => pattern.test(command));
  expect(await run('sh', ['-c', script])).toEqual({ stdout: await output(), stderr });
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
