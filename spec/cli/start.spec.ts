import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import request from 'supertest';
import { loadModel } from '../../lib';
import { openModel } from '../../lib/cli/open-model';
import { useStandInHub } from '../support/stand-in-hub';
import { DEMO, useCommand } from './support';

const HUB_MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const hub = useStandInHub();
const { start, listening } = useCommand();

const publish = () =>
  hub.publish(HUB_MODEL, {
    'tokenizer.json': readFileSync(join(DEMO, 'tokenizer.json')),
    'tokenizer_config.json': '{}',
  });

async function npmStart() {
  const { url, output } = await listening(start(['--port=0'], { script: 'examples/start.mjs' }));
  const { body } = await request(url).get('/playground/models');
  return { names: body.names, ...output };
}

test('npm start serves the Hub model, and draws no progress in a log', async () => {
  publish();
  expect(await npmStart()).toEqual({ names: [HUB_MODEL], stdout: expect.stringContaining('curl '), stderr: '' });
});

test('npm start serves the cached model when the Hub is down', async () => {
  publish();
  await loadModel(HUB_MODEL);
  await hub.stop();
  expect((await npmStart()).names).toEqual([HUB_MODEL]);
});

test('npm start says so and serves the demo when the Hub is down and nothing is cached', async () => {
  await hub.stop();
  expect(await npmStart()).toMatchObject({ names: ['demo'], stderr: expect.stringContaining('could not be reached') });
});

test('a terminal shows download progress, and then a clean line', async () => {
  publish();
  const lines = [];
  const terminal = { isTTY: true, cursorTo() {}, clearLine() {}, write: (line) => lines.push(line) };
  const stderr = jest.spyOn(process, 'stderr', 'get').mockReturnValue(terminal as never);
  await openModel(HUB_MODEL, { workers: 0 }).finally(() => stderr.mockRestore());
  expect(lines).toContainEqual(expect.stringMatching(/^Downloading tokenizer\.json: \d+ of \d+ kB$/));
  expect(lines.at(-1)).toBe('');
});
