import { loadModel } from '../../lib';
import { restWorkers } from '../../lib/threads/workers';
import { DEMO, demoOracle } from '../support/models';
import { runScript } from '../support/scripts';

const LARGE = 'Some words. '.repeat(30_000);

it.each([0, 1, 3])('gives each of many large calls its own answer with %d workers', async (workers) => {
  const model = await loadModel(DEMO, { workers });
  const texts = [1, 2, 3, 4].map((index) => `${index}${LARGE}`);
  const results = await Promise.all(texts.map((text) => model.encode(text)));
  expect(results.map(String)).toEqual((await Promise.all(texts.map((text) => demoOracle.encode(text)))).map(String));
  await restWorkers(workers);
  expect(await model.decode(Array(300_000).fill(0))).toBe('<|endoftext|>'.repeat(300_000));
});

it('lets the event loop turn between many small calls', async () => {
  const model = await loadModel(DEMO);
  let calls = 0;
  const callsAtFirstTurn = new Promise((resolve) => setImmediate(() => resolve(calls)));
  for (; calls < 100; calls++) await model.encode(LARGE.slice(0, 50_000));
  expect(await callsAtFirstTurn).toBeLessThan(10);
});

it.each(['starting', 'working'])('loses only the one call when a thread is killed while %s', async (moment) => {
  const output = await runScript(`
    const threads = [];
    process.on('worker', (thread) => threads.push(thread));
    const model = await loadModel(DEMO, { workers: 1 });
    const count = (text) => model.encode(text).then(({ length }) => length, ({ code }) => code);
    if (${moment === 'working'}) await count('a'.repeat(5e6));
    const calls = [count('ab'.repeat(8e6)), count('<|im_end|>'.repeat(5e5))];
    await new Promise(setImmediate);
    await threads.at(-1).terminate();
    console.log(JSON.stringify(await Promise.all(calls)));
  `);
  expect(JSON.parse(output)).toEqual(['server_error', 500_000]);
});

it('lets the process end, and survives a failed load that nobody awaits', async () => {
  const output = await runScript(`
    const logger = { warn() {}, error: () => console.log('logged') };
    tokenizeRouter({ models: { missing: '/no/such/folder' }, logger });
    await (await loadModel(DEMO)).encode('a'.repeat(5e6));
  `);
  expect(output).toBe('logged\n');
});

it('leaves no thread behind a closed router', async () => {
  const output = await runScript(`
    const threads = [];
    process.on('worker', (thread) => threads.push(thread));
    const router = tokenizeRouter({ models: { demo: await loadModel(DEMO) } });
    globalThis.kept = await loadModel(DEMO);
    await kept.encode('a'.repeat(5e6));
    const living = async () => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      return threads.filter(({ threadId }) => threadId > 0).length;
    };
    const before = await living();
    await router.close();
    console.log(before > 0, await living());
  `);
  expect(output).toBe('true 0\n');
});

it.each([
  [1, 0],
  [1000, 1],
])('gives a template of %d long loops to %d workers', async (loops, workers) => {
  const chatTemplate = `{% for i in range(${loops}) %}{% for j in range(1000) %}{% endfor %}{% endfor %}done`;
  const output = await runScript(`
    const model = await loadModel(DEMO, { chatTemplate: ${JSON.stringify(chatTemplate)} });
    let threads = 0;
    process.on('worker', () => threads++);
    const { prompt } = await model.tokenizeChat({ messages: [{ role: 'user' }] });
    console.log(prompt, threads);
  `);
  expect(output).toBe(`done ${workers}\n`);
});

it('starts no thread with workers: 0', async () => {
  const output = await runScript(`
    process.on('worker', () => console.log('thread'));
    const model = await loadModel(DEMO, { workers: 0 });
    console.log((await model.encode('<|im_end|>'.repeat(3e4))).length);
  `);
  expect(output).toBe('30000\n');
});
