import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { linesOf } from '../../lib/cli/lines';
import { promptOfRecord } from '../../lib/cli/prompts';
import { Summary } from '../../lib/cli/summary';
import { demoOracle } from '../support/models';
import { COMMAND, DEMO, useCommand } from './support';

const { run, start, file } = useCommand();
const HI = [{ role: 'user', content: 'Hi' }];
const HI_PROMPT = '<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n';
const jsonl = (records, end = '\n') => records.map((record) => JSON.stringify(record) + end).join('');
const lengthOf = async (text) => (await demoOracle.encode(text)).length;
const figures = (summary) =>
  Object.fromEntries([...summary.matchAll(/^(\w.*?) +([\d.]+)$/gm)].map(([, k, v]) => [k, +v]));
const shell = (script) =>
  spawnSync('sh', ['-c', script, 'sh', process.execPath, COMMAND], { encoding: 'utf8', env: { DEMO } });

describe('--jsonl', () => {
  const records = [
    'a b',
    { text: 'c' },
    { prompt: 'd e f' },
    HI,
    { messages: HI },
    { conversations: [{ from: 'human', value: 'Hi' }] },
  ];
  const prompts = ['a b', 'c', 'd e f', HI_PROMPT, HI_PROMPT, HI_PROMPT];

  test('encode gives a line for each record, whatever the line ends, blank lines and byte-order mark', async () => {
    const stdout = jsonl(await Promise.all(prompts.map((prompt) => demoOracle.encode(prompt))));
    for (const input of [jsonl(records).trim(), `\ufeff\r\n${jsonl(records, '\r\n \r\n')}`])
      expect(await run(['encode', DEMO, '--jsonl'], input)).toEqual({ code: 0, stdout, stderr: '' });
  });

  test('count sums up its files apart from the output', async () => {
    const lengths = await Promise.all(prompts.map(lengthOf));
    const [some, rest] = [file('some.jsonl', jsonl(records.slice(0, 2))), jsonl(records.slice(2))];
    const { code, stdout, stderr } = await run(['count', DEMO, '--jsonl', '--over', `${lengths[2]}`, some, '-'], rest);
    expect({ code, stdout }).toEqual({ code: 0, stdout: jsonl(lengths) });
    const total = lengths.reduce((sum, length) => sum + length);
    expect(figures(stderr)).toMatchObject({ records: 6, total, max: lengths[3], [`over ${lengths[2]}`]: 3 });
  });

  test('bad lines are named and keep their place, and the rest is counted', async () => {
    const input = Buffer.from('"a"\n\n{"text": False}\n"caf\xe9"\n{"messages": [{}]}\n{"id": 1}\n"a"\n', 'latin1');
    const { code, stdout, stderr } = await run(['count', DEMO, '--jsonl'], input);
    expect({ code, stdout }).toEqual({ code: 1, stdout: jsonl([1, null, null, null, null, 1]) });
    expect(stderr).toMatch(
      /line 3: .* column 10.*\n.*line 4: .*UTF-8.*\n.*line 5: messages\[0\].role.*\n.*line 6: .*--field/,
    );
    expect(figures(stderr)).toMatchObject({ records: 2, 'bad lines': 4 });
  });

  test('a record is answered before the input ends', async () => {
    const { child, ended } = start(['count', DEMO, '--jsonl']);
    child.stdin.write('"a"\n');
    expect(await once(child.stdout, 'data')).toEqual(['1\n']);
    child.stdin.end();
    expect((await ended).code).toBe(0);
  });

  test('a batch file gives its bodies by --field and --api', async () => {
    const input = jsonl([{ custom_id: 'a', params: { system: 'Be brief', messages: HI } }]);
    expect((await run(['count', DEMO, '--field', 'params', '--api', 'messages'], input)).stdout).toBe(
      `${await lengthOf(`<|im_start|>system\nBe brief<|im_end|>\n${HI_PROMPT}`)}\n`,
    );
  });

  test.each([
    ['one JSON list', JSON.stringify(records, null, 2)],
    ['not UTF-8', Buffer.from(`\ufeff${jsonl(records)}`, 'utf16le')],
  ])('a file that is %s is refused once', async (cause, input) => {
    const { code, stderr } = await run(['count', DEMO, '--jsonl'], input);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(`^.*${cause}.*\n$`) });
  });

  // util-linux's script gives a command a terminal.
  (process.platform === 'linux' && existsSync('/usr/bin/script') ? test : test.skip)(
    'a terminal shows progress',
    () => {
      const command = `'$1' '$2' count '$DEMO' --jsonl '${file('shown.jsonl', jsonl(records))}' >/dev/null`;
      expect(shell(`script -qec "${command}" /dev/null`).stdout).toMatch(/6 records, 100% of .*records +6/s);
    },
  );
});

describe('records', () => {
  const read = (line, flags = {}) =>
    promptOfRecord(line, { addSpecialTokens: true, addGenerationPrompt: true, ...flags });
  const jsonOf = (record, flags?) => (read(JSON.stringify(record), flags) as { json: string }).json;

  test("ShareGPT's system prompt, tools, calls and results become a chat's", () => {
    const json = jsonOf({
      system: 'Be brief',
      tools: '[{"name": "f", "parameters": {"minimum": 1.0}}]',
      conversations: [
        { from: 'human', value: 'Hi' },
        { from: 'function_call', value: '{"name": "f", "arguments": {"é": 2.0}}' },
        { from: 'observation', value: 'Done' },
        { from: 'gpt', value: 'Hello' },
      ],
    });
    expect(json).toContain('"minimum": 1.0');
    expect(JSON.parse(json)).toEqual({
      tools: [{ type: 'function', function: { name: 'f', parameters: { minimum: 1 } } }],
      messages: [
        { role: 'system', content: 'Be brief' },
        ...HI,
        {
          role: 'assistant',
          tool_calls: [{ id: 'call00001', type: 'function', function: { name: 'f', arguments: '{"é": 2.0}' } }],
        },
        { role: 'tool', content: 'Done', tool_call_id: 'call00001' },
        { role: 'assistant', content: 'Hello' },
      ],
    });
  });

  test('--no-add-generation-prompt closes a chat', () => {
    expect(JSON.parse(jsonOf(HI, { addGenerationPrompt: false }))).toEqual({
      messages: HI,
      add_generation_prompt: false,
    });
  });

  test.each([
    [{ instruction: 'Add', input: '1 2', output: '3' }, {}, 'Name a member with --field'],
    [{ prompt: 'a', text: 'b' }, {}, 'both "prompt" and "text"'],
    [{ system: 'Be brief', messages: HI }, {}, 'Add --api messages'],
    [{ conversations: [{ from: 'narrator', value: 'Hi' }] }, {}, 'conversations[0].from must be one of'],
    [{ conversations: [{ from: 'human' }] }, {}, 'conversations[0].value must be a string'],
    [{ conversations: HI, tools: 'none' }, {}, 'tools must hold a JSON object'],
    [[{ messages: HI }], {}, 'a list of chats'],
    [{ text: 'a' }, { field: 'body' }, 'no "body"'],
    ['a', { chat: true }, 'A chat is'],
    [HI, { text: true }, 'not a string'],
    [7, {}, 'A chat is'],
  ])('%j with %j is refused', (record, flags, message) => {
    expect(() => read(JSON.stringify(record), flags)).toThrow(message);
  });
});

test('lines are whole across chunks, and one that is too long is dropped alone', async () => {
  async function* chunks() {
    for (const text of ['a\nb', 'c', '\n\ntoo', ' long', '\nd']) yield Buffer.from(text);
  }
  const found = [];
  for await (const { lines } of linesOf(chunks(), 4)) found.push(...lines.map((line) => line && `${line}`));
  expect(found).toEqual(['a', 'bc', '', null, 'd']);
});

test('percentiles go by the nearest rank', () => {
  const summary = new Summary();
  expect(figures(summary.describe(0))).toEqual({ records: 0, total: 0 });
  for (let length = 200; length > 0; length--) summary.add(length);
  expect(figures(summary.describe(0, 150))).toEqual({
    ...{ records: 200, total: 20_100, mean: 100.5, min: 1, max: 200, 'over 150': 50 },
    ...{ p50: 100, p90: 180, p95: 190, p99: 198 },
  });
});

(process.platform === 'linux' ? describe : describe.skip)('output that cannot be written', () => {
  const text = file('text.txt', 'word '.repeat(2000));

  test.each([
    ['a full disk', `"$1" "$2" count "$DEMO" ${text} >/dev/full`, 'ENOSPC'],
    ['a file that takes only a part', `ulimit -f 1; "$1" "$2" encode "$DEMO" ${text} >${text}.out`, 'EFBIG'],
  ])('%s is one line, and a failure', (_, script, code) => {
    const stderr = expect.stringMatching(`^tokenize-router: Cannot write the output: ${code}.*\n$`);
    expect(shell(script)).toMatchObject({ status: 1, stderr });
  });
});
